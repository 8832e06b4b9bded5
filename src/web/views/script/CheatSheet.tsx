import type { JSX } from "preact";
import { exampleOf, TERMS } from "./calls";

const PAGES = [
  ["lua-tutorial", "the tutorial"],
  ["recipes", "recipes"],
  ["lua-reference", "the reference"],
];

export function CheatSheet(): JSX.Element {
  return (
    <>
      <details>
        <summary>What a script can say</summary>
        <dl class="terms">
          {TERMS.map((term) => (
            <div key={term.name}>
              <dt>
                <code>{exampleOf(term)}</code>
              </dt>
              <dd>{term.meaning}</dd>
            </div>
          ))}
        </dl>
      </details>
      <p class="hint">
        In the manual:{" "}
        {PAGES.map(([page, title], index) => [
          index > 0 && ", ",
          <a key={page} href={`manual/${page}.html`} target="_blank">
            {title}
          </a>,
        ])}
        .
      </p>
    </>
  );
}
