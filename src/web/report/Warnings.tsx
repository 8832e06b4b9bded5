import type { JSX } from "preact";
import type { Warning } from "../api/types";
import { Notice } from "../components/Notice";
import { useWorkbench } from "../state/workbench";
import { spoken } from "./spoken";

const TITLES = new Map([
  ["unfinished", "Some games never ended"],
  ["table-replaced", "A whole table was replaced"],
  ["tie-break", "Some figures hang on how ties are broken"],
  ["sees-setup", "The players can see the shuffle"],
  ["sees-choice", "A player can see another’s secret choice"],
  ["sees-roll", "A player can see a secret roll"],
  ["sees-secrets", "A strategy can see the secrets"],
  ["ban-unused", "A ban changed nothing"],
  ["still-learning", "The players were still learning"],
]);

/** Whatever may make a reply's answer misleading. */
export function Warnings({ reply: { warnings = [] } }: { reply: { warnings?: Warning[] } }): JSX.Element {
  const { game } = useWorkbench();
  return (
    <>
      {warnings.map(({ code, detail }) => (
        <Notice key={detail} title={TITLES.get(code) ?? "Take care with this answer"}>
          <p>{spoken(detail, game)}</p>
        </Notice>
      ))}
    </>
  );
}
