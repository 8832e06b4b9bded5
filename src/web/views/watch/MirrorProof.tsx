import type { JSX } from "preact";
import type { Mirror, Symmetry } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { Card } from "../../components/Card";
import { Scroller } from "../../components/Scroller";
import { label } from "../../format";
import { SETTLE_MS } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { Awaited } from "./Awaited";
import type { BoardState } from "./Board";
import { BOARD_MAPS } from "./cells";
import { MirrorBoard } from "./MirrorBoard";

function swaps({ colour_map = {} }: Mirror): string {
  const names = Object.keys(colour_map);
  const pairs = Object.entries(colour_map).filter(([from, to]) => names.indexOf(from) < names.indexOf(to));
  return pairs.length > 0
    ? `swapping ${pairs.map((pair) => pair.join(" with ")).join(" and ")}`
    : "keeping each colour";
}

const mirrorText = (mirror: Mirror): string =>
  `${label(mirror.side)}, by ${BOARD_MAPS[mirror.board_map].name}, ${swaps(mirror)}`;

function Rejected({ rejected }: Pick<Symmetry, "rejected">): JSX.Element {
  return (
    <details>
      <summary>Mirrors that fail, and why</summary>
      <Scroller label="Mirrors that fail">
        <ul class="reasons">
          {rejected.map((mirror, index) => (
            <li key={index}>
              <strong>{mirrorText(mirror)}.</strong> {mirror.reason}
            </li>
          ))}
        </ul>
      </Scroller>
    </details>
  );
}

export function SymmetryResult({ symmetry, start }: { symmetry: Symmetry; start?: BoardState }): JSX.Element {
  const { summary, strategies, rejected } = symmetry;
  const mirror = strategies.find(({ guarantees }) => guarantees === "win") ?? strategies[0];
  return (
    <div class="stack">
      <p>{summary}</p>
      {mirror && start && (
        <figure>
          <MirrorBoard start={start} mirror={mirror} />
          <figcaption class="hint">Each dotted line joins a move to its answer.</figcaption>
        </figure>
      )}
      {rejected.length > 0 && <Rejected rejected={rejected} />}
    </div>
  );
}

export function MirrorProof({ start }: { start: BoardState }): JSX.Element {
  const request = { ...useWorkbench().request, strategy: undefined };
  const reply = useAnswer<Symmetry>("symmetry", request, SETTLE_MS);
  return (
    <Card title="The mirror proof">
      <Awaited answer={reply}>{(symmetry) => <SymmetryResult symmetry={symmetry} start={start} />}</Awaited>
    </Card>
  );
}
