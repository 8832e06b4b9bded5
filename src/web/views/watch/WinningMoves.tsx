// Who wins after each move from the starting position, when both sides play their best.
import type { JSX } from "preact";
import type { Report } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { Card } from "../../components/Card";
import { SETTLE_MS } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { Awaited } from "./Awaited";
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

/** The moves that keep the best result for the side to move, unless that is a loss. */
function goodMoves({ winner, moves = [] }: Report, mover: string | undefined): string[] {
  if (winner !== mover && winner !== "draw") return [];
  return moves.filter((each) => each.winner === winner).map(({ move }) => move);
}

function sentence({ winner, moves = [] }: Report, mover: string | undefined, good: string[]): string {
  if (moves.length === 0) return `There is no move left for ${mover}.`;
  if (good.length === 0) return `Every move open to ${mover} loses: ${winner} has an answer to each.`;
  const listed = good.slice(0, MOST_LISTED).join(", ") + (good.length > MOST_LISTED ? " and more" : "");
  const result = winner === "draw" ? "hold the draw" : "win";
  return `Of the ${moves.length} moves open to ${mover}, these ${result}: ${listed}.`;
}

function Moves({ report, start }: { report: Report; start: BoardState }): JSX.Element {
  const { sides } = useWorkbench().game;
  const played = start.cells.join("").replace(/\D/g, "").length;
  const mover = sides[played % sides.length];
  const good = goodMoves(report, mover);
  return (
    <div class="stack">
      <p>{sentence(report, mover, good)}</p>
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
  const reply = useAnswer<Report>("solve", request, SETTLE_MS, "moves");
  return (
    <Card title="The winning moves">
      <Awaited answer={reply}>{(report) => <Moves report={report} start={start} />}</Awaited>
    </Card>
  );
}
