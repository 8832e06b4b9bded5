import { useState } from "preact/hooks";
import { problemOf } from "./client";
import type { Problem } from "./types";

export interface Action {
  run(): Promise<void>;
  pending: boolean;
  problem?: Problem;
}

/** A call that a button starts. A second press while it runs does nothing. */
export function useAction(work: () => Promise<void>): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ pending: false });
  async function run(): Promise<void> {
    if (state.pending) return;
    setState({ pending: true });
    try {
      await work();
      setState({ pending: false });
    } catch (error) {
      setState({ pending: false, problem: problemOf(error) });
    }
  }
  return { ...state, run };
}
