import type { ComponentChildren, JSX } from "preact";
import type { Summarised } from "../api/types";
import { sentence } from "../format";
import { useWorkbench } from "../state/workbench";
import { spoken } from "./spoken";
import { Warnings } from "./Warnings";

interface Props {
  reply: Summarised;
  /** By default the first sentence, which gives the answer. */
  headline?: string;
  badges?: ComponentChildren;
}

const LONGEST_HEADLINE = 90;

/** The first sentence, or a long one up to its colon. A card's name, which is in quotes, may hold either mark. */
function headlineAndRest(text: string): [string, string] {
  const masked = text.replace(/"[^"]*"/g, (name) => "_".repeat(name.length));
  const [stop, colon] = [`${masked}.`.search(/\.( |\.?$)/), masked.indexOf(": ")];
  const isCut = stop > LONGEST_HEADLINE && colon > 0 && colon < stop;
  return isCut ? [text.slice(0, colon), sentence(text.slice(colon + 2))] : [text.slice(0, stop), text.slice(stop + 2)];
}

/** A reply's answer in words, with its warnings beside it. */
export function Summary({ reply, headline, badges }: Props): JSX.Element {
  const text = spoken(reply.summary, useWorkbench().game);
  const [finding, rest] = headlineAndRest(text);
  const body = headline ? text : rest;
  return (
    <>
      <section class={headline ? "card hero" : "card hero wordy"} aria-label="Summary">
        <div class="hero-text">
          {badges && <div class="badges">{badges}</div>}
          <h2>{headline ?? finding}</h2>
          {body && <p role="status">{body}</p>}
        </div>
      </section>
      <Warnings reply={reply} />
    </>
  );
}
