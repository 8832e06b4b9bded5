// What the rules panel and the view beside it share.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Game, Problem, Report, Request, Rules } from "../api/types";
import type { Address, Edits } from "./address";
import type { MyGame } from "./myGames";

/** What the view's latest reply has to tell the form. */
export interface Feedback {
  problem?: Problem;
  /** Every rule's value, the derived ones included. */
  resolved?: Rules;
  /** The rules and strategies that the view sets by itself. */
  varied?: string[];
  method?: Report["method"];
  /** A script's games may end with measures that its description lacks. */
  measures?: string[];
}

export interface Workbench {
  address: Address;
  /** Changes the address in place, with no new step in the history. */
  edit(edits: Edits): void;
  /** A link to this address after some edits. */
  link(edits: Edits): string;
  /** Follows such a link. */
  go(edits: Edits): void;
  /**
   * As `edit`, for `script` and `tables.RULE`. It saves them in one of my games, which it makes if need be. With
   * `asVersion`, what it replaces is kept as an earlier version however small the change.
   */
  save(edits: Edits, asVersion?: boolean): void;
  games: Game[];
  game: Game;
  /** The game on show, if it is one of mine. */
  mine?: MyGame;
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
