import type { JSX } from "preact";
import type { Report } from "../api/types";
import { Card } from "../components/Card";
import { label } from "../format";

/** A proof's moves, by who wins after them. */
export function MoveWinners({ moves }: { moves: NonNullable<Report["moves"]> }): JSX.Element {
  const winners = [...new Set(moves.map(({ winner }) => winner))];
  return (
    <Card title="Who wins after each move">
      <dl class="terms">
        {winners.map((winner) => (
          <div key={winner}>
            <dt>{label(winner)}</dt>
            <dd>{moves.flatMap((each) => (each.winner === winner ? each.move : [])).join(", ")}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
