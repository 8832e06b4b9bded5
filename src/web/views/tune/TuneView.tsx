import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Request, Tuning } from "../../api/types";
import { StudyResult, ViewHead } from "../../components/View";
import { figure } from "../../format";
import { reportFields } from "../../state/request";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { CaseFields } from "../matchups/CaseFields";
import { caseFields } from "../matchups/cases";
import { BestSoFar } from "./BestSoFar";
import { Goal, goalFields } from "./Goal";
import { Movable, movableFields, movableWords } from "./Movable";
import { TuneResult } from "./TuneResult";

interface FoldProps {
  title: string;
  state: string;
  /** The request field whose errors show inside. */
  field: string;
  children: ComponentChildren;
}

function Fold({ title, state, field, children }: FoldProps): JSX.Element {
  const isAtFault = useWorkbench().feedback.problem?.field?.startsWith(field);
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold" open={isOpen || isAtFault} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} <span class="muted">{state}</span>
      </summary>
      {(isOpen || isAtFault) && children}
    </details>
  );
}

function caseCount({ across = {} }: Request = {}): number {
  if (Array.isArray(across)) return across.length;
  return Object.values(across as Record<string, unknown[]>).reduce((count, values) => count * values.length, 1);
}

export function TuneView(): JSX.Element {
  const { address, game } = useWorkbench();
  const cases = caseFields(address, game);
  const fields = { ...reportFields(address), ...goalFields(address, game), ...movableFields(address), ...cases };
  const study = useStudy<Tuning>("tune", fields, SETTLE_MS);
  return (
    <>
      <ViewHead title="Make it fair" lead="The smallest changes to the rules that reach your target." study={study} />
      <div class="card controls">
        <Goal />
        <Fold title="What may change" state={movableWords(address, game)} field="adjust">
          <Movable />
        </Fold>
        <Fold
          title="Which cases must hold"
          state={cases ? `${figure(caseCount(cases))} in all` : "only these rules"}
          field="across"
        >
          <CaseFields pairs={address.get("pairs") ?? "none"} />
        </Fold>
      </div>
      <StudyResult study={study} preview={(soFar) => soFar.best && <BestSoFar best={soFar.best} tried={soFar.tried} />}>
        {(tuning) => <TuneResult tuning={tuning} isOutdated={study.pending} />}
      </StudyResult>
    </>
  );
}
