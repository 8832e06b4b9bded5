import type { ComponentChildren, JSX } from "preact";
import type { Summarised } from "../api/types";
import { useWorkbench } from "../state/workbench";
import { spoken } from "./spoken";
import { Warnings } from "./Warnings";

interface Props {
  reply: Summarised;
  /** By default the first sentence, which gives the answer. */
  headline?: string;
  badges?: ComponentChildren;
}

/** A reply's answer in words, with its warnings beside it. */
export function Summary({ reply, headline, badges }: Props): JSX.Element {
  const text = spoken(reply.summary, useWorkbench().game);
  const [finding = "", ...rest] = text.split(/(?<=\.) /);
  const body = headline ? text : rest.join(" ");
  return (
    <>
      <section class={headline ? "card hero" : "card hero wordy"} aria-label="Summary">
        <div class="hero-text">
          {badges && <div class="badges">{badges}</div>}
          <h2>{headline ?? finding.replace(/\.$/, "")}</h2>
          {body && <p role="status">{body}</p>}
        </div>
      </section>
      <Warnings reply={reply} />
    </>
  );
}
