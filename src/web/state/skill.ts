// Which built-in player is the strongest for a game.
import { callJson } from "../api/client";
import type { Game, Request } from "../api/types";
import { isSampler, PLAYERS } from "../players";

/** Best play that takes longer than this to find would make every change of a rule a long wait. */
const SOLVING_MS = 4000;

/** The strongest of those that need no solve. */
export const strongestSampler = (game: Game): string | undefined =>
  [...PLAYERS.keys()].find((name) => isSampler(name) && game.strategies.includes(name));

/** Whether best play is within reach shows only by trying. The choice goes into the address, so links keep it. */
export async function strongestPlayer(game: Game, request: Request, signal: AbortSignal): Promise<string> {
  const body = JSON.stringify({ ...request, strategy: "best" });
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), SOLVING_MS);
  signal.addEventListener("abort", () => controller.abort());
  const isSolved = await callJson("v1/solve", { body, signal: controller.signal }).then(
    () => true,
    () => false,
  );
  clearTimeout(timer);
  return isSolved ? "best" : (strongestSampler(game) ?? "best");
}
