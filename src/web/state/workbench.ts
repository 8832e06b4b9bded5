// What the rules panel and the view beside it share.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Game, Problem, Request, Rules } from "../api/types";
import type { Address, Edits } from "./address";

/** What the view's latest reply has to tell the form. */
export interface Feedback {
  problem?: Problem;
  /** Every rule's value, the derived ones included. */
  resolved?: Rules;
  /** The rules that the view sets by itself. */
  varied?: string[];
}

export interface Workbench {
  address: Address;
  /** Changes the address in place, with no new step in the history. */
  edit(edits: Edits): void;
  /** A link to this address after some edits. */
  link(edits: Edits): string;
  games: Game[];
  game: Game;
  /** Undefined until the game is described, and while `gameProblem` says why it cannot be. */
  request?: Request;
  gameProblem?: Problem;
  feedback: Feedback;
  setFeedback(feedback: Feedback): void;
}

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export function useWorkbench(): Workbench {
  const workbench = useContext(WorkbenchContext);
  if (!workbench) throw new Error("This component needs a WorkbenchContext.");
  return workbench;
}
