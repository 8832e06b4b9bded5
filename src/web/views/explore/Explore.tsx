import type { JSX } from "preact";
import { Icon } from "../../components/Icon";
import { StudyResult, ViewHead } from "../../components/View";
import { ReportView } from "../../report/ReportView";
import { useReport } from "../../state/useReport";
import { useWorkbench } from "../../state/workbench";
import { pinning, usePinned } from "./pin";
import { PinnedStrip } from "./PinnedStrip";

export function Explore(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const study = useReport();
  const pinned = usePinned();
  const { value, answered, problem } = study;
  return (
    <>
      <ViewHead title="Is it fair?" lead="Change a rule, and watch the odds move." study={study}>
        <button
          type="button"
          disabled={!value || problem !== undefined}
          onClick={() => answered && edit(pinning(answered, value))}
        >
          <Icon name="pin" />
          Pin to compare
        </button>
      </ViewHead>
      <StudyResult study={study}>
        {(report) => (
          <>
            {address.has("pin") && <PinnedStrip report={report} pinned={pinned.value} problem={pinned.problem} />}
            <ReportView report={report} sides={game.sides} pinned={pinned.value} />
          </>
        )}
      </StudyResult>
    </>
  );
}
