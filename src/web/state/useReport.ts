// The report on the chosen rules. Where it is slow to come, a small simulation stands in, so that the odds still follow
// a slider.
import type { Report } from "../api/types";
import { useReply } from "../api/useReply";
import { entriesIn } from "./address";
import { reportFields } from "./request";
import { useLasting } from "./useLasting";
import { type Study, useStudy } from "./useStudy";
import { useWorkbench } from "./workbench";

const SLOW_MS = 250;
const SKETCH = { method: "simulation", games: 1000 };

/** These need a solve or a search before they can play, so no simulation of them is quick. */
const THINKS = /^(best|worst|mcts)/;

export function useReport(): Study<Report> {
  const { address } = useWorkbench();
  const study = useStudy<Report>("solve", reportFields(address));
  const canSketch = !entriesIn(address, "strategy").some(([, name]) => THINKS.test(name));
  const sketches = useLasting(study.pending, SLOW_MS) && canSketch && study.request;
  const sketch = useReply<Report>(sketches ? "v1/solve" : undefined, { ...study.request, ...SKETCH });
  if (!sketch.value || sketch.problem) return study;
  return { ...study, value: sketch.value, answered: sketch.answered, problem: undefined, sketched: true };
}
