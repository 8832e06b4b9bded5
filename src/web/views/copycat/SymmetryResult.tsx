import type { JSX } from "preact";
import type { Symmetry } from "../../api/types";
import { Card } from "../../components/Card";
import { Notice } from "../../components/Notice";
import { Summary } from "../../report/Summary";
import type { BoardState } from "../watch/Board";
import { HeldCopiers, MirrorPicture, PlayLink, RejectedCopiers, strongestCopier } from "./Copiers";

function headline(symmetry: Symmetry): string {
  const copier = strongestCopier(symmetry);
  if (!copier) return "No copycat was found";
  const result = { win: "wins for", draw: "holds a draw for", unproven: "may win for" }[copier.guarantees];
  return `Copying ${result} ${copier.side}`;
}

export function SymmetryResult({ symmetry, start }: { symmetry: Symmetry; start?: BoardState }): JSX.Element {
  const copier = strongestCopier(symmetry);
  return (
    <>
      <Summary reply={symmetry} headline={headline(symmetry)} />
      {symmetry.notes?.map((note) => (
        <Notice key={note} title="Your own mirror was not used">
          <p>{note}</p>
        </Notice>
      ))}
      {(copier || symmetry.rejected.length > 0) && (
        <Card title="Ways of copying">
          <div class="stack">
            {copier && <HeldCopiers symmetry={symmetry} />}
            {copier && <PlayLink copier={copier} />}
            {copier && <MirrorPicture copier={copier} start={start} />}
            <RejectedCopiers rejected={symmetry.rejected} />
          </div>
        </Card>
      )}
    </>
  );
}
