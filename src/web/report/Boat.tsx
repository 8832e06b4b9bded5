// The verdict as a picture: a boat that heels towards the favoured side, its mast the needle of a gauge.
import type { JSX } from "preact";
import type { Report } from "../api/types";
import { outcomeColour } from "../palette";
import { leadOf } from "./lead";

const FULL_HEEL = 34;
const GAUGE_RADIUS = 112;
const TICKS = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];

/** Steep near level, so that an edge of a few points can be seen. */
const heelOf = (lead: number): number => FULL_HEEL * Math.tanh(2.5 * lead);

function arc(degrees: number): string {
  const x = GAUGE_RADIUS * Math.sin((degrees * Math.PI) / 180);
  const y = -GAUGE_RADIUS * Math.cos((degrees * Math.PI) / 180);
  return `M${-x} ${y}A${GAUGE_RADIUS} ${GAUGE_RADIUS} 0 0 1 ${x} ${y}`;
}

const wave = (x: number, y: number): string => `M${x} ${y}q15-7 30 0${"t30 0".repeat(10)}V44H${x}z`;

const VIEW_BOX = "-130 -126 260 168";

/** The boat is a drawing of its own between two others, so that the browser can turn it without painting again. */
export function Boat({ report, sides }: { report: Report; sides: string[] }): JSX.Element {
  const [left, right] = sides.length === 2 ? sides : [report.verdict.favours];
  const sail = (side: string | null | undefined): string => outcomeColour(side ?? "", sides);
  return (
    <div class="boat" aria-hidden="true">
      <svg viewBox={VIEW_BOX}>
        <path class="boat-gauge" d={arc(FULL_HEEL)} />
        {TICKS.map((tick) => (
          <path key={tick} class="boat-gauge" d={`M0 ${-GAUGE_RADIUS}v-5`} transform={`rotate(${tick * FULL_HEEL})`} />
        ))}
        <path class="boat-fair" d={arc(heelOf(report.tolerance))} />
        <path class="boat-sea" d={wave(-165, 2)} />
      </svg>
      <svg viewBox={VIEW_BOX} class="boat-body" style={{ rotate: `${-heelOf(leadOf(report, sides) ?? 0)}deg` }}>
        <path d="M-4-92Q-22-52-46-22H-4z" fill={sail(left ?? sides[0])} />
        <path d="M4-92Q22-52 46-22H4z" fill={sail(right)} />
        <path
          class="boat-hull"
          d="M-1.2-14v-88L0-110l1.2 8v88zM-58-15H58Q50 12 24 14H6L3 34H-3L-6 14H-24Q-50 12-58-15z"
        />
      </svg>
      <svg viewBox={VIEW_BOX}>
        <path class="boat-sea" d={wave(-150, 8)} />
      </svg>
      <span>{left}</span>
      <span>{right}</span>
    </div>
  );
}
