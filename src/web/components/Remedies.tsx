import type { JSX } from "preact";
import { STOPPED } from "../api/longWork";
import type { Problem } from "../api/types";
import type { Answer } from "../api/useAnswer";
import { entriesIn } from "../state/address";
import { strongestSampler } from "../state/skill";
import { useWorkbench } from "../state/workbench";
import { strategyWords } from "../words";

interface Props {
  answer: Pick<Answer<unknown>, "request" | "reload">;
  problem: Problem;
}

/** The ways past a refusal, as buttons. */
export function Remedies({ answer, problem }: Props): JSX.Element {
  const { address, game, go, link } = useWorkbench();
  const wasStopped = problem.code === STOPPED.code;
  const perfect = entriesIn(address, "strategy").filter(([, name]) => name.startsWith("best"));
  const sampler = (problem.status === 422 || wasStopped) && perfect.length > 0 && strongestSampler(game);
  return (
    <>
      {wasStopped && (
        <button type="button" onClick={answer.reload}>
          Start again
        </button>
      )}
      {problem.remedies?.includes("simulate") && answer.request?.method === "exact" && (
        <button type="button" onClick={() => go({ method: undefined })}>
          Simulate instead
        </button>
      )}
      {sampler && (
        <button
          type="button"
          onClick={() => go(Object.fromEntries(perfect.map(([side]) => [`strategy.${side}`, sampler])))}
        >
          Use {strategyWords(sampler)} instead
        </button>
      )}
      {problem.code === "faulty-script" && address.get("view") !== "script" && (
        <a class="button" href={link({ view: "script" })}>
          Open the script
        </a>
      )}
      {problem.field?.startsWith("tables.") && address.get("view") !== "tables" && (
        <a class="button" href={link({ view: "tables", table: problem.field.split(".")[1] })}>
          Open the table
        </a>
      )}
    </>
  );
}
