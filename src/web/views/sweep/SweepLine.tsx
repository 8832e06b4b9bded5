import { dot, line, type PlotOptions, pointerX, rectY, ruleX, ruleY, text, tip } from "@observablehq/plot";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { AnsweredRow } from "../../api/types";
import { Chart } from "../../components/Chart";
import { Icon } from "../../components/Icon";
import { figure } from "../../format";
import { isFair, verdictText } from "../../report/badges";
import { changeText } from "../../report/spoken";
import { parseAddress } from "../../state/address";
import { go } from "../../state/navigation";
import { useWorkbench } from "../../state/workbench";
import { pathLabel } from "../../words";
import { presentNumber } from "./axes";
import type { Metric } from "./metrics";

interface Props {
  name: string;
  rows: AnsweredRow[];
  metric: Metric;
  linkTo(row: AnsweredRow): string;
}

const FEW_ROWS = 14;

function placesOf(name: string, rows: AnsweredRow[]): (number | string)[] {
  const values = rows.map((row) => row.changes[name]);
  return values.every((value) => typeof value === "number") ? values : values.map((value) => changeText(name, value));
}

function bandMarks({ band, poles }: Metric): PlotOptions["marks"] {
  if (!band) return [];
  const caption = { fill: "var(--muted)", dx: 6 };
  return [
    rectY([band], { y1: "0", y2: "1", fill: "var(--good)", fillOpacity: 0.16 }),
    ruleY(band, { stroke: "var(--good)", strokeDasharray: "4 3" }),
    text([band], {
      y: ([low, high]) => (low + high) / 2,
      text: () => "fair",
      frameAnchor: "right",
      textAnchor: "start",
      dx: 6,
      fill: "var(--good)",
      fontWeight: 600,
    }),
    poles && text([`↑ ${poles[0]} ahead`], { ...caption, frameAnchor: "top-left", dy: -20 }),
    poles && text([`↓ ${poles[1]} ahead`], { ...caption, frameAnchor: "bottom-left", dy: -2 }),
  ];
}

/** A forced win is as unfair as a game can be, whatever the lead under this play. So it stands at the chart's edge. */
function forcedWinMarks(rows: AnsweredRow[], x: unknown[], { band, poles }: Metric): PlotOptions["marks"] {
  if (!band) return [];
  const edgeOf = (winner: string): string => (winner === poles?.[1] ? "bottom" : "top");
  return (["top", "bottom"] as const).map((frameAnchor) => {
    const places = x.filter((_, index) => {
      const winner = rows[index]?.verdict.warning?.forced_win;
      return winner !== undefined && edgeOf(winner) === frameAnchor;
    });
    const dy = frameAnchor === "top" ? 6 : -26;
    const look = { r: 6, stroke: "var(--bad)", strokeWidth: 2.5, symbol: "times", ariaDescription: "forced wins" };
    return dot(places, { x: places, frameAnchor, dy, ...look });
  });
}

function lineChart(name: string, rows: AnsweredRow[], metric: Metric, present: number): PlotOptions {
  const x = placesOf(name, rows);
  const isForced = (row: AnsweredRow): boolean => metric.band !== undefined && row.verdict.warning !== undefined;
  const y = rows.map((row) => (isForced(row) ? undefined : metric.value(row)));
  const own = x.includes(present) ? [present] : [];
  const numeric = typeof x[0] === "number";
  const title = rows.map((row, index) => {
    const value = y[index] === undefined ? "" : metric.format(y[index]);
    return `${pathLabel(name)} ${x[index]}: ${value}\n${verdictText(row.verdict)}. Click to open.`;
  });
  const ticks = rows.length <= FEW_ROWS ? x : 8;
  const fill = (row: AnsweredRow): string => (isFair(row.verdict) ? "var(--good)" : "var(--surface)");
  return {
    height: 320,
    marginTop: 28,
    marginRight: 34,
    marginBottom: 44,
    marginLeft: 46,
    x: {
      ...(numeric ? { inset: 18, ticks, tickFormat: figure } : { type: "point", domain: x }),
      label: pathLabel(name),
      labelAnchor: "center",
      labelArrow: "none",
      tickSize: 0,
      tickPadding: 8,
    },
    y: {
      label: null,
      grid: true,
      nice: true,
      insetTop: rows.some(isForced) ? 40 : 0,
      insetBottom: metric.poles ? (rows.some(isForced) ? 60 : 18) : 0,
      ticks: 6,
      tickSize: 0,
      tickFormat: metric.formatTick,
    },
    color: { type: "identity" },
    marks: [
      bandMarks(metric),
      ruleX(own, { stroke: "var(--line-strong)", strokeDasharray: "2 3" }),
      forcedWinMarks(rows, x, metric),
      ruleX(rows, {
        x,
        y1: (row) => (isForced(row) ? undefined : metric.interval(row)?.[0]),
        y2: (row) => (isForced(row) ? undefined : metric.interval(row)?.[1]),
        strokeWidth: 1.5,
      }),
      numeric ? line(rows, { x, y, stroke: metric.colour, strokeWidth: 2.5 }) : null,
      dot(rows, { x, y, r: rows.length > 60 ? 1.5 : 5, stroke: metric.colour, strokeWidth: 2, fill }),
      tip(rows, pointerX({ x, y, title, lineHeight: 1.3, stroke: "var(--line-strong)" })),
    ],
  };
}

export function SweepLine({ name, rows, metric, linkTo }: Props): JSX.Element {
  const { address, game } = useWorkbench();
  const present = presentNumber(address, game, name);
  const options = useMemo(() => lineChart(name, rows, metric, present), [name, rows, metric, present]);
  const onPick = (index: number): void => {
    if (rows[index]) go(parseAddress(linkTo(rows[index])));
  };
  const description = `${metric.title}, by ${pathLabel(name)}. The table below has each figure.`;
  const places = placesOf(name, rows);
  return (
    <>
      <Chart description={description} options={options} picks={{ places, onPick }} />
      <ul class="key after-bars">
        {places.includes(present) && <li>The dotted line marks your rules: {figure(present)}</li>}
        {metric.band && rows.some(({ verdict }) => verdict.warning) && (
          <li class="bad">
            <Icon name="cross" /> a forced win under best play
          </li>
        )}
      </ul>
    </>
  );
}
