import type { JSX } from "preact";
import type { Report } from "../api/types";
import { lookUp } from "../state/values";
import { aimOf } from "./aim";
import { Distribution } from "./Distribution";
import { EquilibriumValue, Policy } from "./Equilibrium";
import { Groups } from "./Groups";
import { LearningCurve } from "./LearningCurve";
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
  const distributions = (ofAim: boolean): JSX.Element[] =>
    Object.entries(report.measures ?? {})
      .filter(([name]) => (name === aimOf(report)) === ofAim)
      .map(([name, measure]) => (
        <Distribution key={name} name={name} measure={measure} pinned={lookUp(pinned?.measures, name)} />
      ));
  return (
    <>
      <VerdictCard report={report} sides={sides} />
      {distributions(true)}
      <OutcomeBars report={report} pinned={pinned} />
      {report.moves && <MoveWinners moves={report.moves} />}
      {report.equilibrium && <EquilibriumValue equilibrium={report.equilibrium} sides={sides} />}
      {report.policy && <Policy report={report} />}
      <div class="tiles">
        {distributions(false)}
        {report.learning && <LearningCurve learning={report.learning} />}
      </div>
      {report.groups && <Groups report={report} />}
    </>
  );
}
