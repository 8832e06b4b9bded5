import type { JSX } from "preact";
import type { Replay, Request, Symmetry } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import { StudyResult, ViewHead } from "../../components/View";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { csvOf } from "../tables/csv";
import { SaveCsv } from "../tables/SaveCsv";
import type { BoardState } from "../watch/Board";
import { SymmetryResult } from "./SymmetryResult";

/** The check is of the rules alone, whoever plays. */
const WITHOUT_PLAYERS: Request = { strategy: undefined, maximise: undefined, minimise: undefined, ban: undefined };

const symmetryCsv = ({ strategies, rejected }: Symmetry): string =>
  csvOf([
    ["Side", "Guarantees", "How"],
    ...strategies.map(({ side, guarantees, summary = "" }) => [side, guarantees, summary]),
    ...rejected.map(({ side, reason }) => [side, "nothing", reason]),
  ]);

export function CopycatView(): JSX.Element {
  const { game } = useWorkbench();
  const study = useStudy<Symmetry>("symmetry", WITHOUT_PLAYERS, SETTLE_MS);
  const { value, answered, pending, problem } = study;
  const opening = game.picture === "board" && answered ? { ...answered, max_turns: 1 } : undefined;
  const replay = useAnswer<Replay>("replay", opening, 0, "start");
  const start: unknown = replay.pending || replay.problem ? undefined : replay.value?.start;
  return (
    <>
      <ViewHead title="Copycat" lead="Can one side win by merely mirroring the other’s moves?" study={study}>
        {value && !pending && !problem && <SaveCsv name="copycat" text={() => symmetryCsv(value)} />}
      </ViewHead>
      <StudyResult study={study}>
        {(symmetry) => <SymmetryResult symmetry={symmetry} start={start as BoardState | undefined} />}
      </StudyResult>
    </>
  );
}
