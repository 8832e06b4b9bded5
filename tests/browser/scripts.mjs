// Small games whose answers are plain to see.

/** Heads wins with `faces` in 10. Nothing but `faces` matters. */
export const COIN = `rules = { faces = 7, spare = 1 }
sides = { "heads", "tails" }
function setup() return { tosses = 0 } end
function turn(state)
  state.tosses = state.tosses + 1
  say("The coin spins.")
  return roll(10) <= rules.faces and "heads" or "tails"
end
`;

export const MARKUP = "<img src=x onerror=alert(1)>";

/** Some 140 KB of script, nearly all of it comments. */
export const LONG_COIN = COIN + '-- it\'s a long story, with "quotes" & $igns\n'.repeat(3200);
