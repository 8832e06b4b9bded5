import type { JSX } from "preact";

const ENTRIES = [
  ["rules = { goal = 20 }", "Defaults. Each becomes a field of the form, and can be swept and tuned."],
  ["rule_info = { goal = { min = 5, max = 60 } }", "Optional: a rule's range, values and meaning."],
  ['sides = { "hare", "tortoise" }', "Who can win."],
  ["function setup()", "Returns the starting state: integers, booleans, strings and tables of them."],
  ["function turn(state)", 'Changes the state. To end the game, returns a side or "draw", and any measures.'],
  ["roll(6)", "A number from 1 to 6."],
  ["spin{3, 1, 0}", "An index, picked by those weights."],
  ["take(bag)", "Draws a key from a table of counts, and lowers its count."],
  ["choose(side, list)", "One of the list, picked by that side's strategy."],
  ["say(text)", "Adds the text to a replay."],
];

export function CheatSheet(): JSX.Element {
  return (
    <details>
      <summary>What a script can say</summary>
      <dl class="terms">
        {ENTRIES.map(([code, meaning]) => (
          <div key={code}>
            <dt>
              <code>{code}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
