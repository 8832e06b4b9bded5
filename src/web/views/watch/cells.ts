// Places on a board. Column 0 is file a, and row 0 is the top one, as they are drawn.
import type { BoardMap } from "../../api/types";

export interface Cell {
  column: number;
  row: number;
}

export interface Move extends Cell {
  colour: string;
}

export interface Size {
  width: number;
  height: number;
}

const LETTERS = 26;
const LETTER_A = "a".charCodeAt(0);

/** File "aa" follows "z". */
export function fileName(column: number): string {
  const before = column < LETTERS ? "" : fileName(Math.floor(column / LETTERS) - 1);
  return before + String.fromCharCode(LETTER_A + (column % LETTERS));
}

/** Reads "e4" or "e4 red". */
export function parseMove(move: string, { height }: Size): Move | undefined {
  const [, file, rank, colour = ""] = /^([a-z]+)(\d+) ?(.*)$/s.exec(move) ?? [];
  if (!file) return undefined;
  const column = [...file].reduce((sum, letter) => sum * LETTERS + letter.charCodeAt(0) - LETTER_A + 1, 0) - 1;
  return { column, row: height - Number(rank), colour };
}

interface MapLook {
  name: string;
  image(cell: Cell, size: Size): Cell;
  /** The ends of the mirror line as shares of the width and height: x1, y1, x2, y2. A half turn's is a point. */
  axis: [number, number, number, number];
}

export const BOARD_MAPS: Record<BoardMap, MapLook> = {
  half_turn: {
    name: "a half turn about the centre",
    image: ({ column, row }, { width, height }) => ({ column: width - 1 - column, row: height - 1 - row }),
    axis: [0.5, 0.5, 0.5, 0.5],
  },
  mirror_left_right: {
    name: "a reflection from left to right",
    image: ({ column, row }, { width }) => ({ column: width - 1 - column, row }),
    axis: [0.5, 0, 0.5, 1],
  },
  mirror_top_bottom: {
    name: "a reflection from top to bottom",
    image: ({ column, row }, { height }) => ({ column, row: height - 1 - row }),
    axis: [0, 0.5, 1, 0.5],
  },
  diagonal: {
    name: "a reflection in the diagonal through a1",
    image: ({ column, row }, { width, height }) => ({ column: height - 1 - row, row: width - 1 - column }),
    axis: [0, 1, 1, 0],
  },
  antidiagonal: {
    name: "a reflection in the other diagonal",
    image: ({ column, row }) => ({ column: row, row: column }),
    axis: [0, 0, 1, 1],
  },
};
