import type { ComponentChildren, JSX } from "preact";
import type { Json, Replay } from "../../api/types";
import { Card } from "../../components/Card";
import { Scroller } from "../../components/Scroller";
import { label, points } from "../../format";
import { spoken } from "../../report/spoken";
import { Warnings } from "../../report/Warnings";
import { useWorkbench } from "../../state/workbench";
import { strategyWords } from "../../words";
import { Board, type BoardState } from "./Board";
import { ChancesChart } from "./ChancesChart";
import { River, type RiverState } from "./River";
import { StateTree } from "./StateTree";
import { Transport } from "./Transport";

const RECENT_MOVES = 5;

const stateAt = (replay: Replay, step: number): Json => replay.moves[step - 1]?.state ?? replay.start;

/** A very large board comes with its cells only now and then. */
function LatestBoard({ replay, step }: { replay: Replay; step: number }): JSX.Element {
  const boardAt = (at: number): BoardState => stateAt(replay, at) as unknown as BoardState;
  let shown = step;
  while (shown > 0 && !boardAt(shown).cells) shown--;
  const description = `The board after ${shown} moves`;
  return (
    <>
      <Board state={boardAt(shown)} description={description} />
      {shown < step && <p class="hint">{description}: one this large is not drawn after each.</p>}
    </>
  );
}

function Picture({ replay, step }: { replay: Replay; step: number }): JSX.Element {
  const state: unknown = stateAt(replay, step);
  if (replay.picture === "river") return <River state={state as RiverState} />;
  if (replay.picture === "board") return <LatestBoard replay={replay} step={step} />;
  return (
    <Scroller label="State">
      <StateTree state={state as Json} before={stateAt(replay, step - 1)} />
    </Scroller>
  );
}

function moveText({ moves, seen_by, start_text }: Replay, step: number): string {
  const text = moves[step - 1]?.text;
  if (text === undefined) return start_text ?? "The game is about to begin.";
  return text || (seen_by ? `A turn passes, which ${seen_by} is not told about.` : "A turn passes.");
}

function Lineup({ replay: { strategy = {}, seen_by } }: { replay: Replay }): JSX.Element | null {
  const parts = Object.entries(strategy).map(([side, name]) => `${label(side)}: ${strategyWords(name)}`);
  if (seen_by) parts.push(`Only what ${seen_by} can see`);
  return parts.length > 0 ? <p class="muted">{parts.join(" · ")}</p> : null;
}

function RecentMoves({ replay, step }: { replay: Replay; step: number }): JSX.Element {
  const moves = replay.moves.slice(Math.max(0, step - RECENT_MOVES), step).reverse();
  return (
    <Card title="The latest moves">
      {moves.length === 0 && <p class="muted">None yet.</p>}
      <ol class="moves">
        {moves.map(({ turn }, index) => (
          <li key={step - index}>
            <span class="rank">{turn}</span>
            {moveText(replay, step - index)}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function methodNote({ chances_method, chances_margin }: Replay): string | undefined {
  return chances_margin === undefined
    ? chances_method
    : `${chances_method}, to within ${points(chances_margin)} points`;
}

/** Its children stand in for the chart where the replay has no chances. */
export function ReplayPlayer({ replay, children }: { replay: Replay; children?: ComponentChildren }): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const last = replay.moves.length;
  const step = Math.min(last, Math.max(0, parseInt(address.get("move") ?? "") || 0));
  const onStep = (wanted: number): void => edit({ move: wanted > 0 ? String(wanted) : undefined });
  return (
    <>
      <Warnings reply={replay} />
      <div class={replay.picture === "board" ? "player upright" : "player"}>
        <section class="card stack" aria-label="The game">
          <Lineup replay={replay} />
          <Picture replay={replay} step={step} />
          <Transport step={step} last={last} onStep={onStep} />
          <p class="caption" role="status">
            {moveText(replay, step)} {step === last && <strong>{spoken(replay.summary, game)}</strong>}
          </p>
        </section>
        <Card title="Chances to win" note={methodNote(replay)}>
          {replay.start_chances ? <ChancesChart replay={replay} step={step} onStep={onStep} /> : children}
          {replay.seen_by && replay.start_chances && game.views && (
            <p class="muted after-bars">These are the chances for an onlooker who sees every secret.</p>
          )}
        </Card>
        <RecentMoves replay={replay} step={step} />
      </div>
    </>
  );
}
