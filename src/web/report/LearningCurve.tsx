import { dot, line, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Learning } from "../api/types";
import { Card } from "../components/Card";
import { Chart } from "../components/Chart";
import { figure, roundPercent } from "../format";
import { useWorkbench } from "../state/workbench";

function curveOptions({ curve, games }: Learning, isChance: boolean): PlotOptions {
  const channels = { x: "games", y: "against_random" };
  const format = isChance ? roundPercent : figure;
  // The axes are those of the whole training, so that the curve fills in as it goes.
  const lastGame = Math.max(games, curve.at(-1)?.games ?? 0);
  return {
    height: 170,
    marginTop: 10,
    marginBottom: 38,
    marginLeft: 46,
    x: {
      domain: [0, lastGame],
      label: "Games of training",
      labelArrow: "none",
      ticks: 5,
      tickSize: 0,
      tickFormat: figure,
    },
    y: {
      domain: isChance ? [0, 1] : undefined,
      label: null,
      ticks: 4,
      tickSize: 0,
      tickFormat: format,
      grid: true,
      nice: true,
    },
    marks: [
      line(curve, { ...channels, stroke: "var(--accent)", strokeWidth: 2 }),
      dot(curve, { ...channels, fill: "var(--accent)", r: 2.5 }),
    ],
  };
}

export function LearningCurve({ learning, isTraining }: { learning: Learning; isTraining?: boolean }): JSX.Element {
  const { address } = useWorkbench();
  const aim = address.get("maximise") ?? address.get("minimise");
  const options = useMemo(() => curveOptions(learning, !aim), [learning, aim]);
  const shown = aim ? `its mean ${aim.replaceAll("_", " ")}` : "how often it beats random play";
  return (
    <Card
      title={isTraining ? "Learning to play" : "How it learned"}
      note={`${shown}, over ${figure(learning.curve.at(-1)?.games ?? 0)} games against itself`}
    >
      <Chart description={`The learning curve: ${shown}`} options={options} />
    </Card>
  );
}
