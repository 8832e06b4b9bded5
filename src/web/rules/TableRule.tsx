import type { JSX } from "preact";
import { FieldError, useFieldError } from "../components/Field";
import { label } from "../format";
import { entriesIn } from "../state/address";
import { useWorkbench } from "../state/workbench";
import { pathLabel } from "../words";

/** The values inside a table rule that have been set one by one, each with its way back. */
export function SetValues({ name }: { name: string }): JSX.Element {
  const { address, go } = useWorkbench();
  return (
    <>
      {entriesIn(address, `set.${name}`).map(([path, text]) => (
        <p key={path} class="hint">
          {pathLabel(`${name}.${path}`)} is set to {text}.{" "}
          <button
            type="button"
            class="quiet"
            aria-label={`Reset ${pathLabel(`${name}.${path}`)}`}
            onClick={() => go({ [`set.${name}.${path}`]: undefined })}
          >
            Reset
          </button>
        </p>
      ))}
      <FieldError error={useFieldError(`set.${name}`)} />
    </>
  );
}

/** A table of records has an editor of its own. */
export function TableRule({ name, hint }: { name: string; hint: string }): JSX.Element {
  const { address, link } = useWorkbench();
  return (
    <div class="field">
      <p class="varied">
        {label(name)}
        <a href={link({ view: "tables", table: name })}>
          {address.has(`tables.${name}`) ? "Your spreadsheet" : "Edit the table"}
        </a>
      </p>
      <FieldError error={useFieldError(`tables.${name}`)} />
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}
