import type { JSX } from "preact";
import type { Symmetry } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { Card } from "../../components/Card";
import { spoken } from "../../report/spoken";
import { SETTLE_MS } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { MirrorPicture, PlayLink, RejectedCopiers, strongestCopier } from "../copycat/Copiers";
import { Awaited } from "./Awaited";
import type { BoardState } from "./Board";

export function MirrorProof({ start }: { start: BoardState }): JSX.Element {
  const { game, request } = useWorkbench();
  const reply = useAnswer<Symmetry>("symmetry", { ...request, strategy: undefined }, SETTLE_MS);
  function draw(symmetry: Symmetry): JSX.Element {
    const copier = strongestCopier(symmetry);
    return (
      <div class="stack">
        <p>{spoken(symmetry.summary, game)}</p>
        {copier && <MirrorPicture copier={copier} start={start} />}
        {copier && <PlayLink copier={copier} />}
        <RejectedCopiers rejected={symmetry.rejected} />
      </div>
    );
  }
  return (
    <Card title="The mirror proof">
      <Awaited answer={reply}>{draw}</Awaited>
    </Card>
  );
}
