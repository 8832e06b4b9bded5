import type { JSX } from "preact";
import { Field } from "../components/Field";
import { type Option, Select, TextInput } from "../components/inputs";
import { label } from "../format";
import { PLAYERS } from "../players";
import { DEFAULT_STRATEGY, strategyOf } from "../state/request";
import { optionalNumber } from "../state/values";
import { useWorkbench } from "../state/workbench";
import { strategyLabel } from "../words";
import { Varied } from "./Varied";

export function StrategyField({ side }: { side: string }): JSX.Element {
  const { address, edit, game, feedback } = useWorkbench();
  const key = `strategy.${side}`;
  if (feedback.varied?.some((name) => name === key || name === "strategy")) return <Varied name={label(side)} />;
  const [name = DEFAULT_STRATEGY, ...rest] = strategyOf(address, side).split(":");
  const level = PLAYERS.get(name)?.levelField;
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
