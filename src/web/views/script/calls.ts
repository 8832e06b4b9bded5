// What a script can say, for the editor's completion, its tooltips and the list beneath it.
export interface Term {
  name: string;
  /** As it is written, with `${...}` round each part to fill in. */
  template: string;
  meaning: string;
  /** Its section of the Lua reference. */
  anchor: string;
}

const terms = (anchor: string, rows: [name: string, template: string, meaning: string][]): Term[] =>
  rows.map(([name, template, meaning]) => ({ name, template, meaning, anchor }));

export const TERMS: Term[] = [
  ...terms("declarations", [
    ["sides", 'sides = { "${first}", "${second}" }', "Who can win."],
    ["rules", "rules = { ${goal} = ${20} }", "Defaults. Each becomes a field of the form, and can be swept and tuned."],
    ["rule_info", "rule_info = { ${goal} = { min = ${5}, max = ${60} } }", "A rule's range, values and meaning."],
    ["presets", "presets = { ${short} = { ${goal} = ${10} } }", "Named sets of rules."],
    ["outcomes", 'outcomes = { "${raven}" }', "Endings that are no side's win."],
    [
      "setup",
      "function setup()\n\treturn { ${} }\nend",
      "Returns the first state: integers, booleans, strings, tables.",
    ],
    ["turn", "function turn(state)\n\t${}\nend", 'Changes the state. To end the game, returns a side or "draw".'],
    [
      "strategies",
      "strategies = { ${greedy} = function(state, options, side, tag) ${} end }",
      "Your own ways to play.",
    ],
  ]),
  ...terms("secrets", [
    [
      "view",
      "function view(state, side)\n\treturn { ${} }\nend",
      "Returns what that side can see of a game with secrets.",
    ],
  ]),
  ...terms("calls", [
    ["roll", "roll(${6})", "A number from 1 to that, each as likely."],
    ["dice", "dice(${3}, ${6})", "A list of that many results, highest first. The faces may be a list."],
    ["dice_sum", "dice_sum(${2}, ${6})", "The sum of that many dice."],
    ["spin", "spin{ ${3, 1} }", "An index, picked by those weights."],
    ["take", "take(${bag})", "Draws a key from a table of counts, and lowers its count."],
    ["deal", "deal(${bag}, ${5})", "Draws that many from a table of counts, and gives how many of each."],
    ["shuffle", "shuffle(${list})", "Shuffles a list in place. Skilled play sees its order unless a view hides it."],
    ["choose", 'choose(${side}, ${options}, "${tag}")', "One of the options, picked by that side's strategy."],
    ["count", 'count("${points}", ${1})', "Adds to a measure that is kept outside the state."],
    ["say", "say(${text})", "Adds the text to a replay."],
  ]),
];

/** The first line of its template, as it would be typed. */
export const exampleOf = ({ template }: Term): string =>
  (template.split("\n")[0] ?? "").replace(/\$\{([^}]*)\}/g, "$1");

export const manualLink = ({ anchor }: Term): string => `manual/lua-reference.html#${anchor}`;
