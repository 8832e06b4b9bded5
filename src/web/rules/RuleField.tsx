// One rule's input, chosen from its declaration alone.
import type { JSX } from "preact";
import type { Rule } from "../api/types";
import { Field, type InputProps } from "../components/Field";
import { type Option, Select, TextInput } from "../components/inputs";
import { label, sentence } from "../format";
import { startingValue, usualNumber } from "../state/request";
import { isNumeric, lookUp, optionalNumber, valueText } from "../state/values";
import { useWorkbench } from "../state/workbench";
import { Slider } from "./Slider";
import { TableRule } from "./TableRule";
import { Varied } from "./Varied";

interface InputOfRule {
  name: string;
  rule: Rule;
  input: InputProps;
  value: string;
  onText(text: string): void;
}

function NumberInput({ name, rule, input, value, onText }: InputOfRule): JSX.Element {
  const { address, game, feedback } = useWorkbench();
  const starting = startingValue(address, game, name);
  // A derived default is known only from a reply, which may repeat it for each of several pieces.
  const [usual, ...others] = new Set([starting ?? lookUp(feedback.resolved, name)].flat());
  const placeholder = others.length === 0 ? valueText(usual) : "";
  return (
    <>
      <TextInput
        {...input}
        class={value.length > 6 ? "long" : "number"}
        value={value}
        placeholder={placeholder || "auto"}
        onText={onText}
      />
      <Slider
        label={`${label(name)} slider`}
        rule={rule}
        usual={usualNumber(address, game, name)}
        value={
          value.includes(",") && rule.items === "text"
            ? value.split(",").length
            : Number(optionalNumber(rule.items ? value.split(",")[0] || placeholder : value || placeholder))
        }
        onText={onText}
      />
    </>
  );
}

function RuleInput(props: InputOfRule): JSX.Element {
  const { rule, input, value, onText } = props;
  if (isNumeric(rule)) return <NumberInput {...props} />;
  if (rule.type === "boolean") {
    const flip = (): void => onText(String(value !== "true"));
    return <input {...input} type="checkbox" role="switch" checked={value === "true"} onChange={flip} />;
  }
  if (rule.values) {
    const options = rule.values.map((allowed): Option => [valueText(allowed), valueText(allowed).replaceAll("_", " ")]);
    return <Select {...input} options={options} value={value} onText={onText} />;
  }
  if (rule.type === "table")
    return (
      <textarea
        {...input}
        rows={3}
        spellcheck={false}
        value={value}
        onInput={(event) => onText(event.currentTarget.value)}
      />
    );
  return (
    <TextInput
      {...input}
      value={value}
      placeholder={rule.type === "list" ? "none; commas between" : ""}
      onText={onText}
    />
  );
}

function hintOf({ meaning, derived }: Rule): string {
  return [meaning && sentence(meaning), derived && sentence(`by default, ${derived}`)].filter(Boolean).join(" ");
}

export function RuleField({ name }: { name: string }): JSX.Element {
  const { address, edit, go, game, feedback } = useWorkbench();
  const rule: Rule = lookUp(game.rules, name) ?? { type: "text" };
  if (feedback.varied?.includes(name)) return <Varied name={label(name)} />;
  const key = `rules.${name}`;
  if (address.has(`tables.${name}`) || (rule.csv && !address.has(key)))
    return <TableRule name={name} hint={hintOf(rule)} />;
  const value = address.get(key) ?? valueText(startingValue(address, game, name), rule);
  const reset = address.has(key) ? () => go({ [key]: undefined }) : undefined;
  const inline = isNumeric(rule) || rule.type === "boolean" || rule.values !== undefined;
  return (
    <Field label={label(name)} field={key} hint={hintOf(rule)} onReset={reset} inline={inline}>
      {(input) => (
        <RuleInput name={name} rule={rule} input={input} value={value} onText={(text) => edit({ [key]: text })} />
      )}
    </Field>
  );
}
