// The description of the game that an address names, be it a listed game or a script.
import { useMemo } from "preact/hooks";
import type { Game, Problem, Request } from "../api/types";
import { useReply } from "../api/useReply";

const TYPING_PAUSE_MS = 350;

const UNDESCRIBED: Game = {
  name: "",
  title: "",
  sides: [],
  outcomes: [],
  choosers: [],
  measures: [],
  strategies: [],
  presets: {},
  rules: {},
};

export interface Described {
  /** While a script is faulty this is its last good description, so that the form stays. */
  game: Game;
  /** The `game` or `script` field that names it, once it is known to be good. */
  source?: Request;
  problem?: Problem;
}

function unknownGame(name: string | undefined): Problem {
  const detail = `This server has no game named “${name}”. Choose one from the list.`;
  return { status: 404, title: "Unknown game", detail, field: "game" };
}

export function useGame(games: Game[], name: string | undefined, script: string | undefined): Described {
  const { value, answered, problem } = useReply<Game>(
    script === undefined ? undefined : "v1/games",
    { script },
    TYPING_PAUSE_MS,
  );
  if (script !== undefined) return { game: value ?? UNDESCRIBED, source: problem ? undefined : answered, problem };
  const game = name === undefined ? games[0] : games.find((listed) => listed.name === name);
  return game ? { game, source: { game: game.name } } : { game: UNDESCRIBED, problem: unknownGame(name) };
}

/** A script's rules may set the number of players, so its sides are asked for again under the rules in force. */
export function useSides({ game, source }: Described, { preset, rules, tables, set }: Request): Game {
  const script = source?.script ?? game.source;
  const mayDiffer = script !== undefined && (preset ?? rules ?? tables ?? set) !== undefined;
  const { value, answered } = useReply<Game>(mayDiffer ? "v1/games" : undefined, {
    script,
    preset,
    rules,
    tables,
    set,
  });
  const shaped = answered?.script === script ? value : undefined;
  return useMemo(
    () => (shaped ? { ...game, sides: shaped.sides, outcomes: shaped.outcomes, choosers: shaped.choosers } : game),
    [game, shaped],
  );
}
