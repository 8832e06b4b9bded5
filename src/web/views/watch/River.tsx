// A race down a river: the boat's bank on the left, the sea on the right, and a lane for each fish.
import type { JSX } from "preact";
import { useWidth } from "../../components/useWidth";
import { type Paint, paintsFor } from "../../palette";

interface FishState {
  colour: string;
  strip: number;
  status: "swimming" | "caught" | "safe";
}

export interface RiverState {
  length: number;
  boat: number;
  fish: FishState[];
}

/** In pixels. The drawing is laid out for its real width, so that its text stays legible on a phone. */
const SHORE = 58;
const HEADING = 24;
const LANE = 48;
const NARROWEST_NUMBERED = 19;

const LONGEST_NAME = 8;

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

function Fish({ fish, paint, x, y }: { fish: FishState; paint?: Paint; x: number; y: number }): JSX.Element {
  return (
    <g class="piece fish" style={{ translate: `${x}px ${y}px` }}>
      <path d="M17 0C10-12-6-11-11-2L-19-8V8L-11 2C-6 11 10 12 17 0z" fill={paint?.fill} />
      <circle cx={9} cy={-2} r={1.7} fill={paint?.ink} />
      {fish.status === "caught" && (
        <path class="net" d="M-14-11l22 22M-4-12l18 18M-18-3L-3 12M14-11L-8 11M4-12L-14 6M18-3L3 12" />
      )}
      <text y={22}>{shortened(fish.colour)}</text>
    </g>
  );
}

function describe({ boat, fish }: RiverState): string {
  const whereabouts = ({ colour, strip, status }: FishState): string =>
    `${colour} is ${status === "swimming" ? `on strip ${strip}` : status}`;
  return `The boat is at ${boat}; ${fish.map(whereabouts).join(", ")}.`;
}

function Drawing({ state, width }: { state: RiverState; width: number }): JSX.Element {
  const { length, boat, fish } = state;
  const strip = (width - 2 * SHORE) / length;
  const depth = Math.max(fish.length, 3) * LANE + 12;
  const firstLane = HEADING + (depth - (fish.length - 1) * LANE) / 2 - 6;
  const xOf = (place: number): number =>
    place < 1 ? SHORE / 2 : place > length ? width - SHORE / 2 : SHORE + (place - 0.5) * strip;
  const placeOf = ({ status, strip }: FishState): number => ({ caught: 0, swimming: strip, safe: length + 1 })[status];
  const every = Math.ceil((NARROWEST_NUMBERED * Math.max(1, Math.log10(length) - 0.5)) / strip);
  const numbered = Array.from({ length: Math.floor(length / every) }, (_, index) => (index + 1) * every);
  const headings = [[0, "caught"], ...numbered.map((place) => [place, place] as const), [length + 1, "sea"]] as const;
  const paints = paintsFor(fish.map(({ colour }) => colour));
  return (
    <svg class="river" width={width} height={HEADING + depth} role="img" aria-label={describe(state)}>
      {headings.map(([place, text]) => (
        <text key={place} x={xOf(place)} y={HEADING - 9}>
          {text}
        </text>
      ))}
      <g transform={`translate(0 ${HEADING})`}>
        <rect class="river-bank" width={2 * SHORE} height={depth} rx={10} />
        <rect class="river-sea" x={width - 2 * SHORE} width={2 * SHORE} height={depth} rx={10} />
        <rect class="river-water" x={SHORE} width={length * strip} height={depth} />
        {numbered
          .filter((_, index) => index % 2)
          .map((place) => (
            <rect
              key={place}
              class="river-strip"
              x={SHORE + (place - every) * strip}
              width={every * strip}
              height={depth}
            />
          ))}
      </g>
      <g class="piece" style={{ translate: `${boat === 0 ? SHORE : xOf(boat)}px ${HEADING + depth / 2}px` }}>
        <path class="river-net" d={`M0 ${-depth / 2}v${depth}`} />
        <path class="river-boat" d="M-20 6H20L13 17H-13zM1 3V-24Q12-10 17 3zM-3 3V-16L-14 3z" />
      </g>
      {fish.map((one, index) => (
        <Fish key={index} fish={one} paint={paints[index]} x={xOf(placeOf(one))} y={firstLane + index * LANE} />
      ))}
    </svg>
  );
}

export function River({ state }: { state: RiverState }): JSX.Element {
  const [container, width] = useWidth();
  return <div ref={container}>{width > 2 * SHORE && <Drawing state={state} width={width} />}</div>;
}
