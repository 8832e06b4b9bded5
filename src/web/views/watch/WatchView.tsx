import type { JSX } from "preact";
import type { Replay } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { Icon } from "../../components/Icon";
import { StudyResult, ViewHead } from "../../components/View";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { Awaited } from "./Awaited";
import type { BoardState } from "./Board";
import { MirrorProof } from "./MirrorProof";
import { ReplayPlayer } from "./ReplayPlayer";
import { WinningMoves } from "./WinningMoves";

const FRESH_SEEDS = 1_000_000;

function Proofs({ start }: { start: unknown }): JSX.Element {
  return (
    <div class="tiles wide">
      <MirrorProof start={start as BoardState} />
      <WinningMoves start={start as BoardState} />
    </div>
  );
}

export function WatchView(): JSX.Element {
  const { address, edit } = useWorkbench();
  // The chances may take a whole solve, so the moves are asked for alone first. The seed makes both the same game.
  const study = useStudy<Replay>("replay", {});
  const explaining = { ...study.request, explain: true, method: address.get("method") };
  const explained = useAnswer<Replay>("replay", study.request && explaining, SETTLE_MS, "chances");
  const withChances = explained.pending || explained.problem ? undefined : explained.value;
  const playAnother = (): void => edit({ seed: String(Math.floor(Math.random() * FRESH_SEEDS)), move: undefined });
  return (
    <>
      <ViewHead title="Watch" lead="One game, move by move." study={study}>
        <button type="button" onClick={playAnother}>
          <Icon name="die" />
          Another game
        </button>
      </ViewHead>
      <StudyResult study={study}>
        {(replay) => (
          <>
            <ReplayPlayer replay={withChances ?? replay}>
              <div class="chart-gap">
                <Awaited answer={explained} />
              </div>
            </ReplayPlayer>
            {replay.picture === "board" && <Proofs start={replay.start} />}
          </>
        )}
      </StudyResult>
    </>
  );
}
