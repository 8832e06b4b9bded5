import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../components/Icon";

const MOVE_MS = 650;

interface Props {
  step: number;
  last: number;
  onStep(step: number): void;
}

/** The buttons are never disabled outright, since that would drop the keyboard's focus at either end. */
export function Transport({ step, last, onStep }: Props): JSX.Element {
  const [playing, setPlaying] = useState(false);

  useEffect(() => {
    if (!playing) return;
    if (step === last) return setPlaying(false);
    const timer = setTimeout(() => onStep(step + 1), MOVE_MS);
    return () => clearTimeout(timer);
  }, [playing, step, last]);

  function goTo(wanted: number): void {
    setPlaying(false);
    if (wanted >= 0 && wanted <= last) onStep(wanted);
  }

  function playOrPause(): void {
    if (!playing && step === last) onStep(0);
    setPlaying(!playing);
  }

  return (
    <div class="transport">
      <button type="button" aria-label="Previous move" aria-disabled={step === 0} onClick={() => goTo(step - 1)}>
        <Icon name="previous" />
      </button>
      <button type="button" class="primary" aria-label={playing ? "Pause" : "Play"} onClick={playOrPause}>
        <Icon name={playing ? "pause" : "play"} />
      </button>
      <button type="button" aria-label="Next move" aria-disabled={step === last} onClick={() => goTo(step + 1)}>
        <Icon name="next" />
      </button>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={last}
        value={step}
        style={{ "--filled": `${(100 * step) / (last || 1)}%` }}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="numeric">
        {step} / {last}
      </span>
    </div>
  );
}
