// A table rule as a sheet: the user's CSV, or one written from the script's own table. It finds the delimiter, the
// header and the entries as the server does, which alone decides whether the sheet is sound.
import type { Game, Json, Rules } from "../../api/types";
import { childrenOf, isRecord } from "../../report/paths";
import { type Address, entriesIn } from "../../state/address";
import { startingValue, typedRules } from "../../state/request";
import { jsonOrText, lookUp } from "../../state/values";
import { cellText, csvOf, joinLines, type Line, splitLines, valueAsText } from "./csv";

export interface Row extends Line {
  /** Values that stand in for those of its cells, by column. The address has them under "set.". */
  tuned?: Map<number, Json>;
}

export interface Sheet {
  rule: string;
  /** The script's own table, which shows the fields and their types. */
  model: Json;
  byteOrderMark: string;
  delimiter: string;
  rows: Row[];
  /** The index of the header among the rows. */
  header: number;
  /** The address's keys from which `tuned` came. */
  tunedKeys: string[];
}

const MOST_TITLE_ROWS = 50;

/** "Hit points", "hit_points" and "HitPoints" are one name. */
export const loose = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function fieldsIn(record: Json, prefix = ""): [field: string, value: Json][] {
  if (!isRecord(record)) return [];
  return Object.entries(record).flatMap(([name, value]) =>
    isRecord(value) ? fieldsIn(value, `${prefix}${name}.`) : [[prefix + name, value] as [string, Json]],
  );
}

/** Each field of a table's records, with one of its values. A fraction is preferred, since it shows the type. */
export function fieldsOf(table: Json): Map<string, Json> {
  const fields = new Map<string, Json>();
  for (const [field, value] of childrenOf(table).flatMap(([, record]) => fieldsIn(record)))
    if (!fields.has(field) || (typeof value === "number" && !Number.isInteger(value))) fields.set(field, value);
  return fields;
}

/** With a column for each field of `model` too, since a sheet that lacks one may be refused. */
export function tableAsCsv(table: Json, model: Json = table): string {
  const fitsACell = (value: Json): boolean => [value].flat().every((item) => typeof item !== "object");
  const fields = [...new Map([...fieldsOf(model), ...fieldsOf(table)])]
    .flatMap(([field, value]) => (fitsACell(value) ? field : []))
    .sort((a, b) => Number(b === "name") - Number(a === "name"));
  const keyHeading = Array.isArray(table) ? [] : [fields.includes("name") ? "id" : "name"];
  const rows = childrenOf(table).map(([name, record]) => {
    const values = new Map(fieldsIn(record));
    return [...keyHeading.map(() => name), ...fields.map((field) => valueAsText(values.get(field)))];
  });
  return csvOf([[...keyHeading, ...fields], ...rows]);
}

/** The first of the rows that name the most fields; failing that, the widest first row. */
function findHeader(rows: Line[], fields: Set<string>): { header: number; score: number } {
  const scores = rows.map(({ cells }) => {
    const named = cells.filter((cell) => fields.has(loose(cellText(cell)))).length;
    return named > 0 ? 2 * named + Number(cells.length > 1) : 0;
  });
  const best = Math.max(0, ...scores);
  return { header: Math.max(0, scores.indexOf(best)), score: best || 1 - 1 / (rows[0]?.cells.length ?? 1) };
}

export function readSheet(rule: string, model: Json, text: string): Sheet {
  const byteOrderMark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const fields = new Set([...fieldsOf(model).keys()].map(loose));
  const body = text.slice(byteOrderMark.length) || "\n";
  const readings = [...",;\t|"].map((delimiter) => ({
    delimiter,
    ...findHeader(splitLines(body, delimiter, MOST_TITLE_ROWS + 1), fields),
  }));
  const { delimiter, header } = readings.reduce((best, next) => (next.score > best.score ? next : best));
  return { rule, model, byteOrderMark, delimiter, rows: splitLines(body, delimiter), header, tunedKeys: [] };
}

