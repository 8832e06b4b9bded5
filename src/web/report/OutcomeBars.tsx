import type { JSX } from "preact";
import type { Report } from "../api/types";
import { Bar } from "../components/Bar";
import { Card } from "../components/Card";
import { label, roundPercent, signedPoints } from "../format";
import { outcomeColour } from "../palette";
import { lookUp } from "../state/values";
import { chanceOf } from "./lead";

export function OutcomeBars({ report, pinned }: { report: Report; pinned?: Report }): JSX.Element {
  const outcomes = Object.keys({ ...report.outcomes, ...pinned?.outcomes });
  const happens = (outcome: string): boolean => [report, pinned].some((each) => each && chanceOf(each, outcome) > 0);
  const note = report.method === "simulation" && `with ${roundPercent(report.confidence ?? 0.95)} intervals`;
  return (
    <Card title="Who wins" note={note}>
      <ul class="bars">
        {outcomes
          .filter((outcome) => outcome !== "draw" || happens(outcome))
          .map((outcome) => {
            const chance = lookUp(report.outcomes, outcome) ?? { probability: 0 };
            const before = pinned && chanceOf(pinned, outcome);
            return (
              <Bar
                key={outcome}
                name={label(outcome)}
                chance={chance}
                colour={outcomeColour(outcome, outcomes)}
                mark={before}
              >
                {before !== undefined && <small>{signedPoints(chance.probability - before)} on pinned</small>}
              </Bar>
            );
          })}
      </ul>
    </Card>
  );
}
