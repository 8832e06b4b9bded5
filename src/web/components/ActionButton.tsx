import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../api/useAction";
import { problemDetail, problemTitle } from "../words";
import { FieldError } from "./Field";

interface Props {
  work(): Promise<void>;
  primary?: boolean;
  children: ComponentChildren;
}

/** A button that calls the server, and says why if that fails. Pressing it again is the retry. It ignores the second click
 * of a double click, which may have been meant for the button whose place it has taken. */
export function ActionButton({ work, primary, children }: Props): JSX.Element {
  const { run, pending, problem } = useAction(work);
  return (
    <>
      <button
        type="button"
        class={primary ? "primary" : undefined}
        aria-disabled={pending}
        onClick={({ detail }) => detail > 1 || void run()}
      >
        {children}
      </button>
      {problem && (
        <div class="action-error" role="alert">
          <FieldError error={`${problemTitle(problem)}. ${problemDetail(problem)}`} />
        </div>
      )}
    </>
  );
}
