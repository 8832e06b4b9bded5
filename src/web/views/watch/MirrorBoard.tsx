// Example moves on a board, each joined to the answer that a mirror strategy gives.
import type { JSX } from "preact";
import type { Mirror } from "../../api/types";
import { lookUp } from "../../state/values";
import { Board, type BoardState, Piece } from "./Board";
import { BOARD_MAPS, type Cell, type Move, parseMove } from "./cells";

/** Empty cells, well apart, to stand for any move. Each differs from its image and from the others' images. */
function examplePlaces(start: BoardState, mirror: Mirror): [Cell, Cell][] {
  const { width, height, cells } = start;
  const taken = new Set<string>();
  const claim = ({ column, row }: Cell): boolean => {
    const place = `${column} ${row}`;
    return cells[row]?.[column] === "." && !taken.has(place) && Boolean(taken.add(place));
  };
  const spots = [
    [0.2, 0.2],
    [0.2, 0.55],
    [0.55, 0.2],
  ] as const;
  const pairs = spots.map(([x, y]): [Cell, Cell] => {
    const move = { column: Math.floor(x * width), row: Math.floor(y * height) };
    return [move, BOARD_MAPS[mirror.board_map].image(move, start)];
  });
  return pairs.filter((pair) => pair.every(claim)).slice(0, 2);
}

/** The colours that no neighbour of the cell, be it a piece or a border, rules out. */
function coloursFor({ column, row }: Cell, { width, height, cells, colours, borders }: BoardState): string[] {
  const pieces = [
    cells[row]?.[column - 1],
    cells[row]?.[column + 1],
    cells[row - 1]?.[column],
    cells[row + 1]?.[column],
  ];
  const edges = [
    column === 0 && borders?.left,
    row === 0 && borders?.top,
    column === width - 1 && borders?.right,
    row === height - 1 && borders?.bottom,
  ];
  return colours.filter((colour, index) => !pieces.includes(String(index + 1)) && !edges.includes(colour));
}

/** Each pair has colours of its own, so that no example rules out another. */
function examples(start: BoardState, mirror: Mirror, opener: Move | undefined): [Move, Move][] {
  const used = opener ? [opener.colour] : [];
  const pairs: [Move, Move][] = [];
  for (const [place, image] of examplePlaces(start, mirror)) {
    const colour = coloursFor(place, start).find((each) => !used.includes(each));
    if (colour === undefined) continue;
    const reply = lookUp(mirror.colour_map, colour) ?? colour;
    used.push(colour, reply);
    pairs.push([
      { ...place, colour },
      { ...image, colour: reply },
    ]);
  }
  return pairs;
}

const centreOf = ({ column, row }: Cell): string => `${column + 0.5} ${row + 0.5}`;

export function MirrorBoard({ start, mirror }: { start: BoardState; mirror: Mirror }): JSX.Element {
  const { name, axis } = BOARD_MAPS[mirror.board_map];
  const [x1, y1, x2, y2] = axis.map((share, index) => share * (index % 2 ? start.height : start.width));
  const opener = parseMove(mirror.first_move ?? "", start);
  const pairs = examples(start, mirror, opener);
  return (
    <Board state={start} description={`Example moves, each joined to its answer by ${name}`}>
      <path class="board-link" d={pairs.map(([move, answer]) => `M${centreOf(move)}L${centreOf(answer)}`).join("")} />
      <path class={mirror.board_map === "half_turn" ? "board-pivot" : "board-axis"} d={`M${x1} ${y1}L${x2} ${y2}`} />
      {[opener ?? [], ...pairs].flat().map((move, index) => (
        <Piece key={index} state={start} {...move} />
      ))}
    </Board>
  );
}
