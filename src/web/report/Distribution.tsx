import { line, type PlotOptions, rectY, ruleY } from "@observablehq/plot";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Measure } from "../api/types";
import { Card } from "../components/Card";
import { Chart } from "../components/Chart";
import { type Fact, Facts } from "../components/Facts";
import { figure, label, percent, range, roundPercent } from "../format";
import { fineFigure } from "./aim";
import { type Bin, binned } from "./bins";

interface Props {
  name: string;
  measure: Measure;
  pinned?: Measure;
}

const FEW_BINS = 9;

function histogram(measure: Measure, pinned: Measure | undefined): PlotOptions {
  const [bins = [], pinnedBins = []] = binned(pinned ? [measure, pinned] : [measure]);
  const gap = ({ from, to }: Bin): number => 0.08 * (to - from + 1);
  const outline = pinnedBins.flatMap(({ from, to, probability }) => [
    [from - 0.5, probability],
    [to + 0.5, probability],
  ]);
  const ticks = bins.length <= FEW_BINS ? bins.map(({ from }) => from) : 5;
  return {
    height: 150,
    marginTop: 10,
    marginRight: 8,
    marginBottom: 22,
    marginLeft: 40,
    x: { label: null, ticks, tickSize: 0, tickPadding: 8, tickFormat: figure },
    y: { label: null, ticks: 3, tickSize: 0, tickFormat: roundPercent, grid: true },
    marks: [
      rectY(bins, {
        x1: (bin: Bin) => bin.from - 0.5 + gap(bin),
        x2: (bin: Bin) => bin.to + 0.5 - gap(bin),
        y: "probability",
        fill: "var(--histogram)",
        title: ({ from, to, probability }: Bin) =>
          `${from === to ? figure(from) : range([from, to], figure)}: ${percent(probability)}`,
      }),
      pinned && line(outline, { stroke: "var(--ink)", strokeWidth: 1.25, strokeDasharray: "3 2" }),
      ruleY([0], { stroke: "var(--line-strong)" }),
    ],
  };
}

function factsOf({ mean, interval, median, p90 }: Measure, pinned: Measure | undefined): Fact[] {
  const margin = interval ? ` ± ${figure(Math.max(0.01, (interval[1] - interval[0]) / 2))}` : "";
  const facts: Fact[] = [["Mean", mean === null ? "unknown" : fineFigure(mean) + margin]];
  if (pinned && pinned.mean !== null) facts.push(["Pinned mean", fineFigure(pinned.mean)]);
  if (median !== null) facts.push(["Median", figure(median)]);
  if (p90 !== null) facts.push(["9 in 10", `≤ ${figure(p90)}`]);
  return facts;
}

function caveatOf({ share = 1, tail = 0 }: Measure): string {
  const caveats = [
    share < 1 && `in ${percent(share)} of games`,
    tail > 0.001 && `${percent(tail)} lie beyond the chart`,
  ];
  return caveats.filter(Boolean).join("; ");
}

export function Distribution({ name, measure, pinned }: Props): JSX.Element {
  const options = useMemo(() => histogram(measure, pinned), [measure, pinned]);
  const [only, ...others] = measure.distribution ?? [];
  if (only && others.length === 0 && caveatOf(measure) === "" && !measure.tail && !pinned)
    return (
      <Card title={label(name)}>
        <Facts facts={[[measure.interval ? "In every game played" : "Always", figure(only.value)]]} />
      </Card>
    );
  return (
    <Card title={label(name)} note={caveatOf(measure)}>
      <Facts facts={factsOf(measure, pinned)} />
      {measure.distribution && <Chart description={`The distribution of ${name}`} options={options} />}
    </Card>
  );
}
