import type { JSX } from "preact";
import { Badge } from "../components/Badge";

/** Stands in for the input of something that the view sets by itself. */
export function Varied({ name }: { name: string }): JSX.Element {
  return (
    <p class="varied">
      {name} <Badge>Varied in this view</Badge>
    </p>
  );
}
