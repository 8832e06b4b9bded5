// What other views need to know of the tables as they now stand: their rows, and the numbers in them.
import type { Game, Rule } from "../../api/types";
import { childrenOf, leavesOf } from "../../report/paths";
import type { Address } from "../../state/address";
import { jsonOrText, lookUp } from "../../state/values";
import { cellText } from "./csv";
import { columnFields, entriesOf, fieldsOf, givenValue, sheetOf } from "./sheet";

export interface TableNumber {
  path: string;
  /** The name of its row. */
  row: string;
  /** Empty in a table of plain numbers. */
  field: string;
  value: number;
  isWhole: boolean;
}

export const tableRules = (game: Game): string[] =>
  Object.keys(game.rules).filter((name) => game.rules[name]?.type === "table");

export function rowNames(address: Address, game: Game, rule: string): string[] {
  if (address.has(`tables.${rule}`)) return entriesOf(sheetOf(address, game, rule)).map(({ name }) => name);
  return childrenOf(givenValue(address, game, rule)).map(([name]) => name);
}

function cellNumber(text: string, isWhole: boolean): number {
  const digits = text.replace(isWhole ? /[\s.,](?=\d{3}(\D|$))/g : /\s/g, "").replace(",", ".");
  return parseFloat(digits) / (text.endsWith("%") ? 100 : 1);
}

type Cell = Omit<TableNumber, "path" | "isWhole">;

function sheetCells(address: Address, game: Game, rule: string): Cell[] {
  const sheet = sheetOf(address, game, rule);
  const [fields, types] = [columnFields(sheet), fieldsOf(sheet.model)];
  return entriesOf(sheet).flatMap(({ name, row }) =>
    fields.flatMap((field = "", column) => {
      const type = types.get(field);
      const value = cellNumber(cellText(row.cells[column]), Number.isInteger(type));
      return typeof type === "number" && !Number.isNaN(value) ? { row: name, field, value } : [];
    }),
  );
}

export function numbersIn(address: Address, game: Game, rule: string): TableNumber[] {
  const cells = address.has(`tables.${rule}`)
    ? sheetCells(address, game, rule)
    : childrenOf(givenValue(address, game, rule)).flatMap(([row, record]) =>
        leavesOf(record, "").flatMap(([field, value]) => (typeof value === "number" ? { row, field, value } : [])),
      );
  const fractional = new Set(cells.filter(({ value }) => !Number.isInteger(value)).map(({ field }) => field));
  return cells.map((cell) => {
    const path = [rule, cell.row, cell.field].filter(Boolean).join(".");
    const tuned = jsonOrText(address.get(`set.${path}`) ?? "");
    return {
      ...cell,
      path,
      value: typeof tuned === "number" ? tuned : cell.value,
      isWhole: !fractional.has(cell.field),
    };
  });
}

const matcher = (pattern: string): RegExp =>
  new RegExp(`^${pattern.replace(/[^\w\s*]/g, "\\$&").replaceAll("*", "[^.]*")}$`);

/** What the game says of the value at a path below a table. A part that names it outright wins over a pattern. */
export function partAt(rule: Rule | undefined, path: string): Rule | undefined {
  const matching = Object.entries(rule?.parts ?? {}).findLast(([pattern]) => matcher(pattern).test(path));
  return lookUp(rule?.parts, path) ?? matching?.[1];
}

/** A dot in a row's name is no step of its path, so `*` must match across it. */
export function partOfCell(rule: Rule | undefined, row: string, field: string): Rule | undefined {
  const pathFrom = (name: string): string => [name, field].filter(Boolean).join(".");
  return partAt(rule, pathFrom(row)) ?? partAt(rule, pathFrom(row.replaceAll(".", "_")));
}

/** A number in a table, as if it were a rule of its own whose default is its present value. */
export function ruleAt(address: Address, game: Game, path: string): Rule | undefined {
  const table = tableRules(game).find((name) => path.startsWith(`${name}.`));
  const number = table && numbersIn(address, game, table).find((each) => each.path === path);
  if (!number) return undefined;
  const part = partOfCell(game.rules[table], number.row, number.field);
  return { type: number.isWhole ? "integer" : "real", ...part, default: number.value };
}
