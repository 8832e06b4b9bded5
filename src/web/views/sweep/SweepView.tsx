import type { JSX } from "preact";
import type { Sweep } from "../../api/types";
import { CsvButton } from "../../components/CsvButton";
import { StudyResult, ViewHead } from "../../components/View";
import { reportFields } from "../../state/request";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { sweepFields } from "./axes";
import { AxisFields } from "./AxisFields";
import { SweepResult } from "./SweepResult";

export function SweepView(): JSX.Element {
  const { address, game, request } = useWorkbench();
  const fields = sweepFields(address, game);
  const study = useStudy<Sweep>("sweep", fields && { ...reportFields(address), ...fields }, SETTLE_MS);
  return (
    <>
      <ViewHead
        title="Sweep"
        lead="Try a whole range of one rule, or of two. Click a result to open its rules."
        study={study}
      >
        {study.request && <CsvButton path="v1/sweep" request={study.request} name="sweep" />}
      </ViewHead>
      {fields && (
        <div class="card controls">
          <AxisFields axis="x" />
          <AxisFields axis="y" />
        </div>
      )}
      {!fields && request && <p class="empty">This game has no rule with a range or a list of values to sweep.</p>}
      <StudyResult study={study}>{(sweep) => <SweepResult sweep={sweep} />}</StudyResult>
    </>
  );
}
