// Which numbers a tune may move. The address has "adjust", a list of rules and of tables' columns, and "only.RULE", the
// rows to which a table's columns are held.
import type { JSX } from "preact";
import type { Game, Request } from "../../api/types";
import { FieldError, useFieldError } from "../../components/Field";
import { AddressNumber, type Option } from "../../components/inputs";
import { label } from "../../format";
import type { Address } from "../../state/address";
import { isNumeric, optionalNumber } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { Checks, listFrom, listText } from "../matchups/Checks";
import { fieldsOf, sheetRules } from "../tables/sheet";
import { numbersIn, partAt, rowNames, tableRules } from "../tables/values";

export function movableFields(address: Address): Request {
  const adjust = listFrom(address.get("adjust")).flatMap((name) => {
    const [table, field] = name.split(".*.");
    const rows = field === undefined ? [] : listFrom(address.get(`only.${table}`));
    return rows.length > 0 ? rows.map((row) => `${table}.${row}.${field}`) : name;
  });
  return { adjust: adjust.length > 0 ? adjust : undefined, budget: optionalNumber(address.get("budget")) };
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
      <FieldError error={useFieldError("adjust")} />
      <div class="field-row">
        <AddressNumber name="budget" field="budget" label="Most sets of rules to try" placeholder="auto" />
      </div>
    </div>
  );
}
