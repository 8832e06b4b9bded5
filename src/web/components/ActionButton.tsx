import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../api/useAction";
import { FieldError } from "./Field";

interface Props {
  work(): Promise<void>;
  primary?: boolean;
  children: ComponentChildren;
}

/** A button that calls the server, and says why if that fails. Pressing it again is the retry. */
export function ActionButton({ work, primary, children }: Props): JSX.Element {
  const { run, pending, problem } = useAction(work);
  return (
    <>
      <button type="button" class={primary ? "primary" : undefined} aria-disabled={pending} onClick={run}>
        {children}
      </button>
      {problem && (
        <div class="action-error" role="alert">
          <FieldError error={`${problem.title}. ${problem.detail}`} />
        </div>
      )}
    </>
  );
}
