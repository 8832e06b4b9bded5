import type { JSX } from "preact";
import { Field } from "../components/Field";
import { type Option, Select, TextInput } from "../components/inputs";
import { label } from "../format";
import { DEFAULT_STRATEGY } from "../state/request";
import { useWorkbench } from "../state/workbench";

/** The strategies that take a number, as in "best:90". */
const LEVELS = new Map([
  ["best", { label: "Best choices, in %", placeholder: "100" }],
  ["mcts", { label: "Games searched a move", placeholder: "1000" }],
]);

export function StrategyField({ side }: { side: string }): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const key = `strategy.${side}`;
  const [name = DEFAULT_STRATEGY, ...rest] = address.get(key)?.split(":") ?? [];
  const level = LEVELS.get(name);
  const options = game.strategies.map((strategy): Option => [strategy, strategy]);
  const choose = (text: string): void => edit({ [key]: text === DEFAULT_STRATEGY ? undefined : text });
  const setLevel = (text: string): void => choose(text ? `${name}:${text}` : name);
  return (
    <>
      <Field label={label(side)} field={key} inline>
        {(input) => <Select {...input} options={options} value={name} onText={choose} />}
      </Field>
      {level && (
        <Field label={`${label(side)}: ${level.label.toLowerCase()}`} inline>
          {(input) => (
            <TextInput
              {...input}
              class="number"
              value={rest.join(":")}
              placeholder={level.placeholder}
              onText={setLevel}
            />
          )}
        </Field>
      )}
    </>
  );
}
