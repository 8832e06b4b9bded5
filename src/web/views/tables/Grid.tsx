// A sheet's header and the rows beneath it. Only the current cell has an input, a row is drawn again only when it
// changes, and of a long table only the rows near the view are drawn at all.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { cellText } from "./csv";
import { type Place, tunedText } from "./edits";
import { columnFields, nameColumn, type Sheet } from "./sheet";

/** As tables.css has it, in pixels. */
const ROW_HEIGHT = 34;

/** A table of up to this many rows is drawn whole, so that the browser can search it. */
const FEW_ROWS = 100;

/** A long one is drawn in blocks of rows: one above the view, and enough to fill the tallest. */
const BLOCK = 10;
const BLOCKS_DRAWN = 6;

export function columnLetters(column: number): string {
  return (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

export const widthOf = ({ rows, header }: Sheet): number =>
  rows.slice(header).reduce((width, { cells }) => Math.max(width, cells.length), 1);

/** What a cell shows: its tuned value, if it has one. */
export function shownText(sheet: Sheet, { row, column }: Place): string {
  const { cells, tuned } = sheet.rows[row] ?? {};
  const value = tuned?.get(column);
  return value === undefined ? cellText(cells?.[column]) : tunedText(sheet, value, cells?.[column]);
}

interface RowProps {
  sheet: Sheet;
  index: number;
  /** A class for each column. */
  kinds: string[];
  faultyColumn?: number;
  current?: { column: number; input: JSX.Element };
}

function drawRow({ sheet, index, kinds, faultyColumn, current }: RowProps): JSX.Element {
  const { cells = [], tuned } = sheet.rows[index] ?? {};
  const Cell = index === sheet.header ? "th" : "td";
  return (
    <tr data-row={index} aria-rowindex={index - sheet.header + 1}>
      <th scope="row" class="row-number">
        {index + 1}
      </th>
      {kinds.map((kind, column) => (
        <Cell
          key={column}
          scope={Cell === "th" ? "col" : undefined}
          data-column={column}
          class={`${kind} ${tuned?.has(column) ? "tuned" : ""} ${column === faultyColumn ? "faulty" : ""}`}
        >
          <div>
            <span>
              {shownText(sheet, { row: index, column }) || (Cell === "th" && <i>{columnLetters(column)}</i>)}
              {tuned?.has(column) && <small> was {cellText(cells[column]) || "empty"}</small>}
            </span>
            {column === current?.column && current.input}
          </div>
        </Cell>
      ))}
    </tr>
  );
}

function GridRow(props: RowProps): JSX.Element {
  const { sheet, index, kinds, faultyColumn, current } = props;
  const { cells, tuned = [] } = sheet.rows[index] ?? {};
  const content = JSON.stringify([cells, [...tuned], kinds, faultyColumn, sheet.header]);
  return useMemo(() => drawRow(props), [content, current]);
}

/** In characters, so that the columns keep their widths whichever rows are drawn. */
function columnWidths({ rows, header }: Sheet, count: number): number[] {
  const longest = (column: number): number =>
    rows.slice(header).reduce((most, { cells }) => Math.max(most, cells[column]?.length ?? 0), 0);
  return Array.from({ length: count }, (_, column) => Math.min(30, Math.max(4, longest(column))) + 3);
}

/** The rows beneath the header that are drawn. The current one always is, or it would lose the focus. */
function drawnRows({ rows, header }: Sheet, block: number, current: number): number[] {
  const first = Math.min(header + 1 + BLOCK * (block - 1), rows.length - BLOCK * BLOCKS_DRAWN);
  const isNear = (index: number): boolean => index >= first && index < first + BLOCK * BLOCKS_DRAWN;
  return [...rows.keys()].filter(
    (index) => index > header && (rows.length <= FEW_ROWS || index === current || isNear(index)),
  );
}

const gapOf = (count: number, key: string): JSX.Element | false =>
  count > 0 && <tr key={key} aria-hidden="true" style={{ height: `${count * ROW_HEIGHT}px` }} />;

interface Props {
  label: string;
  sheet: Sheet;
  current: Place;
  input: JSX.Element;
  fault?: Place;
  onPick(place: Place): void;
}

export function Grid({ label, sheet, current, input, fault, onPick }: Props): JSX.Element {
  const kinds = useMemo(() => {
    const [fields, named] = [columnFields(sheet), nameColumn(sheet)];
    const kindOf = (column: number): string => (column === named ? "name" : fields[column] ? "" : "unused");
    return Array.from({ length: widthOf(sheet) }, (_, column) => kindOf(column));
  }, [sheet]);

  const widths = useMemo(() => columnWidths(sheet, kinds.length), [kinds]);
  const [block, setBlock] = useState(0);
  const drawn = drawnRows(sheet, block, current.row);

  function pick({ target }: MouseEvent): void {
    const cell = (target as Element).closest<HTMLElement>("[data-column]");
    if (cell) onPick({ row: Number(cell.parentElement?.dataset.row), column: Number(cell.dataset.column) });
  }
  const rowAt = (index: number): JSX.Element => (
    <GridRow
      key={index}
      sheet={sheet}
      index={index}
      kinds={kinds}
      faultyColumn={fault?.row === index ? fault.column : undefined}
      current={current.row === index ? { column: current.column, input } : undefined}
    />
  );
  return (
    <div
      class="scroller grid-box"
      onScroll={({ currentTarget }) => setBlock(Math.floor(currentTarget.scrollTop / ROW_HEIGHT / BLOCK))}
    >
      <table class="grid" aria-label={label} aria-rowcount={sheet.rows.length - sheet.header} onClick={pick}>
        <colgroup>
          <col />
          {widths.map((width, column) => (
            <col key={column} style={{ width: `${width}ch` }} />
          ))}
        </colgroup>
        <thead>{rowAt(sheet.header)}</thead>
        <tbody>
          {[
            ...drawn.flatMap((index, at) => [
              gapOf(index - (drawn[at - 1] ?? sheet.header) - 1, `before ${index}`),
              rowAt(index),
            ]),
            gapOf(sheet.rows.length - (drawn.at(-1) ?? sheet.header) - 1, "after"),
          ].filter(Boolean)}
        </tbody>
      </table>
    </div>
  );
}
