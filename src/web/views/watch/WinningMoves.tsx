// Who wins after each move from the starting position, when both sides play their best.
import type { JSX } from "preact";
import type { Report } from "../../api/types";
import { useReply } from "../../api/useReply";
import { Card } from "../../components/Card";
import { JobButton } from "../../components/View";
import { SETTLE_MS } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { Board, type BoardState, Piece } from "./Board";
import { parseMove } from "./cells";

const MOST_LISTED = 12;

/** A small piece for each move, at its colour's own spot within the cell. */
function MoveMark({ move, start }: { move: string; start: BoardState }): JSX.Element | null {
  const place = parseMove(move, start);
  if (!place) return null;
  const across = Math.ceil(Math.sqrt(start.colours.length));
  const index = start.colours.indexOf(place.colour);
  const offset = (step: number): number => (0.9 * (step + 0.5 - across / 2)) / across;
  const column = place.column + offset(index % across);
  const row = place.row + offset(Math.floor(index / across));
  return <Piece state={start} colour={place.colour} column={column} row={row} size={0.8 / across} />;
}

function Moves({ report: { winner, moves = [] }, start }: { report: Report; start: BoardState }): JSX.Element {
  const { game } = useWorkbench();
  const mover = game.sides[start.cells.join("").replace(/\D/g, "").length % game.sides.length];
  const good =
    winner === mover || winner === "draw" ? moves.filter((each) => each.winner === winner).map(({ move }) => move) : [];
  const listed = good.slice(0, MOST_LISTED).join(", ") + (good.length > MOST_LISTED ? " and more" : "");
  const result = winner === "draw" ? "hold the draw" : "win";
  const sentence =
    good.length > 0
      ? `Of the ${moves.length} moves open to ${mover}, these ${result}: ${listed}.`
      : moves.length > 0
        ? `All ${moves.length} moves open to ${mover} lose: ${winner} has an answer to each.`
        : `There is no move left for ${mover}.`;
  return (
    <div class="stack">
      <p>{sentence}</p>
      {good.length > 0 && (
        <Board state={start} description={`The starting position, with ${good.length} moves marked`}>
          {good.map((move) => (
            <MoveMark key={move} move={move} start={start} />
          ))}
        </Board>
      )}
    </div>
  );
}

export function WinningMoves({ start }: { start: BoardState }): JSX.Element {
  const request = { ...useWorkbench().request, strategy: "best", explain: true };
  const reply = useReply<Report>("v1/solve", request, SETTLE_MS);
  const { value, problem, pending } = reply;
  return (
    <Card title="The winning moves">
      {value && !problem && !pending ? (
        <Moves report={value} start={start} />
      ) : (
        <div class="stack">
          <p class="muted">{pending ? "Searching…" : problem?.detail}</p>
          <div class="actions">
            {problem?.remedies?.includes("job") && <JobButton task="solve" request={request} />}
          </div>
        </div>
      )}
    </Card>
  );
}
