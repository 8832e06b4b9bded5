// Which numbers a tune may move. The address has "adjust", a list of rules and of tables' columns; "adjust.NAME.from"
// and "adjust.NAME.to", the range of one of those; and "only.RULE", the rows to which a table's columns are held.
import type { JSX } from "preact";
import type { Game, Request, Rule } from "../../api/types";
import { FieldError, useFieldError } from "../../components/Field";
import { AddressNumber, type Option } from "../../components/inputs";
import { figure, label } from "../../format";
import type { Address, Edits } from "../../state/address";
import { isNumeric, lookUp, optionalNumber } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { pathLabel } from "../../words";
import { Checks, listFrom, listText } from "../matchups/Checks";
import { seatsOf } from "../matchups/cases";
import { fieldsOf, sheetRules } from "../tables/sheet";
import { numbersIn, partAt, rowNames, tableRules } from "../tables/values";

const ENDS = ["from", "to"] as const;

function rangeOf(address: Address, name: string): object | null {
  const [from, to] = ENDS.map((end) => optionalNumber(address.get(`adjust.${name}.${end}`)));
  return (from ?? to) === undefined ? null : { from, to };
}

export function movableFields(address: Address): Request {
  const ranges = listFrom(address.get("adjust")).flatMap((name) => {
    const [table, field] = name.split(".*.");
    const rows = field === undefined ? [] : listFrom(address.get(`only.${table}`));
    const paths = rows.length > 0 ? rows.map((row) => `${table}.${row}.${field}`) : [name];
    return paths.map((path) => [path, rangeOf(address, name)] as const);
  });
  const adjust = ranges.some(([, range]) => range) ? Object.fromEntries(ranges) : ranges.map(([path]) => path);
  return { adjust: ranges.length > 0 ? adjust : undefined, budget: optionalNumber(address.get("budget")) };
}

function plainOptions(address: Address, game: Game): Option[] {
  const isOfNumbers = (name: string): boolean =>
    tableRules(game).includes(name) && !game.rules[name]?.csv && numbersIn(address, game, name).length > 0;
  return Object.entries(game.rules)
    .filter(([name, rule]) => isNumeric(rule) || rule.values || rule.type === "boolean" || isOfNumbers(name))
    .map(([name]) => [name, label(name)]);
}

/** Those that the script speaks of come first. */
function columnOptions(game: Game, table: string): Option[] {
  const rule = game.rules[table];
  const isDescribed = (field: string): number => Number(partAt(rule, `*.${field}`) !== undefined);
  return [...fieldsOf(rule?.default ?? null)]
    .flatMap(([field, value]) => (typeof value === "number" || typeof value === "boolean" ? field : []))
    .sort((a, b) => isDescribed(b) - isDescribed(a))
    .map((field) => [`${table}.*.${field}`, label(field.replaceAll(".", " "))]);
}

/** Unless it is told to, a tune moves nothing in a table of which the script gives no range. */
const unmovedTables = (game: Game): string[] =>
  sheetRules(game).filter((table) => !Object.values(game.rules[table]?.parts ?? {}).some(({ tune }) => tune));

export function movableWords(address: Address, game: Game): string {
  const chosen = listFrom(address.get("adjust")).map((name) => name.split(".*.").at(-1));
  const unmoved = unmovedTables(game).join(" or ");
  const usual = unmoved ? `the rules, but nothing in ${unmoved}` : "whatever the game allows";
  return (chosen.join(", ") || usual).replace(/[._]/g, " ");
}

/** No other rule can even out factions, so their numbers are ticked where they would otherwise stay as they are. */
export function movingFactions(address: Address, game: Game): Edits {
  const table = seatsOf(address, game)?.table;
  if (table === undefined || address.has("adjust") || !unmovedTables(game).includes(table)) return {};
  return {
    adjust: listText(
      columnOptions(game, table)
        .map(([name]) => name)
        .sort(),
    ),
  };
}

/** What the script says of a number, a column of numbers or a table of them. Switches and lists have no range. */
function numericRule(game: Game, name: string): Partial<Rule> | undefined {
  const [table, ...steps] = name.split(".");
  const rule = lookUp(game.rules, table);
  if (!rule || steps.length === 0) return rule && (isNumeric(rule) || rule.type === "table") ? rule : undefined;
  const part = partAt(rule, steps.join("."));
  const isSwitch = typeof fieldsOf(rule.default ?? null).get(steps.slice(1).join(".")) === "boolean";
  return isSwitch || part?.values ? undefined : (part ?? {});
}

function Ranges({ names }: { names: string[] }): JSX.Element {
  const { game } = useWorkbench();
  return (
    <div class="ranges">
      {names.map((name) => {
        const rule = numericRule(game, name);
        const title = pathLabel(name);
        const limits = { from: rule?.min, to: rule?.max };
        return (
          rule && (
            <div key={name} class="field-row">
              {ENDS.map((end) => (
                <AddressNumber
                  key={end}
                  name={`adjust.${name}.${end}`}
                  label={`${title} ${end === "to" ? "up to" : end}`}
                  placeholder={limits[end] === undefined ? "auto" : figure(limits[end])}
                />
              ))}
            </div>
          )
        );
      })}
    </div>
  );
}

export function Movable(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const chosen = listFrom(address.get("adjust"));
  const tableOf = (name: string): string | undefined =>
    sheetRules(game).find((table) => name.startsWith(`${table}.*.`));

  function group(legend: string, options: Option[], table?: string): JSX.Element | null {
    const [own, others] = [
      chosen.filter((name) => tableOf(name) === table),
      chosen.filter((name) => tableOf(name) !== table),
    ];
    const choose = (names: string[]): void => edit({ adjust: listText([...others, ...names].sort()) });
    return options.length + own.length > 0 ? (
      <Checks legend={legend} options={options} chosen={own} onChosen={choose} />
    ) : null;
  }
  return (
    <div class="choices" role="group" aria-label="What may change">
      {group("Rules", plainOptions(address, game))}
      {sheetRules(game).map((table) => (
        <div key={table} class="choices">
          {group(`Columns of ${table.replaceAll("_", " ")}`, columnOptions(game, table), table)}
          {chosen.some((name) => tableOf(name) === table) && (
            <Checks
              legend="Only in these rows, if any are ticked"
              options={rowNames(address, game, table).map((row) => [row, row])}
              chosen={listFrom(address.get(`only.${table}`))}
              onChosen={(rows) => edit({ [`only.${table}`]: listText(rows) })}
            />
          )}
        </div>
      ))}
      <Ranges names={chosen} />
      <FieldError error={useFieldError("adjust")} />
      <div class="field-row">
        <AddressNumber name="budget" field="budget" label="Most sets of rules to try" placeholder="auto" />
      </div>
    </div>
  );
}
