import { dot, line, type PlotOptions, ruleX } from "@observablehq/plot";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Chances, Replay } from "../../api/types";
import { Chart } from "../../components/Chart";
import { figure, percent, roundPercent } from "../../format";
import { seriesColour } from "../../palette";
import { lookUp } from "../../state/values";

interface Props {
  replay: Replay;
  step: number;
  onStep(step: number): void;
}

/** The lines differ in their dashes as well as their colours. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "4 4", "12 4", "1 5", "7 3 1 3 1 3"];

function chancesChart(history: (Chances | undefined)[], sides: string[], step: number): PlotOptions {
  const lines = sides.flatMap((side, index) => {
    const places = history.map((chances, x) => [x, lookUp(chances, side)]);
    const stroke = seriesColour(index);
    return [
      line(places, { stroke, strokeWidth: 2, strokeDasharray: DASHES[index], strokeLinecap: "butt" }),
      dot(places.slice(step, step + 1), { fill: stroke, stroke: "var(--surface)", r: 5 }),
    ];
  });
  return {
    height: 190,
    marginTop: 10,
    marginRight: 12,
    marginBottom: 24,
    marginLeft: 42,
    x: { label: null, ticks: Math.min(5, history.length - 1), tickSize: 0, tickPadding: 8, tickFormat: figure },
    y: { label: null, domain: [0, 1], ticks: [0, 0.5, 1], tickSize: 0, tickFormat: roundPercent, grid: true },
    marks: [ruleX([step], { stroke: "var(--line-strong)" }), ...lines],
  };
}

export function ChancesChart({ replay, step, onStep }: Props): JSX.Element {
  const history = useMemo(() => [replay.start_chances, ...replay.moves.map(({ chances }) => chances)], [replay]);
  const sides = Object.keys(replay.start_chances ?? {});
  const options = useMemo(() => chancesChart(history, sides, step), [history, step]);
  const turning = replay.turning_point;
  return (
    <div class="stack">
      <ul class="key">
        {sides.map((side, index) => (
          <li key={side}>
            <svg class="dash" viewBox="0 0 24 4" aria-hidden="true">
              <path d="M0 2h24" stroke={seriesColour(index)} stroke-dasharray={DASHES[index]} />
            </svg>
            {side} <strong>{percent(lookUp(history[step], side) ?? 0)}</strong>
          </li>
        ))}
      </ul>
      <Chart
        description="Each side's chance to win after every move"
        options={options}
        picks={{ places: [...history.keys()], onPick: onStep }}
      />
      {turning && (
        <p class="muted">
          The biggest swing:{" "}
          <button
            type="button"
            class="quiet"
            onClick={() => onStep(replay.moves.findLastIndex(({ turn }) => turn === turning.turn) + 1)}
          >
            turn {turning.turn}
          </button>{" "}
          takes {turning.side} from {percent(turning.from)} to {percent(turning.to)}.
        </p>
      )}
      {turning === null && (
        <p class="muted">
          {replay.chances_method === "estimated"
            ? "No swing stands clear of the estimates’ noise."
            : "No move changes the chances."}
        </p>
      )}
      {replay.chances_assume && (
        <p class="muted">
          Here {replay.chances_assume} play stands in for search, which is too slow to estimate chances with.
        </p>
      )}
    </div>
  );
}
