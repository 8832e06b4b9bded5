import type { JSX } from "preact";
import { Field, FieldError, useFieldError } from "../../components/Field";
import { AddressNumber, type Option, Select } from "../../components/inputs";
import { label } from "../../format";
import { clearing } from "../../state/address";
import { useWorkbench } from "../../state/workbench";
import { pathLabel } from "../../words";
import { type AxisKey, axisName, usualRange, variableNames } from "./axes";

export function AxisFields({ axis }: { axis: AxisKey }): JSX.Element {
  const { address, edit, game, feedback } = useWorkbench();
  const name = axisName(address, game, axis);
  const taken = axisName(address, game, axis === "x" ? "y" : "x");
  const options = variableNames(address, game)
    .filter((variable) => variable !== taken)
    .map((variable): Option => [
      variable,
      pathLabel(variable),
      variable.includes(".") ? label(variable.split(".")[0] ?? "") : undefined,
    ]);
  const parts = Object.entries((name && usualRange(address, game, name)) ?? {});
  const error = useFieldError(name && `vary.${name}`);
  const errorIsInPart = parts.some(([part]) => feedback.problem?.field === `vary.${name}.${part}`);
  const choose = (text: string): void => edit({ ...clearing(address, axis), [axis]: text || undefined });
  return (
    <div class="field-row" role="group" aria-label={axis === "x" ? "First rule" : "Second rule"}>
      <Field label={axis === "x" ? "Vary" : "Against"}>
        {(input) => (
          <Select
            {...input}
            options={axis === "x" ? options : [["", "Nothing else"], ...options]}
            value={name ?? ""}
            onText={choose}
          />
        )}
      </Field>
      {parts.map(([part, usual]) => (
        <AddressNumber
          key={part}
          name={`${axis}.${part}`}
          field={`vary.${name}.${part}`}
          label={label(part)}
          placeholder={String(usual)}
        />
      ))}
      {!errorIsInPart && <FieldError error={error} />}
    </div>
  );
}
