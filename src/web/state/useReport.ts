// The report on the chosen rules. Where it is slow to come, a small simulation stands in, so that the odds still follow
// a slider; and then the figures of the games played so far.
import type { Report, Request } from "../api/types";
import { useReply } from "../api/useReply";
import { playerOf } from "../players";
import { reportFields, strategiesOf } from "./request";
import { useLasting } from "./useLasting";
import { type Study, useStudy } from "./useStudy";
import { useWorkbench } from "./workbench";

const SLOW_MS = 250;
const SKETCH = { method: "simulation", games: 1000, explain: undefined };

export function useReport(fields: Request = {}): Study<Report> {
  const { address, game } = useWorkbench();
  const study = useStudy<Report>("solve", { ...reportFields(address), by: address.get("by"), ...fields });
  const canSketch = !Object.values(strategiesOf(address, game)).some((name) => playerOf(name)?.needs);
  const sketches = useLasting(study.pending, SLOW_MS) && canSketch && study.request;
  const sketch = useReply<Report>(sketches ? "v1/solve" : undefined, { ...study.request, ...SKETCH });
  if (study.pending && study.preview?.verdict)
    return { ...study, value: study.preview as Report, answered: study.request, problem: undefined, sketched: true };
  if (!sketch.value || sketch.problem) return study;
  return { ...study, value: sketch.value, answered: sketch.answered, problem: undefined, sketched: true };
}