export const sheetText = ({ byteOrderMark, rows, delimiter }: Sheet): string =>
  byteOrderMark + joinLines(rows, delimiter);

export const headingsOf = ({ rows, header }: Sheet): string[] => rows[header]?.cells.map(cellText) ?? [];

/** For each column, the game's field that it fills, if any. */
export function columnFields(sheet: Sheet): (string | undefined)[] {
  const fields = new Map([...fieldsOf(sheet.model).keys()].map((field) => [loose(field), field]));
  return headingsOf(sheet).map((heading) => fields.get(loose(heading)));
}

/** The column that names the entries, or -1 where they go by their position. */
export function nameColumn(sheet: Sheet): number {
  const fields = columnFields(sheet);
  if (Array.isArray(sheet.model)) return fields.indexOf("name");
  const known = new Set(childrenOf(sheet.model).map(([name]) => loose(name)));
  const first = sheet.rows[sheet.header + 1]?.cells ?? [];
  const free = [...fields.keys()].filter((column) => fields[column] === undefined);
  const headed = free.find((column) => loose(headingsOf(sheet)[column] ?? "") === "name");
  return headed ?? free.find((column) => known.has(loose(cellText(first[column])))) ?? free[0] ?? -1;
}

export interface Entry {
  /** Its step in a path. */
  name: string;
  index: number;
  row: Row;
}

/** The rows that are records, rather than notes, the header again or a total. */
export function entriesOf(sheet: Sheet): Entry[] {
  const [fields, named, headings] = [columnFields(sheet), nameColumn(sheet), headingsOf(sheet).join()];
  const last = sheet.rows.findLastIndex(({ cells }) => cells.some(cellText));
  const known = childrenOf(sheet.model).map(([name]) => loose(name));
  const isEntry = ({ cells }: Row, index: number): boolean => {
    const texts = cells.map(cellText);
    const [first = "", ...others] = texts.filter(Boolean);
    const isTotal = index === last && /^(totals?|grandtotal|sum)$/.test(loose(first)) && !known.includes(loose(first));
    const isNote = first.startsWith("#") && others.length === 0;
    const isFilled = texts.some((text, column) => text && (fields[column] || column === named));
    return index > sheet.header && isFilled && !isNote && !isTotal && texts.join() !== headings;
  };
  return [...sheet.rows.entries()]
    .filter(([index, row]) => isEntry(row, index))
    .map(([index, row], position) => ({ name: cellText(row.cells[named]) || String(position + 1), index, row }));
}

function attachTuned(sheet: Sheet, address: Address): void {
  const values = entriesIn(address, `set.${sheet.rule}`);
  const [fields, entries] = values.length > 0 ? [columnFields(sheet), entriesOf(sheet)] : [[], []];
  for (const [path, text] of values) {
    for (const [column, field] of fields.entries()) {
      if (!field || !path.endsWith(`.${field}`)) continue;
      const step = path.slice(0, -field.length - 1);
      const entry =
        entries.find(({ name }) => name === step) ??
        entries.find(({ name }) => loose(name) === loose(step)) ??
        entries[Number(step) - 1];
      if (!entry) continue;
      entry.row.tuned = new Map(entry.row.tuned).set(column, jsonOrText(text));
      sheet.tunedKeys.push(`set.${sheet.rule}.${path}`);
    }
  }
}

/** A rule's value as the script, the preset or the form has it. */
export function givenValue(address: Address, game: Game, rule: string): Json {
  const typed: Rules | undefined = typedRules(address, game);
  return lookUp(typed, rule) ?? startingValue(address, game, rule) ?? null;
}

export function sheetOf(address: Address, game: Game, rule: string): Sheet {
  const model = lookUp(game.rules, rule)?.default ?? [];
  const sheet = readSheet(
    rule,
    model,
    address.get(`tables.${rule}`) ?? tableAsCsv(givenValue(address, game, rule), model),
  );
  attachTuned(sheet, address);
  return sheet;
}

export const sheetRules = (game: Game): string[] => Object.keys(game.rules).filter((name) => game.rules[name]?.csv);
