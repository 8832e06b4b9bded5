// A rule may run to 1,000 while its useful values lie near 10. So the slider covers the neighbourhood of the usual
// value, and grows to take in whatever is typed beside it.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Interval, Rule } from "../api/types";

interface Props {
  label: string;
  rule: Rule;
  usual: number;
  /** NaN while the text beside it is no number. */
  value: number;
  onText(text: string): void;
}

/** A declared range of no more steps than this is shown whole. */
const SHORT_RANGE = 20;

function neighbourhood({ type, min, max }: Rule, usual: number): Interval {
  if (min !== undefined && max !== undefined && max - min <= SHORT_RANGE) return [min, max];
  const reach = Math.max(2 * Math.abs(usual), type === "integer" ? 8 : 1);
  const floor = min ?? (usual >= 0 ? 0 : -Infinity);
  return [Math.max(floor, usual - reach), Math.min(max ?? Infinity, usual + reach)];
}

export function Slider({ label, rule, usual, value, onText }: Props): JSX.Element {
  const seen = useRef<Interval>([Infinity, -Infinity]);
  if (value >= (rule.min ?? -Infinity) && value <= (rule.max ?? Infinity))
    seen.current = [Math.min(seen.current[0], value), Math.max(seen.current[1], value)];
  const [low, high] = neighbourhood(rule, usual);
  const min = Math.min(low, seen.current[0]);
  const max = Math.max(high, seen.current[1]);
  const step = rule.type === "integer" ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 50));
  const shown = Number.isNaN(value) ? usual : value;
  return (
    <input
      type="range"
      aria-label={label}
      min={min}
      max={max}
      step={step}
      value={shown}
      style={{ "--filled": `${(100 * (shown - min)) / (max - min || 1)}%` }}
      onInput={(event) => onText(event.currentTarget.value)}
    />
  );
}
