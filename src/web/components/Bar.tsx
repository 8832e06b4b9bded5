import type { ComponentChildren, JSX } from "preact";
import type { Chance } from "../api/types";
import { percent, range } from "../format";

interface Props {
  name: string;
  chance: Chance;
  colour: string;
  /** Another probability to mark on the bar. */
  mark?: number;
  children?: ComponentChildren;
}

const along = (share: number): string => `${100 * share}%`;

/** One probability as a row of a `<ul class="bars">`, with a whisker for its interval. */
export function Bar({ name, chance: { probability, interval }, colour, mark, children }: Props): JSX.Element {
  return (
    <li class="bar">
      <span class="bar-name">{name}</span>
      <span class="bar-track" aria-hidden="true">
        <span class="bar-fill" style={{ width: along(probability), background: colour }} />
        {interval && <span class="bar-whisker" style={{ left: along(interval[0]), right: along(1 - interval[1]) }} />}
        {mark !== undefined && <span class="bar-mark" style={{ left: along(mark) }} />}
      </span>
      <span class="bar-figures">
        <strong>{percent(probability)}</strong>
        {interval && <small>{range(interval, percent)}</small>}
        {children}
      </span>
    </li>
  );
}
