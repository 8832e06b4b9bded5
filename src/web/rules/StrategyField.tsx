import type { JSX } from "preact";
import { Field } from "../components/Field";
import { type Option, Select, TextInput } from "../components/inputs";
import { label } from "../format";
import { DEFAULT_STRATEGY, strategyOf } from "../state/request";
import { optionalNumber } from "../state/values";
import { useWorkbench } from "../state/workbench";
import { strategyLabel } from "../words";
import { Varied } from "./Varied";

/** The strategies that take a number, as in "best:90". */
const LEVELS = new Map([
  ["best", { label: "% of best choices", placeholder: "100" }],
  ["mcts", { label: "games searched a move", placeholder: "1000" }],
  ["learned", { label: "games of training", placeholder: "auto" }],
]);

export function StrategyField({ side }: { side: string }): JSX.Element {
  const { address, edit, game, feedback } = useWorkbench();
  const key = `strategy.${side}`;
  if (feedback.varied?.some((name) => name === key || name === "strategy")) return <Varied name={label(side)} />;
  const [name = DEFAULT_STRATEGY, ...rest] = strategyOf(address, side).split(":");
  const level = LEVELS.get(name);
  const options = game.strategies.map((strategy): Option => [strategy, strategyLabel(strategy)]);
  const usual = address.get("strategy.*") ?? DEFAULT_STRATEGY;
  const choose = (text: string): void => edit({ [key]: text === usual ? undefined : text });
  const setLevel = (text: string): void =>
    choose(text ? `${name}:${text.includes(",") ? optionalNumber(text) : text}` : name);
  return (
    <>
      <Field label={label(side)} field={key} inline>
        {(input) => <Select {...input} options={options} value={name} onText={choose} />}
      </Field>
      {level && (
        <Field label={`${label(side)}: ${level.label}`} inline>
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
