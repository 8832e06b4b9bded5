// Plain inputs that report text. Numbers are typed as text too, since a number input hides what it cannot read.
import type { JSX } from "preact";
import { useWorkbench } from "../state/workbench";
import { Field, type InputProps } from "./Field";

interface Common extends Partial<InputProps> {
  value: string;
  onText(text: string): void;
}

export function TextInput({ onText, ...rest }: Common & { placeholder?: string; class?: string }): JSX.Element {
  return (
    <input
      type="text"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => onText(event.currentTarget.value)}
      {...rest}
    />
  );
}

export type Option = [value: string, text: string, group?: string];

const optionOf = ([value, text]: Option): JSX.Element => (
  <option key={value} value={value}>
    {text}
  </option>
);

/** A value from a link that is not among the options is shown too, so that the form tells the truth. */
export function Select({ options, onText, ...rest }: Common & { options: Option[] }): JSX.Element {
  const listed = options.some(([value]) => value === rest.value);
  const shown: Option[] = listed ? options : [...options, [rest.value, rest.value]];
  return (
    <select onChange={(event) => onText(event.currentTarget.value)} {...rest}>
      {[...new Set(shown.map(([, , group]) => group))].map((name) => {
        const members = shown.filter(([, , group]) => group === name).map(optionOf);
        return name === undefined ? (
          members
        ) : (
          <optgroup key={name} label={name}>
            {members}
          </optgroup>
        );
      })}
    </select>
  );
}

interface AddressNumberProps {
  /** Its key in the address. */
  name: string;
  label: string;
  field?: string;
  placeholder?: string;
  hint?: string;
  inline?: boolean;
}

/** An optional number that is kept in the address. */
export function AddressNumber({ name, placeholder, ...field }: AddressNumberProps): JSX.Element {
  const { address, edit } = useWorkbench();
  const onText = (text: string): void => edit({ [name]: text || undefined });
  return (
    <Field {...field}>
      {(input) => (
        <TextInput
          {...input}
          class="number"
          value={address.get(name) ?? ""}
          placeholder={placeholder}
          onText={onText}
        />
      )}
    </Field>
  );
}
