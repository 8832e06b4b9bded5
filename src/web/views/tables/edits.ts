// Changes to a sheet. Each gives a new one, and leaves every other cell's text as it was.
import { tsvParseRows } from "d3-dsv";
import type { Json } from "../../api/types";
import type { Edits } from "../../state/address";
import { cellText, valueAsText, writtenCell } from "./csv";
import { columnFields, entriesOf, nameColumn, readSheet, type Row, type Sheet, sheetText } from "./sheet";

export interface Place {
  row: number;
  column: number;
}

/** The file's numbers show it; or else semicolons go with decimal commas. */
function decimalMark(sheet: Sheet): string {
  const fields = columnFields(sheet);
  for (const { cells } of sheet.rows)
    for (const [column, cell] of cells.entries()) {
      const mark = fields[column] && /^-?\d+([.,])(\d\d?|\d{4,})%?$/.exec(cellText(cell))?.[1];
      if (mark) return mark;
    }
  return sheet.delimiter === ";" ? "," : ".";
}

export function tunedText(sheet: Sheet, value: Json, cell: string | undefined): string {
  const isWhole = typeof value !== "object" && (typeof value !== "number" || Number.isInteger(value));
  return valueAsText(value, cellText(cell), isWhole ? "." : decimalMark(sheet));
}

function withTexts(row: Row, start: number, texts: string[], delimiter: string): Row {
  const cells = Array.from(
    { length: Math.max(row.cells.length, start + texts.length) },
    (_, at) => row.cells[at] ?? "",
  );
  const tuned = new Map(row.tuned);
  for (const [offset, text] of texts.entries()) {
    const before = cells[start + offset];
    if (text !== cellText(before)) cells[start + offset] = writtenCell(text, delimiter, before);
    tuned.delete(start + offset);
  }
  return { ...row, cells, tuned };
}

/** Every row but the last gets a line break, and the last has one if it had before. */
function withRows(sheet: Sheet, rows: Row[]): Sheet {
  const usual = sheet.rows[0]?.end || "\n";
  const endOf = ({ end }: Row, index: number): string =>
    index === rows.length - 1 ? (sheet.rows.at(-1)?.end ?? "") : end || usual;
  return { ...sheet, rows: rows.map((row, index) => ({ ...row, end: endOf(row, index) })) };
}

/** Writes a block with its top left corner at `place`, and adds the rows that it needs. */
export function withBlock(sheet: Sheet, place: Place, block: string[][]): Sheet {
  const rows = [...sheet.rows];
  const blank = { cells: sheet.rows[sheet.header]?.cells.map(() => "") ?? [], end: "" };
  for (const [offset, texts] of block.entries())
    rows[place.row + offset] = withTexts(rows[place.row + offset] ?? blank, place.column, texts, sheet.delimiter);
  return withRows(sheet, rows);
}

/** A block that brings a header with all of the game's columns is a whole table, and takes the place of this one. */
export function withPasted(sheet: Sheet, place: Place, text: string): Sheet {
  const pasted = readSheet(sheet.rule, sheet.model, text);
  const brought = columnFields(pasted).filter(Boolean);
  if (brought.length === 0 || !columnFields(sheet).every((field) => !field || brought.includes(field)))
    return withBlock(sheet, place, tsvParseRows(text));
  const block = pasted.rows.slice(pasted.header).map(({ cells }) => cells.map(cellText));
  const emptied = withRows(sheet, [...sheet.rows.slice(0, sheet.header), { cells: [], end: "" }]);
  return withBlock(emptied, { row: sheet.header, column: 0 }, block);
}

/** A copy of a row under a new name, since a blank one would leave the game without its numbers. */
export function withRowAfter(sheet: Sheet, index: number): Sheet {
  const [entries, named] = [entriesOf(sheet), nameColumn(sheet)];
  const model = entries.find((entry) => entry.index === index) ?? entries[0];
  let row: Row = { cells: model?.row.cells ?? [""], end: "" };
  if (model && named >= 0) {
    const names = new Set(entries.map(({ name }) => name));
    let number = 2;
    while (names.has(`${model.name} ${number}`)) number++;
    row = withTexts(row, named, [`${model.name} ${number}`], sheet.delimiter);
  }
  return withRows(sheet, [...sheet.rows.slice(0, index + 1), row, ...sheet.rows.slice(index + 1)]);
}

export const withoutRow = (sheet: Sheet, index: number): Sheet =>
  withRows(
    sheet,
    sheet.rows.filter((_, at) => at !== index),
  );

/** Writes the tuned values into their cells. */
export function withTunedKept(sheet: Sheet): Sheet {
  const keptIn = (row: Row): Row =>
    [...(row.tuned ?? [])].reduce(
      (kept, [column, value]) => withTexts(kept, column, [tunedText(sheet, value, row.cells[column])], sheet.delimiter),
      row,
    );
  return { ...sheet, rows: sheet.rows.map(keptIn) };
}

export const droppingTuned = ({ tunedKeys }: Sheet): Edits =>
  Object.fromEntries(tunedKeys.map((key) => [key, undefined]));

/** The edits that put a sheet in the address. A tuned value follows its row, under a new name or in a new place. */
export function sheetEdits(sheet: Sheet): Edits {
  const fields = columnFields(sheet);
  const entries = sheet.tunedKeys.length > 0 ? entriesOf(sheet) : [];
  const tuned = entries.flatMap(({ name, row }) =>
    [...(row.tuned ?? [])]
      .filter(([column]) => fields[column])
      .map(([column, value]) => [`set.${sheet.rule}.${name}.${fields[column]}`, JSON.stringify(value)]),
  );
  return {
    ...droppingTuned(sheet),
    ...Object.fromEntries(tuned),
    [`rules.${sheet.rule}`]: undefined,
    [`tables.${sheet.rule}`]: sheetText(sheet),
  };
}
