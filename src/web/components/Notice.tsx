import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { connection, mayPass } from "../api/client";
import type { Problem } from "../api/types";
import { WorkbenchContext } from "../state/workbench";
import { problemDetail, problemTitle } from "../words";
import { Icon } from "./Icon";

interface Props {
  title: string;
  tone?: "bad" | "unsure";
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ title, tone = "unsure", actions, children }: Props): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name="warning" />
      <div class="notice-text">
        <strong>{title}</strong>
        {children}
      </div>
      <div class="actions">{actions}</div>
    </div>
  );
}

interface ProblemProps {
  problem: Problem;
  /** By default, every request that has failed is sent again. */
  onRetry?: () => void;
  children?: ComponentChildren;
}

const retryAll = (): boolean => connection.dispatchEvent(new Event("retry"));

/** A refusal or a failure. Where the fault is not in the request, it offers a retry. */
export function ProblemNotice({ problem, onRetry = retryAll, children }: ProblemProps): JSX.Element {
  const game = useContext(WorkbenchContext)?.game;
  const tone = problem.status === 422 || problem.code === "cancelled" ? "unsure" : "bad";
  const retry = mayPass(problem) && (
    <button type="button" class="primary" onClick={onRetry}>
      Try again
    </button>
  );
  return (
    <Notice title={problemTitle(problem)} tone={tone} actions={[retry, children]}>
      <p>{problemDetail(problem, game)}</p>
      {problem.state && (
        <p>
          The state before that turn: <code>{problem.state}</code>
        </p>
      )}
    </Notice>
  );
}
