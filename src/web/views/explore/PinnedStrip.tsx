import type { JSX } from "preact";
import type { Problem, Report } from "../../api/types";
import { Icon } from "../../components/Icon";
import { MethodBadge, VerdictBadge } from "../../report/badges";
import { differences } from "../../report/differences";
import { useWorkbench } from "../../state/workbench";

const HOW_TO_COMPARE = "Dashed marks show the pinned result. Change a rule to compare.";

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
      <p>{pinned ? differences(pinned, report) || HOW_TO_COMPARE : (problem?.detail ?? "Working…")}</p>
      <button type="button" class="quiet" onClick={() => edit({ pin: undefined })}>
        Unpin
      </button>
    </section>
  );
}
