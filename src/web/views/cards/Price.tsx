// Finding a card's price: its worth at each of several values of one of its numbers.
import type { JSX } from "preact";
import type { Game, Impact, OptionImpact, Request, Warning } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { Field } from "../../components/Field";
import { AddressNumber, type Option, Select } from "../../components/inputs";
import { label } from "../../format";
import { spoken } from "../../report/spoken";
import { Warnings } from "../../report/Warnings";
import { type Address, clearing, type Edits } from "../../state/address";
import { changeEdits } from "../../state/request";
import { SETTLE_MS } from "../../state/useStudy";
import { isNumeric, optionalNumber, valueText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { pathLabel, problemDetail } from "../../words";
import { presentNumber, roundStep, variableRule } from "../sweep/axes";
import { SaveCsv } from "../tables/SaveCsv";
import { loose } from "../tables/sheet";
import { numbersIn, tableRules } from "../tables/values";
import { Awaited } from "../watch/Awaited";
import { impactCsv, unitOf } from "./costs";
import { type Item, OptionList } from "./OptionList";
import { impactFields } from "./sampling";

/** Each value is a whole study, so only a few are tried at first. */
const STEPS = 4;

const isPrice = (path: string): boolean => /cost|price/i.test(path);

/** For an option's name, the paths of the numbers that belong to it: its cost first. */
export function priceFinder(address: Address, game: Game): (name: string) => string[] {
  const numbers = tableRules(game).flatMap((rule) => numbersIn(address, game, rule));
  const plain = Object.entries(game.rules).flatMap(([name, rule]) => (isNumeric(rule) ? name : []));
  return (name) =>
    [
      ...numbers.filter(({ row }) => loose(row) === loose(name)).map(({ path }) => path),
      ...plain.filter((rule) => `_${rule}_`.includes(`_${name}_`)),
    ].sort((a, b) => Number(isPrice(b)) - Number(isPrice(a)));
}

export const optionKey = ({ tag, name }: OptionImpact): string => (tag ? `${tag}:${name}` : name);

export const pricing = (address: Address, option?: OptionImpact): Edits => ({
  ...clearing(address, "price"),
  price: option && optionKey(option),
});

/** A card that is a must needs a higher price, and a useless one a lower. Other numbers could go either way. */
function stepsDown({ verdict }: OptionImpact, path: string): number {
  if (isPrice(path) && verdict === "essential") return 0;
  return isPrice(path) && verdict === "never_worth_taking" ? STEPS : STEPS / 2;
}

function usualPrices(address: Address, game: Game, path: string, down: number): Record<"from" | "to" | "step", number> {
  const [rule, now] = [variableRule(address, game, path), presentNumber(address, game, path)];
  const step = Math.max(roundStep(Math.abs(now) / 8 || 0.1), rule?.type === "integer" ? 1 : 0);
  const reach = (room: number, steps: number): number =>
    step * Math.max(0, Math.min(steps, Math.floor(room / step + 1e-9)));
  const [below, above] = [now - (rule?.min ?? (now >= 0 ? 0 : -Infinity)), (rule?.max ?? Infinity) - now];
  const tidy = (value: number): number => Number(value.toPrecision(12));
  return { from: tidy(now - reach(below, down)), to: tidy(now + reach(above, STEPS - down)), step: tidy(step) };
}

/** The rows of a study in which something is varied, each with a way to take it up. */
export function PriceRows({ impact }: { impact: Impact }): JSX.Element {
  const { address, game, link } = useWorkbench();
  const { rows = [] } = impact;
  const hasSeveral = rows.some(({ options = [] }) => options.length > 1);
  const items = rows.flatMap(({ changes, options = [], error }): Item[] => {
    const entries = Object.entries(changes);
    const title = entries.map(([path, value]) => `${pathLabel(path)} ${valueText(value)}`).join(" · ");
    if (error) return [{ title, lack: problemDetail(error, game) }];
    const isNow = entries.every(([path, value]) => value === presentNumber(address, game, path));
    const href = link({ ...changeEdits(game, changes), ...pricing(address), view: "cards" });
    const action = isNow ? (
      <span class="muted">As now</span>
    ) : (
      <a class="button" href={href} aria-label={`Apply ${title}`}>
        Apply
      </a>
    );
    if (options.length === 0) return [{ title, lack: "It is never offered.", action }];
    return options.map((option) => ({ title, aside: hasSeveral ? optionKey(option) : undefined, option, action }));
  });
  return <OptionList items={items} unit={unitOf(rows.find(({ error }) => !error) ?? impact)} />;
}

interface Props {
  option: OptionImpact;
  paths: string[];
  /** Those that the page already shows. */
  warnings?: Warning[];
}

export function Price({ option, paths, warnings = [] }: Props): JSX.Element {
  const { address, edit, game, request } = useWorkbench();
  const path = address.get("price.of") ?? paths[0] ?? "";
  const usual = Object.entries(usualPrices(address, game, path, stepsDown(option, path)));
  const range = usual.map(([part, value]) => [part, optionalNumber(address.get(`price.${part}`)) ?? value]);
  const rules = request?.rules && Object.fromEntries(Object.entries(request.rules).filter(([name]) => name !== path));
  const own: Request = {
    rules,
    tag: option.tag ?? undefined,
    options: [option.name],
    vary: { [path]: Object.fromEntries(range) },
  };
  const answer = useAnswer<Impact>(
    "impact",
    request && { ...request, ...impactFields(address), ...own },
    SETTLE_MS,
    "price",
  );
  const options = paths.map((each): Option => [each, pathLabel(each)]);
  const isNew = ({ code }: Warning): boolean => !warnings.some((shown) => shown.code === code);
  const choose = (text: string): void => edit({ ...clearing(address, "price"), "price.of": text });
  return (
    <section class="price stack" aria-label={`The price of ${option.name}`}>
      <div class="field-row">
        <Field label="Vary">{(input) => <Select {...input} options={options} value={path} onText={choose} />}</Field>
        {usual.map(([part, value]) => (
          <AddressNumber key={part} name={`price.${part}`} label={label(part)} placeholder={String(value)} />
        ))}
      </div>
      <Awaited answer={answer}>
        {(impact) => (
          <>
            <p role="status">{spoken(impact.summary, game)}</p>
            <Warnings reply={{ warnings: impact.warnings?.filter(isNew) }} />
            <PriceRows impact={impact} />
            <div class="actions">
              <SaveCsv name="prices" text={() => impactCsv(impact)}>
                Download these prices
              </SaveCsv>
            </div>
          </>
        )}
      </Awaited>
    </section>
  );
}
