// A grid of coloured cells, one unit each. Every piece carries its colour's initial, so that colour is never alone.
import type { ComponentChildren, JSX } from "preact";
import { paintsFor } from "../../palette";
import { type Cell, fileName, parseMove, type Size } from "./cells";

export interface BoardState extends Size {
  colours: string[];
  borders?: Partial<Record<"left" | "top" | "right" | "bottom", string | null>> | null;
  /** The rows from the top: "." is empty, "x" is dead, and a digit is a colour. */
  cells: string[];
  last?: string | null;
}

/** Beyond this many cells a side, text is too small to read. */
const LARGEST_LETTERED = 26;
const MARGIN = 0.85;
const BORDER = 0.26;

interface PieceProps extends Cell {
  state: BoardState;
  colour: string;
  /** Its side, as a share of the cell's. */
  size?: number;
}

/** The first letter, or the colour's number where two names start alike. */
function initialOf(colour: string, colours: string[]): string {
  const initials = colours.map((name) => [...name.toUpperCase()][0]);
  const index = colours.indexOf(colour);
  return (new Set(initials).size === colours.length && initials[index]) || String(index + 1);
}

export function Piece({
  state: { colours, width, height },
  colour,
  column,
  row,
  size = 0.86,
}: PieceProps): JSX.Element {
  const paint = paintsFor(colours)[colours.indexOf(colour)];
  return (
    <g transform={`translate(${column + 0.5} ${row + 0.5}) scale(${size / 40})`}>
      <rect x={-20} y={-20} width={40} height={40} rx={7} fill={paint?.fill} />
      {Math.max(width, height) <= LARGEST_LETTERED && (
        <text class="board-initial" fill={paint?.ink}>
          {initialOf(colour, colours)}
        </text>
      )}
    </g>
  );
}

function Borders({ state }: { state: BoardState }): JSX.Element {
  const { width, height, colours, borders } = state;
  const before = -BORDER - 0.06;
  const strips = [
    { colour: borders?.left, x: before, y: 0, width: BORDER, height },
    { colour: borders?.top, x: 0, y: before, width, height: BORDER },
    { colour: borders?.right, x: width + 0.06, y: 0, width: BORDER, height },
    { colour: borders?.bottom, x: 0, y: height + 0.06, width, height: BORDER },
  ];
  return (
    <>
      {strips.map(({ colour, ...box }, index) => {
        if (!colour) return null;
        const centre = { column: box.x + box.width / 2 - 0.5, row: box.y + box.height / 2 - 0.5 };
        return (
          <g key={index}>
            <rect {...box} rx={0.08} fill={paintsFor(colours)[colours.indexOf(colour)]?.fill} />
            <Piece state={state} colour={colour} size={BORDER * 1.4} {...centre} />
          </g>
        );
      })}
    </>
  );
}

function Coordinates({ width, height }: Size): JSX.Element {
  const labels = [
    ...Array.from({ length: width }, (_, column) => [fileName(column), column + 0.5, height + 0.62] as const),
    ...Array.from({ length: height }, (_, row) => [height - row, -0.62, row + 0.5] as const),
  ];
  return (
    <>
      {labels.map(([text, x, y]) => (
        <text
          key={text}
          class="board-coordinate"
          transform={`translate(${x} ${y}) scale(${Math.max(width, height, 5) / 400})`}
        >
          {text}
        </text>
      ))}
    </>
  );
}

function Content({ state, mark, column, row }: Cell & { state: BoardState; mark: string }): JSX.Element | null {
  if (mark === "x") return <path class="board-dead" d={`M${column + 0.35} ${row + 0.35}l.3.3m0-.3l-.3.3`} />;
  const colour = state.colours[Number(mark) - 1];
  return colour === undefined ? null : <Piece state={state} colour={colour} column={column} row={row} />;
}

export function Board({
  state,
  description,
  children,
}: {
  state: BoardState;
  description: string;
  children?: ComponentChildren;
}): JSX.Element {
  const { width, height, cells } = state;
  const last = state.last ? parseMove(state.last, state) : undefined;
  const columns = Array.from({ length: width + 1 }, (_, column) => `M${column} 0v${height}`);
  const rows = Array.from({ length: height + 1 }, (_, row) => `M0 ${row}h${width}`);
  return (
    <svg
      class="board"
      viewBox={`${-MARGIN} -0.45 ${width + MARGIN + 0.45} ${height + MARGIN + 0.45}`}
      role="img"
      aria-label={description}
    >
      <rect class="board-ground" width={width} height={height} />
      <path class="board-grid" d={[...columns, ...rows].join("")} />
      <Borders state={state} />
      {Math.max(width, height) <= LARGEST_LETTERED && <Coordinates width={width} height={height} />}
      {cells.map((marks, row) =>
        [...marks].map((mark, column) => <Content key={column} state={state} mark={mark} column={column} row={row} />),
      )}
      {last && <rect class="board-last" x={last.column} y={last.row} width={1} height={1} rx={0.18} />}
      {children}
    </svg>
  );
}
