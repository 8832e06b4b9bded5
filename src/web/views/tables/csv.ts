// CSV text as lines of cells, each just as it was written, so that whatever is not edited comes back unchanged. d3-dsv
// gives only the values, and so serves where the manner of writing does not matter.
import { dsvFormat } from "d3-dsv";
import type { Json } from "../../api/types";

export interface Line {
  /** As they stand between the delimiters, quotes and all. */
  cells: string[];
  /** Its line break, which the last line may lack. */
  end: string;
}

export function splitLines(text: string, delimiter: string, most = Infinity): Line[] {
  const plain = `[^${delimiter}\\r\\n]*`;
  const token = new RegExp(`( *"[^"]*(?:""[^"]*)*"${plain}|${plain})([${delimiter}]|\\r\\n|\\r|\\n|$)`, "y");
  const lines: Line[] = [];
  let cells: string[] = [];
  while ((token.lastIndex < text.length || cells.length > 0) && lines.length < most) {
    const [, cell = "", end = ""] = token.exec(text) ?? [];
    cells.push(cell);
    if (end === delimiter) continue;
    lines.push({ cells, end });
    cells = [];
  }
  return lines;
}

export const joinLines = (lines: Line[], delimiter: string): string =>
  lines.map(({ cells, end }) => cells.join(delimiter) + end).join("");

/** What a cell says, without its quotes or the apostrophe that keeps it from being a formula. */
export function cellText(cell = ""): string {
  const trimmed = cell.trim();
  const text = /^".*"$/s.test(trimmed) ? trimmed.slice(1, -1).replaceAll('""', '"') : trimmed;
  return text.replace(/^'(?=[=+\-@])/, "");
}

/** A spreadsheet would run any other text that starts like a formula. */
const guarded = (text: string): string =>
  /^\s*[=+\-@]/.test(text) && !/^[+-][\d.,]*(e[+-]?\d+)?%?$/i.test(text) ? `'${text.trimStart()}` : text;

/** The cell that says `text`, quoted and padded like the one that it replaces. */
export function writtenCell(text: string, delimiter: string, before = ""): string {
  const cell = dsvFormat(delimiter).formatValue(guarded(text));
  const needsQuotes = before.trimStart().startsWith('"') && !cell.startsWith('"');
  const padding = before.trim() ? /^ */.exec(before)?.[0] : "";
  return padding + (needsQuotes ? `"${cell}"` : cell);
}

export const csvOf = (rows: string[][]): string =>
  `${dsvFormat(",").formatRows(rows.map((row) => row.map(guarded)))}\n`;

const TRUTHS = [
  "false true",
  "no yes",
  "n y",
  "0 1",
  "off on",
  "f t",
  "falsch wahr",
  "nein ja",
  "faux vrai",
  "non oui",
];

function truthText(truth: boolean, before: string): string {
  const pair = TRUTHS.map((words) => words.split(" ")).find((words) => words.includes(before.toLowerCase()));
  const word = pair?.[Number(truth)] ?? String(truth);
  if (/^[A-Z]+$/.test(before)) return word.toUpperCase();
  return /^[A-Z]/.test(before) ? word.replace(/^./, (letter) => letter.toUpperCase()) : word;
}

function numberText(number: number, before: string, decimalMark: string): string {
  const isPercentage = before.endsWith("%");
  const digits = String(isPercentage ? Number((100 * number).toPrecision(15)) : number);
  // 1.125 gets a fourth decimal, or it could be read back as thousands.
  const clear = digits.replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0");
  return clear.replace(".", decimalMark) + (isPercentage ? "%" : "");
}

/** A value in the words of the cell that it replaces: "yes" for "no", "30%" for "25%". */
export function valueAsText(value: Json | undefined, before = "", decimalMark = "."): string {
  if (typeof value === "boolean") return truthText(value, before);
  if (typeof value === "number") return numberText(value, before, decimalMark);
  if (!Array.isArray(value)) return typeof value === "string" ? value : "";
  const text = value.map((item) => valueAsText(item, "", decimalMark)).join("; ");
  // Without a semicolon, a comma would part the items.
  return value.length === 1 && text.includes(",") ? `${text};` : text;
}
