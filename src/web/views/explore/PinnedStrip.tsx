import type { JSX } from "preact";
import type { Problem, Report } from "../../api/types";
import { type Fact, Facts } from "../../components/Facts";
import { Icon } from "../../components/Icon";
import { label, percent, points, range } from "../../format";
import { MethodBadge, VerdictBadge } from "../../report/badges";
import { differences } from "../../report/differences";
import { useWorkbench } from "../../state/workbench";
import { problemDetail } from "../../words";

const HOW_TO_COMPARE = "Dashed marks show the pinned result. Change a rule to compare.";

interface Props {
  report: Report;
  pinned?: Report;
  problem?: Problem;
}

function factsOf({ outcomes, verdict }: Report): Fact[] {
  const facts = Object.entries(outcomes)
    .filter(([, { probability }]) => probability > 0)
    .map(([name, { probability, interval }]): Fact => [
      label(name),
      percent(probability) + (interval ? ` (${range(interval, percent)})` : ""),
    ]);
  if (typeof verdict.edge !== "number" || verdict.status === "not_applicable") return facts;
  return [
    ...facts,
    ["Edge", `${points(verdict.edge)} points${verdict.interval ? ` (${range(verdict.interval, points)})` : ""}`],
  ];
}

export function PinnedStrip({ report, pinned, problem }: Props): JSX.Element {
  const { address, go, game } = useWorkbench();
  const script = address.get("script");
  const hasOtherScript = script !== undefined && !address.get("pin")?.includes(JSON.stringify(script));
  const changes = pinned && [hasOtherScript && "The script has changed", differences(pinned, report)].filter(Boolean);
  return (
    <section class="pinned" aria-label="Pinned result">
      <div class="badges">
        <Icon name="pin" />
        <strong>Pinned</strong>
        {pinned && <VerdictBadge verdict={pinned.verdict} />}
        {pinned && <MethodBadge report={pinned} />}
      </div>
      <p>{changes ? changes.join(" · ") || HOW_TO_COMPARE : problem ? problemDetail(problem, game) : "Working…"}</p>
      <button type="button" class="quiet" onClick={() => go({ pin: undefined })}>
        Unpin
      </button>
      {pinned && <Facts facts={factsOf(pinned)} />}
    </section>
  );
}
