import type { JSX } from "preact";
import { Field, FieldError, useFieldError } from "../../components/Field";
import { type Option, Select } from "../../components/inputs";
import { label } from "../../format";
import { isSampler } from "../../players";
import { entriesIn } from "../../state/address";
import { useWorkbench } from "../../state/workbench";
import { strategyLabel } from "../../words";
import { choicesOf, seatsOf } from "./cases";
import { Checks, listFrom, listText } from "./Checks";

const PAIRS: Option[] = [
  ["none", "Only the one that is set"],
  ["once", "Every pair"],
  ["both", "Every pair, both ways round"],
];

/** These think for long in every case, so they are not among the first to be ticked. */
const isSlow = (name: string, value: string): boolean => name === "strategy" && (value === "worst" || isSampler(value));

export function CaseFields({ pairs }: { pairs: string }): JSX.Element {
  const { address, edit, game, go } = useWorkbench();
  if (address.has("cases"))
    return (
      <p class="choices muted">
        These are the cases of a job.
        <span>
          <button type="button" onClick={() => go({ cases: undefined })}>
            Choose others
          </button>
        </span>
      </p>
    );
  const seats = seatsOf(address, game);
  const paired: string[] = pairs === "none" ? [] : (seats?.rules ?? []);
  const lists = entriesIn(address, "across").filter(([name]) => !paired.includes(name));
  const others = [...Object.keys(game.rules), "strategy"].filter(
    (name) => !address.has(`across.${name}`) && !paired.includes(name) && choicesOf(address, game, name).length > 1,
  );
  const add = (name: string): void =>
    edit({ [`across.${name}`]: listText(choicesOf(address, game, name).filter((value) => !isSlow(name, value))) });
  const addable: Option[] = [["", "Choose a rule…"], ...others.map((name): Option => [name, label(name)])];
  return (
    <div class="choices" role="group" aria-label="Cases">
      <div class="field-row">
        {seats && (
          <Field label="Match-ups">
            {(input) => <Select {...input} options={PAIRS} value={pairs} onText={(text) => edit({ pairs: text })} />}
          </Field>
        )}
        {others.length > 0 && (
          <Field label="For every value of">
            {(input) => <Select {...input} options={addable} value="" onText={add} />}
          </Field>
        )}
      </div>
      {lists.map(([name, text]) => (
        <Checks
          key={name}
          legend={label(name)}
          options={choicesOf(address, game, name).map((value) => [
            value,
            name === "strategy" ? strategyLabel(value) : label(value),
          ])}
          chosen={listFrom(text)}
          onChosen={(chosen) => edit({ [`across.${name}`]: listText(chosen) })}
        />
      ))}
      {!seats && others.length + lists.length === 0 && (
        <p class="hint">No rule of this game has a short list of values.</p>
      )}
      <FieldError error={useFieldError("across")} />
    </div>
  );
}
