import type { JSX } from "preact";
import type { AnsweredRow, Sweep } from "../../api/types";
import { Card } from "../../components/Card";
import { ProblemNotice } from "../../components/Notice";
import { fairCountText, methodText, verdictText } from "../../report/badges";
import { Summary } from "../../report/Summary";
import { lookUp, valueText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { csvOf } from "../tables/csv";
import { estimateCells, estimateHeadings } from "../tables/SaveCsv";
import { movingFactions } from "../tune/Movable";
import { CaseMatrix, holds } from "./CaseMatrix";
import { carrying } from "./cases";

const casesIn = ({ rows: [row] }: Sweep): AnsweredRow[] => (row && !row.error ? (row.cases ?? []) : []);

export function casesCsv(sweep: Sweep): string {
  const cases = casesIn(sweep);
  const varied = [...new Set(cases.flatMap(({ changes }) => Object.keys(changes)))];
  const outcomes = [...new Set(cases.flatMap((each) => Object.keys(each.outcomes)))];
  const chanceCells = (each: AnsweredRow, name: string): string[] => {
    const chance = lookUp(each.outcomes, name);
    return estimateCells(chance && { mean: chance.probability, interval: chance.interval });
  };
  const rows = cases.map((each) => [
    ...varied.map((name) => valueText(lookUp(each.changes, name))),
    verdictText(each.verdict),
    ...outcomes.flatMap((name) => chanceCells(each, name)),
  ]);
  return csvOf([[...varied, "Verdict", ...outcomes.flatMap((name) => estimateHeadings(`Chance of ${name}`))], ...rows]);
}

/** A sweep of one set of rules, over several cases. */
export function CasesResult({ sweep, pairs }: { sweep: Sweep; pairs?: string }): JSX.Element {
  const { address, game, link } = useWorkbench();
  const [cases, problem] = [casesIn(sweep), sweep.rows[0]?.error];
  if (problem) return <ProblemNotice problem={problem} />;
  const fair = cases.filter(holds).length;
  const headline = fairCountText(fair, cases);
  return (
    <>
      <Summary reply={sweep} headline={headline} />
      <Card title="Every case" note={[...new Set(cases.map(methodText))].slice(0, 2).join(" · ")}>
        <CaseMatrix label="Every case" cases={cases} changes={{}} />
        {fair < cases.length && (
          <a
            class="button after-bars"
            href={link({
              view: "tune",
              ...carrying(address, game, cases, pairs),
              ...(pairs !== "none" && movingFactions(address, game)),
            })}
          >
            Make them all fair
          </a>
        )}
      </Card>
    </>
  );
}
