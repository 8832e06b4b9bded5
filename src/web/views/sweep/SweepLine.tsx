import { dot, line, type PlotOptions, pointerX, rectY, ruleX, ruleY, text, tip } from "@observablehq/plot";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { AnsweredRow } from "../../api/types";
import { Chart } from "../../components/Chart";
import { figure, label } from "../../format";
import { isFair, verdictText } from "../../report/badges";
import { parseAddress } from "../../state/address";
import { go } from "../../state/navigation";
import { valueText } from "../../state/values";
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
  return values.every((value) => typeof value === "number") ? values : values.map((value) => valueText(value));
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

function lineChart(name: string, rows: AnsweredRow[], metric: Metric): PlotOptions {
  const x = placesOf(name, rows);
  const y = rows.map(metric.value);
  const numeric = typeof x[0] === "number";
  const title = rows.map((row, index) => {
    const value = y[index] === undefined ? "" : metric.format(y[index]);
    return `${label(name)} ${x[index]}: ${value}\n${verdictText(row.verdict)}. Click to open.`;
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
      label: label(name),
      labelAnchor: "center",
      labelArrow: "none",
      tickSize: 0,
      tickPadding: 8,
    },
    y: {
      label: null,
      grid: true,
      nice: true,
      insetBottom: metric.poles ? 18 : 0,
      ticks: 6,
      tickSize: 0,
      tickFormat: metric.formatTick,
    },
    color: { type: "identity" },
    marks: [
      bandMarks(metric),
      ruleX(rows, {
        x,
        y1: (row) => metric.interval(row)?.[0],
        y2: (row) => metric.interval(row)?.[1],
        strokeWidth: 1.5,
      }),
      numeric ? line(rows, { x, y, stroke: metric.colour, strokeWidth: 2.5 }) : null,
      dot(rows, { x, y, r: rows.length > 60 ? 1.5 : 5, stroke: metric.colour, strokeWidth: 2, fill }),
      tip(rows, pointerX({ x, y, title, lineHeight: 1.3, stroke: "var(--line-strong)" })),
    ],
  };
}

export function SweepLine({ name, rows, metric, linkTo }: Props): JSX.Element {
  const options = useMemo(() => lineChart(name, rows, metric), [name, rows, metric]);
  const onPick = (index: number): void => {
    if (rows[index]) go(parseAddress(linkTo(rows[index])));
  };
  const description = `${metric.title}, by ${label(name)}. The table below has each figure.`;
  return <Chart description={description} options={options} picks={{ places: placesOf(name, rows), onPick }} />;
}
