import type { JSX } from "preact";
import { cancelJob } from "../api/jobs";
import { detach } from "../api/longWork";
import type { Answer } from "../api/useAnswer";
import { useWorkbench } from "../state/workbench";
import { ActionButton } from "./ActionButton";
import { ProgressBar } from "./ProgressBar";

interface Props {
  answer: Pick<Answer<unknown>, "job" | "slot">;
  text: string;
  /** Within the page's flow, for a view's second question. */
  inline?: boolean;
}

/** Says that an answer is on its way; and once it has become a job, how far that has come. */
export function Working({ answer: { job, slot }, text, inline }: Props): JSX.Element {
  const { link } = useWorkbench();
  const stop = async (): Promise<void> => void (job && (await cancelJob(job.id)));
  return (
    <div class={inline ? "working inline" : "working"} role="group" aria-label="Work in progress">
      <span>{job?.isOutOfReach ? "Reconnecting…" : text}</span>
      {job && (
        <>
          <ProgressBar share={job.progress} />
          <a
            href={link({ view: "jobs", job: job.id })}
            title="It goes on if you close this page"
            onClick={() => detach(slot)}
          >
            Keep as a job
          </a>
          <ActionButton work={stop}>Stop</ActionButton>
        </>
      )}
    </div>
  );
}
