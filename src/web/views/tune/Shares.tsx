import type { JSX } from "preact";
import type { Report } from "../../api/types";
import { percent, range } from "../../format";
import { outcomeColour } from "../../palette";

/** All the outcomes in one divided bar, with their figures beneath in the same order. */
export function Shares({ report }: { report: Report }): JSX.Element {
  const outcomes = Object.keys(report.outcomes);
  const shares = Object.entries(report.outcomes).filter(([, { probability }]) => probability > 0);
  return (
    <div class="shares">
      <div class="shares-bar" aria-hidden="true">
        {shares.map(([outcome, { probability }]) => (
          <span
            key={outcome}
            style={{ width: `${100 * probability}%`, background: outcomeColour(outcome, outcomes) }}
          />
        ))}
      </div>
      <ul>
        {shares.map(([outcome, { probability, interval }]) => (
          <li key={outcome}>
            {outcome} <strong>{percent(probability)}</strong>
            {interval && <small>{range(interval, percent)}</small>}
          </li>
        ))}
      </ul>
    </div>
  );
}
