import type { JSX } from "preact";
import type { Problem, Report, Rules } from "../../api/types";
import { Icon } from "../../components/Icon";
import { label } from "../../format";
import { MethodBadge, VerdictBadge } from "../../report/badges";
import { lookUp, valueText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";

function differences(before: Rules = {}, after: Rules = {}, prefix = ""): string[] {
  return Object.keys({ ...before, ...after }).flatMap((name) => {
    const [was, is] = [before, after].map((rules) => valueText(lookUp(rules, name)) || "none");
    return was === is ? [] : [`${label(prefix + name)}: ${was} → ${is}`];
  });
}

function comparison(pinned: Report, report: Report): string {
  const changes = [
    ...differences(pinned.rules, report.rules),
    ...differences(pinned.strategy, report.strategy, "strategy of "),
  ];
  return changes.join(" · ") || "Change a rule to compare. Dashed marks show the pinned result.";
}

interface Props {
  report: Report;
  pinned?: Report;
  problem?: Problem;
}

export function PinnedStrip({ report, pinned, problem }: Props): JSX.Element {
  const { edit } = useWorkbench();
  return (
    <section class="pinned" aria-label="Pinned result">
      <div class="badges">
        <Icon name="pin" />
        <strong>Pinned</strong>
        {pinned && <VerdictBadge verdict={pinned.verdict} />}
        {pinned && <MethodBadge report={pinned} />}
      </div>
      <p>{pinned ? comparison(pinned, report) : (problem?.detail ?? "Working…")}</p>
      <button type="button" class="quiet" onClick={() => edit({ pin: undefined })}>
        Unpin
      </button>
    </section>
  );
}
