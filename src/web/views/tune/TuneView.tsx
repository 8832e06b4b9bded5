import type { JSX } from "preact";
import type { Tuning } from "../../api/types";
import { StudyResult, ViewHead } from "../../components/View";
import { reportFields } from "../../state/request";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { Goal, goalFields } from "./Goal";
import { TuneResult } from "./TuneResult";

export function TuneView(): JSX.Element {
  const { address, game } = useWorkbench();
  const study = useStudy<Tuning>("tune", { ...reportFields(address), ...goalFields(address, game) }, SETTLE_MS);
  return (
    <>
      <ViewHead title="Make it fair" lead="The smallest changes to the rules that reach your target." study={study} />
      <Goal />
      <StudyResult study={study}>{(tuning) => <TuneResult tuning={tuning} />}</StudyResult>
    </>
  );
}
