// What a job was asked, and the way back to those rules.
import type { JSX } from "preact";
import type { Game, Json, Request, Task } from "../../api/types";
import { Card } from "../../components/Card";
import { Scroller } from "../../components/Scroller";
import { label } from "../../format";
import { lookUp, valueText } from "../../state/values";
import { pathLabel, strategyWords } from "../../words";

const LONGEST_VALUE = 60;

/** The view in which each task's question is asked. */
export const VIEW_OF: Record<Task, string | undefined> = {
  simulate: undefined,
  solve: undefined,
  sweep: "sweep",
  tune: "tune",
  replay: "watch",
  symmetry: "copycat",
  profile: "profile",
  impact: "cards",
  tournament: "matchups",
};

const shortened = (text: string): string => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);

/** A job keeps a spreadsheet as the text of its rule. Without the game, text of several lines is taken for one. */
export function withSheets(request: Request, game?: Game): Request {
  const isSheet = ([name, value]: [string, Json]): boolean =>
    typeof value === "string" && (game ? lookUp(game.rules, name)?.csv === true : /[\r\n]/.test(value));
  const rules = Object.entries(request.rules ?? {});
  const sheets = rules.filter(isSheet).map(([name, text]) => [name, valueText(text)]);
  if (sheets.length === 0) return request;
  return {
    ...request,
    rules: Object.fromEntries(rules.filter((rule) => !isSheet(rule))),
    tables: Object.fromEntries(sheets),
  };
}

function playWords({ strategy }: Request): string[] {
  if (typeof strategy === "string") return [label(strategyWords(strategy))];
  return Object.entries(strategy ?? {}).map(
    ([side, name]) => `${side === "*" ? "Everyone" : label(side)}: ${strategyWords(name)}`,
  );
}

/** Its rules and play in a line, as in "Board length: 13 · Fish: best play". */
export function requestWords(request: Request): string {
  const values = Object.entries({ ...request.rules, ...request.set });
  const words = [
    ...(request.preset ? [`Preset: ${request.preset}`] : []),
    ...values.map(([path, value]) => `${pathLabel(path)}: ${shortened(valueText(value))}`),
    ...Object.keys(request.tables ?? {}).map((name) => `${label(name)}: a spreadsheet`),
    ...Object.keys(request.vary ?? {}).map((path) => `${pathLabel(path)}: varied`),
  ];
  return [...(words.length > 0 ? words : ["The usual rules"]), ...playWords(request)].join(" · ");
}

function Source({ title, text }: { title: string; text: string }): JSX.Element {
  return (
    <details>
      <summary>{title}</summary>
      <Scroller label={title}>
        <pre>{text}</pre>
      </Scroller>
    </details>
  );
}

export function JobRequest({ request, href }: { request: Request; href: string }): JSX.Element {
  const open = (
    <a class="button" href={href}>
      Open these rules
    </a>
  );
  return (
    <Card title="What was asked" note={open}>
      <p>{requestWords(request)}</p>
      {request.script !== undefined && <Source title="The script" text={request.script} />}
      {Object.entries(request.tables ?? {}).map(([name, text]) => (
        <Source key={name} title={`The spreadsheet of ${name}`} text={text} />
      ))}
    </Card>
  );
}
