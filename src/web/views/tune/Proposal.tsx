import type { ComponentChildren, JSX } from "preact";
import type { Report } from "../../api/types";
import { Badge, type BadgeLook } from "../../components/Badge";
import { figure } from "../../format";
import { methodText, VerdictBadge } from "../../report/badges";
import { changeText } from "../../report/spoken";
import { pathLabel } from "../../words";
import { Shares } from "./Shares";

const TARGET_LOOKS: Record<NonNullable<Report["target"]>["status"], BadgeLook & { text: string }> = {
  met: { text: "On target", tone: "good", icon: "check" },
  missed: { text: "Off target", icon: "cross" },
  undecided: { text: "Near the target", tone: "unsure", icon: "query" },
};

export const breaksBounds = ({ checks = [] }: Report): boolean => checks.some(({ status }) => status === "missed");

interface Props {
  rank: string;
  title: string;
  report: Report;
  /** Goes beneath its title. */
  more?: ComponentChildren;
  children?: ComponentChildren;
}

export function Proposal({ rank, title, report, more, children }: Props): JSX.Element {
  const look = report.target && TARGET_LOOKS[report.target.status];
  const turns = report.measures?.turns?.mean;
  const worst = Object.entries(report.worst_case ?? {}).map(
    ([name, value]) =>
      `${typeof value === "string" ? "" : `${pathLabel(name).toLowerCase()} `}${changeText(name, value)}`,
  );
  const facts = [
    worst.length > 0 && `Worst case: ${worst.join(", ")}`,
    turns && `${figure(turns)} turns on average`,
    methodText(report),
  ];
  return (
    <li class="candidate">
      <span class="rank">{rank}</span>
      <div class="candidate-text">
        <h3>{title}</h3>
        <div class="badges">
          {look && (
            <Badge tone={look.tone} icon={look.icon}>
              {look.text}
            </Badge>
          )}
          {breaksBounds(report) && <Badge icon="cross">Outside the bounds</Badge>}
          {report.verdict.warning && <VerdictBadge verdict={report.verdict} />}
          <span class="muted">{facts.filter(Boolean).join(" · ")}</span>
        </div>
        <div class="actions">{more}</div>
      </div>
      <Shares report={report} />
      <div class="candidate-action">{children}</div>
    </li>
  );
}
