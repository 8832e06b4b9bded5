import type { JSX } from "preact";

export function ProgressBar({ share }: { share: number }): JSX.Element {
  return (
    <div class="progress">
      <progress aria-label="Progress" value={share} />
      <span class="numeric">{Math.floor(100 * share)}%</span>
    </div>
  );
}
