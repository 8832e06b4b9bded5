import type { JSX } from "preact";
import type { Report } from "../api/types";
import { lookUp } from "../state/values";
import { Distribution } from "./Distribution";
import { MoveWinners } from "./MoveWinners";
import { OutcomeBars } from "./OutcomeBars";
import { VerdictCard } from "./VerdictCard";

interface Props {
  report: Report;
  sides: string[];
  /** Another report, to draw beside this one. */
  pinned?: Report;
}

export function ReportView({ report, sides, pinned }: Props): JSX.Element {
  return (
    <>
      <VerdictCard report={report} sides={sides} />
      <OutcomeBars report={report} pinned={pinned} />
      {report.moves && <MoveWinners moves={report.moves} />}
      <div class="tiles">
        {Object.entries(report.measures ?? {}).map(([name, measure]) => (
          <Distribution key={name} name={name} measure={measure} pinned={lookUp(pinned?.measures, name)} />
        ))}
      </div>
    </>
  );
}
