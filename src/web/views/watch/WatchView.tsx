import type { JSX } from "preact";
import type { Replay } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { Icon } from "../../components/Icon";
import { type Option, Select } from "../../components/inputs";
import { StudyResult, ViewHead } from "../../components/View";
import { label } from "../../format";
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

function Seat(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  const options: Option[] = [["", "An onlooker"], ...game.sides.map((side): Option => [side, label(side)])];
  return (
    <label class="inline-label">
      Seen by
      <Select
        options={options}
        value={address.get("seen_by") ?? ""}
        onText={(side) => edit({ seen_by: side || undefined })}
      />
    </label>
  );
}

export function WatchView(): JSX.Element {
  const { address, edit, game } = useWorkbench();
  // The chances may take a whole solve, so the moves are asked for alone first. The seed makes both the same game.
  const study = useStudy<Replay>("replay", { seen_by: address.get("seen_by") });
  const explaining = { ...study.request, explain: true, method: address.get("method") };
  const explained = useAnswer<Replay>("replay", study.request && explaining, SETTLE_MS, "chances");
  const withChances = explained.pending || explained.problem ? undefined : explained.value;
  const playAnother = (): void => edit({ seed: String(Math.floor(Math.random() * FRESH_SEEDS)), move: undefined });
  return (
    <>
      <ViewHead title="Watch" lead="One game, move by move." study={explained}>
        {(game.views || address.has("seen_by")) && <Seat />}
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
