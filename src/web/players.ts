// How the page speaks of each built-in player, and how long it expects to wait for one. The server says which apply.

interface Player {
  words: string;
  /** For a number after its name, as in "best:90". */
  wordsAt?: (level: string) => string;
  levelField?: { label: string; placeholder: string };
  /** What it means that every side plays so. */
  meaning?: string;
  /** What it has to do before it can choose. */
  needs?: "solving" | "sampling";
  /** In place of the server's default, where that would take too long. */
  games?: number;
}

/** Those that sample come strongest first. */
export const PLAYERS = new Map<string, Player>([
  ["random", { words: "random play", meaning: "Every choice is made at random." }],
  [
    "best",
    {
      words: "best play",
      wordsAt: (level) => `best play ${level}% of the time`,
      levelField: { label: "% of best choices", placeholder: "100" },
      meaning: "Every side plays as well as it can be played.",
      needs: "solving",
    },
  ],
  ["worst", { words: "worst play", wordsAt: (level) => `worst play ${level}% of the time`, needs: "solving" }],
  [
    "learned",
    {
      words: "trained play",
      wordsAt: (level) => `play trained on ${level} games`,
      levelField: { label: "games of training", placeholder: "auto" },
      meaning: "Too large to solve, so the players train against themselves first.",
      needs: "sampling",
    },
  ],
  [
    "mcts",
    {
      words: "search",
      wordsAt: (level) => `search of ${level} games a move`,
      levelField: { label: "games searched a move", placeholder: "1000" },
      meaning: "Too large to solve, so the players search ahead at each move.",
      needs: "sampling",
      games: 100,
    },
  ],
]);

/** Undefined for one of a game's own strategies. */
export const playerOf = (strategy: string): Player | undefined => PLAYERS.get(strategy.split(":")[0] ?? "");

export const isSampler = (strategy: string): boolean => playerOf(strategy)?.needs === "sampling";

const names = [...PLAYERS.keys()];
const jargon = names.filter((name) => !/play$/.test(PLAYERS.get(name)?.words ?? ""));

/** Patterns for a server's sentence: any player's name, and those forms of one that are no plain words. */
export const ANY_PLAYER = `(?:${names.join("|")})`;
export const CODED_PLAYER = `(?:${ANY_PLAYER}:\\d+|${jargon.join("|")})`;
