import type { JSX } from "preact";
import type { Report } from "../../api/types";
import { Field } from "../../components/Field";
import { Icon } from "../../components/Icon";
import { type Option, Select } from "../../components/inputs";
import { StudyResult, ViewHead } from "../../components/View";
import { label } from "../../format";
import { ReportView } from "../../report/ReportView";
import { strategiesOf } from "../../state/request";
import { useReport } from "../../state/useReport";
import { useWorkbench } from "../../state/workbench";
import { pinning, usePinned } from "./pin";
import { PinnedStrip } from "./PinnedStrip";

function SplitField(): JSX.Element {
  const { address, edit, game, feedback } = useWorkbench();
  const measures = [...new Set([...game.measures, ...(feedback.measures ?? [])])];
  const options: Option[] = [
    ["", "Nothing"],
    ["outcome", "Outcome"],
    ...measures.map((name): Option => [name, label(name)]),
  ];
  return (
    <div class="split">
      <Field label="Split the figures by" field="by" inline>
        {(input) => (
          <Select
            {...input}
            options={options}
            value={address.get("by") ?? ""}
            onText={(by) => edit({ by: by || undefined })}
          />
        )}
      </Field>
    </div>
  );
}

export function Explore(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  // With secrets, how best play chooses is half of the answer.
  const isPerfect = Object.values(strategiesOf(address, game)).every((name) => name === "best");
  const explains = game.views && game.choosers.length > 0 && isPerfect && address.get("method") !== "simulation";
  const study = useReport({ explain: explains || undefined });
  const pinned = usePinned(study);
  const { request, problem } = study;
  const draw = (report: Report): JSX.Element => (
    <>
      {address.has("pin") && <PinnedStrip report={report} pinned={pinned.value} problem={pinned.problem} />}
      <ReportView report={report} sides={game.sides} pinned={pinned.value} />
    </>
  );
  return (
    <>
      <ViewHead title="Is it fair?" lead="Change a rule, and watch the odds move." study={study}>
        <button
          type="button"
          disabled={!request || problem !== undefined}
          onClick={() => request && edit(pinning(request))}
        >
          <Icon name="pin" />
          Pin to compare
        </button>
      </ViewHead>
      <StudyResult study={study} preview={(soFar) => soFar.verdict && draw(soFar as Report)}>
        {draw}
      </StudyResult>
      {(study.value?.measures !== undefined || address.has("by")) && <SplitField />}
    </>
  );
}
