import type { JSX } from "preact";
import type { Tournament } from "../../api/types";
import { Badge } from "../../components/Badge";
import { Bar } from "../../components/Bar";
import { Card } from "../../components/Card";
import { percent, range } from "../../format";
import { seriesColour } from "../../palette";
import { MethodBadge } from "../../report/badges";
import { Summary } from "../../report/Summary";
import { lookUp } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { strategyLabel } from "../../words";
import { csvOf } from "../tables/csv";
import { estimateCells, estimateHeadings } from "../tables/SaveCsv";
import { Matrix, type MatrixCell } from "./Matrix";

export function tournamentCsv({ matrix, ranking }: Tournament): string {
  const rows = ranking.flatMap((name) =>
    ranking.map((rival) => [name, rival, ...estimateCells(lookUp(lookUp(matrix, name), rival))]),
  );
  return csvOf([["Strategy", "Against", ...estimateHeadings("Share of wins")], ...rows]);
}

function Ranking({ tournament: { ranking, scores, dominant } }: { tournament: Tournament }): JSX.Element {
  return (
    <Card title="The ranking" note="by the mean share of wins against the others">
      <ol class="ranking">
        {ranking.map((name, index) => {
          const score = lookUp(scores, name);
          return (
            <li key={name}>
              <span class="rank">{index + 1}</span>
              {strategyLabel(name)}
              {name === dominant && <Badge tone="unsure">Beats all the others</Badge>}
              <strong class="numeric">{typeof score === "number" && percent(score)}</strong>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}

function Mix({ mix }: { mix: Record<string, number> }): JSX.Element {
  const played = Object.entries(mix).filter(([, probability]) => probability > 0);
  return (
    <Card title="The safest mix" note="how often to pick each, so that none of them beats you">
      <ul class="bars">
        {played.map(([name, probability]) => (
          <Bar key={name} name={strategyLabel(name)} chance={{ probability }} colour={seriesColour(0)} />
        ))}
      </ul>
    </Card>
  );
}

export function TournamentResult({ tournament }: { tournament: Tournament }): JSX.Element {
  const { matrix, ranking, mix } = tournament;
  const seats = Math.max(2, useWorkbench().game.sides.length);
  const even = 1 / seats;
  function cell(row: number, column: number): MatrixCell | undefined {
    const { mean, interval } = lookUp(lookUp(matrix, ranking[row]), ranking[column]) ?? {};
    if (row === column || typeof mean !== "number") return undefined;
    const beneath = interval && percent(interval[0]) !== percent(interval[1]) ? range(interval, percent) : undefined;
    return { text: percent(mean), beneath, lean: (mean - even) / (mean > even ? 1 - even : even) };
  }
  const names = ranking.map(strategyLabel);
  const against = seats > 2 ? "Against a table of" : "Against";
  return (
    <>
      <Summary reply={tournament} badges={<MethodBadge report={tournament} />} />
      <Card title="Who beats whom" note={`each row’s share of the wins, over all seats; even is ${percent(even)}`}>
        <Matrix label="Strategies" down="Strategy" across={against} rows={names} columns={names} cell={cell} />
      </Card>
      <div class="tiles wide">
        <Ranking tournament={tournament} />
        {mix && <Mix mix={mix} />}
      </div>
    </>
  );
}
