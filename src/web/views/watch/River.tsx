// A race down a river: the boat's bank on the left, the sea on the right, and a lane for each fish.
import type { JSX } from "preact";
import { type Paint, paintsFor } from "../../palette";

export interface RiverState {
  length: number;
  boat: number;
  roll?: string | null;
  fish: { colour: string; strip: number; status: "swimming" | "caught" | "safe" }[];
}

const WIDTH = 640;
const BANK = 56;
const SEA = 72;
const TOP = 26;
const MOST_NUMBERED_STRIPS = 24;
const LONGEST_NAME = 9;

const shortened = (name: string): string =>
  [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;

function Fish({
  fish,
  paint,
  x,
  y,
}: {
  fish: RiverState["fish"][number];
  paint?: Paint;
  x: number;
  y: number;
}): JSX.Element {
  return (
    <g class={`piece fish ${fish.status === "caught" ? "caught" : ""}`} style={{ translate: `${x}px ${y}px` }}>
      <path d="M17 0C10-12-6-11-11-2L-19-8V8L-11 2C-6 11 10 12 17 0z" fill={paint?.fill} />
      <circle cx={9} cy={-2} r={1.7} fill={paint?.ink} />
      {fish.status === "caught" && (
        <path class="net" d="M-14-11l22 22M-4-12l18 18M-18-3L-3 12M14-11L-8 11M4-12L-14 6M18-3L3 12" />
      )}
      <text y={23}>{shortened(fish.colour)}</text>
    </g>
  );
}

function describe({ boat, fish }: RiverState): string {
  const places = fish.map(
    ({ colour, strip, status }) => `${colour} is ${status === "swimming" ? `on strip ${strip}` : status}`,
  );
  return `The boat is at ${boat}; ${places.join(", ")}.`;
}

export function River({ state }: { state: RiverState }): JSX.Element {
  const { length, boat, fish } = state;
  const strip = (WIDTH - BANK - SEA) / length;
  const lane = fish.length > 6 ? 40 : 52;
  const height = Math.max(fish.length * lane + 12, 140);
  const laneTop = TOP + (height - fish.length * lane) / 2;
  const xOf = (place: number): number =>
    place < 1 ? BANK / 2 : place > length ? WIDTH - SEA / 2 : BANK + (place - 0.5) * strip;
  const every = Math.ceil(length / MOST_NUMBERED_STRIPS);
  const numbered = Array.from({ length: Math.floor(length / every) }, (_, index) => (index + 1) * every);
  const paints = paintsFor(fish.map(({ colour }) => colour));
  return (
    <svg class="river" viewBox={`0 0 ${WIDTH} ${TOP + height}`} role="img" aria-label={describe(state)}>
      <rect class="river-water" y={TOP} width={WIDTH} height={height} rx={10} />
      {numbered.map((place, index) => (
        <g key={place}>
          {index % 2 === 0 && (
            <rect
              class="river-strip"
              x={BANK + (place - every) * strip}
              y={TOP}
              width={every * strip}
              height={height}
            />
          )}
          <text x={xOf(place)} y={TOP - 9}>
            {place}
          </text>
        </g>
      ))}
      <path
        class="river-sea"
        d={`M${WIDTH - SEA} ${TOP}h${SEA - 10}q10 0 10 10v${height - 20}q0 10-10 10h${10 - SEA}z`}
      />
      <text x={WIDTH - SEA / 2} y={TOP - 9}>
        sea
      </text>
      {fish.map((one, index) => {
        const place = one.status === "safe" ? length + 1 : one.status === "caught" ? 0 : one.strip;
        return <Fish key={index} fish={one} paint={paints[index]} x={xOf(place)} y={laneTop + (index + 0.38) * lane} />;
      })}
      <g class="piece" style={{ translate: `${xOf(boat)}px ${TOP + height / 2}px` }}>
        <path class="river-net" d={`M0 ${-height / 2}v${height}`} />
        <path class="river-boat" d="M-24 4H24L16 17H-16zM1 1V-30Q14-14 20 1zM-3 1V-20L-16 1z" />
      </g>
    </svg>
  );
}
