// The report on the chosen rules. Where it is slow to come, a small simulation stands in, so that the odds still follow
// a slider.
import { useEffect, useState } from "preact/hooks";
import type { Report } from "../api/types";
import { useReply } from "../api/useReply";
import { entriesIn } from "./address";
import { reportFields } from "./request";
import { type Study, useStudy } from "./useStudy";
import { useWorkbench } from "./workbench";

const SLOW_MS = 250;
const SKETCH = { method: "simulation", games: 1000 };

/** These need a solve or a search before they can play, so no simulation of them is quick. */
const THINKS = /^(best|worst|mcts)/;

function useSlowness(pending: boolean): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    if (!pending) return setSlow(false);
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, [pending]);
  return slow && pending;
}

export function useReport(): Study<Report> {
  const { address } = useWorkbench();
  const study = useStudy<Report>("solve", reportFields(address));
  const canSketch = !entriesIn(address, "strategy").some(([, name]) => THINKS.test(name));
  const sketches = useSlowness(study.pending) && canSketch && study.request;
  const sketch = useReply<Report>(sketches ? "v1/solve" : undefined, { ...study.request, ...SKETCH });
  if (!sketch.value || sketch.problem) return study;
  return { ...study, value: sketch.value, answered: sketch.answered, problem: undefined, sketched: true };
}
