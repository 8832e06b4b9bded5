// A labelled input, with the server's complaint about it right beneath.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { useWorkbench } from "../state/workbench";
import { problemDetail } from "../words";
import { Icon } from "./Icon";

/** What ties an input to its label, hint and error. */
export interface InputProps {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

interface Props {
  label: string;
  /** The request field whose errors belong here, those of its parts included. */
  field?: string;
  hint?: string;
  /** Offers a button that puts back the default. */
  onReset?: () => void;
  /** The input is small enough to share a line with the label. */
  inline?: boolean;
  children(input: InputProps): ComponentChildren;
}

export function useFieldError(field: string | undefined): string | undefined {
  const { feedback, game } = useWorkbench();
  const { problem } = feedback;
  // There is nothing wrong with a game to which one view does not apply.
  if (field === "game" && problem?.code === "not-applicable") return undefined;
  if (field === undefined || !problem?.field?.startsWith(field)) return undefined;
  return /^($|[.[])/.test(problem.field.slice(field.length)) ? problemDetail(problem, game) : undefined;
}

export function FieldError({ error }: { error: string | undefined }): JSX.Element | null {
  return error ? (
    <p class="field-error">
      <Icon name="warning" />
      {error}
    </p>
  ) : null;
}

export function Field({ label, field, hint, onReset, inline, children }: Props): JSX.Element {
  const id = useId();
  const error = useFieldError(field);
  const reset = (): void => {
    onReset?.();
    document.getElementById(id)?.focus(); // the button is about to go
  };
  return (
    <div class={inline ? "field inline" : "field"}>
      <div class="field-name">
        <label for={id}>{label}</label>
        {onReset && (
          <button type="button" class="reset" aria-label={`Reset ${label}`} title="Reset" onClick={reset}>
            <Icon name="undo" />
          </button>
        )}
      </div>
      {children({ id, "aria-invalid": error !== undefined, "aria-describedby": `${id}-notes` })}
      <div id={`${id}-notes`} class="field-notes">
        <FieldError error={error} />
        {hint && <p class="hint">{hint}</p>}
      </div>
    </div>
  );
}
