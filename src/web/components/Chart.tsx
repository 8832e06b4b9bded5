// Mounts an Observable Plot at the width of its container.
import { plot, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWidth } from "./useWidth";

interface Props {
  /** What the chart shows, for those who cannot see it. */
  description: string;
  /** The chart is drawn again whenever this is another object, so memoise it. */
  options: PlotOptions;
  /** A click picks the nearest of these places on the x axis, by its index. */
  picks?: { places: unknown[]; onPick(index: number): void };
}

type Drawing = ReturnType<typeof plot>;

function nearestPlace(drawing: Drawing, places: unknown[], event: MouseEvent): number {
  const scale = drawing.scale("x");
  const x = event.clientX - drawing.getBoundingClientRect().left;
  const distances = places.map((place) => Math.abs(scale?.apply(place) - x));
  return distances.indexOf(Math.min(...distances));
}

export function Chart({ description, options, picks }: Props): JSX.Element {
  const [container, width] = useWidth();
  const drawing = useRef<Drawing | undefined>(undefined);

  useLayoutEffect(() => {
    if (width === 0) return;
    drawing.current = plot({ ...options, width });
    // The content security policy forbids Plot's inline style sheet. charts.css stands in for it.
    drawing.current.querySelector("style")?.remove();
    drawing.current.setAttribute("aria-hidden", "true");
    container.current?.replaceChildren(drawing.current);
  }, [options, width]);

  const pick = (event: MouseEvent): void => {
    if (picks && drawing.current) picks.onPick(nearestPlace(drawing.current, picks.places, event));
  };
  return (
    <div
      ref={container}
      class={picks ? "chart pickable" : "chart"}
      role="img"
      aria-label={description}
      onClick={pick}
    />
  );
}
