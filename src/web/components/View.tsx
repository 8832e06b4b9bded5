// The frame of a view: its heading and tools, and then a study's result or the reason that there is none.
import type { ComponentChildren, JSX } from "preact";
import { curlCommand } from "../api/curl";
import type { Learning } from "../api/types";
import { LearningCurve } from "../report/LearningCurve";
import { useLasting } from "../state/useLasting";
import type { Study } from "../state/useStudy";
import { useWorkbench } from "../state/workbench";
import { CopyButton } from "./CopyButton";
import { ProblemNotice } from "./Notice";
import { Remedies } from "./Remedies";
import { Working } from "./Working";

interface HeadProps {
  title: string;
  lead: string;
  study?: Pick<Study<unknown>, "task" | "request">;
  children?: ComponentChildren;
}

export function ViewHead({ title, lead, study, children }: HeadProps): JSX.Element {
  const { link } = useWorkbench();
  const request = study?.request;
  const linkText = (): string => new URL(link({ mine: undefined }), location.href).href;
  return (
    <div class="view-head">
      <div>
        <h1>{title}</h1>
        <p>{lead}</p>
      </div>
      <div class="actions">
        {children}
        {study && <CopyButton label="Copy link" icon="link" text={linkText} />}
        {request && <CopyButton label="Copy as curl" icon="terminal" text={() => curlCommand(study.task, request)} />}
      </div>
    </div>
  );
}

/** Most replies come sooner than this, and signs of waiting would only flicker. */
const PATIENCE_MS = 500;

interface ResultProps<T> {
  study: Study<T>;
  /** Draws the figures so far, in place of the last result; or gives nothing if they do not yet make a picture. */
  preview?(soFar: Partial<T>): ComponentChildren;
  /** While `study.pending`, and unless `study.sketched`, the value answers an earlier request. */
  children(value: T): ComponentChildren;
}

/** The last result stays up while the next is on its way, but never beside an error: it would answer other rules. */
export function StudyResult<T>({ study, preview, children }: ResultProps<T>): JSX.Element {
  const { value, problem, pending, sketched } = study;
  const waiting = useLasting(pending, PATIENCE_MS);
  const hasFailed = problem !== undefined && !(pending && (waiting || study.job));
  const { learning } = (study.preview ?? {}) as { learning?: Learning };
  const figuresSoFar = study.preview && !sketched && preview?.(study.preview);
  const soFar = figuresSoFar || (learning && !sketched && <LearningCurve learning={learning} isTraining />);
  return (
    <div aria-busy={pending}>
      {waiting && <Working answer={study} text={sketched || figuresSoFar ? "Refining…" : "Working…"} />}
      <div class={waiting && !sketched && !soFar ? "stack outdated" : "stack"}>
        {hasFailed && (
          <ProblemNotice problem={problem}>
            <Remedies answer={study} problem={problem} />
          </ProblemNotice>
        )}
        {soFar || (!problem && value !== undefined && children(value))}
      </div>
    </div>
  );
}
