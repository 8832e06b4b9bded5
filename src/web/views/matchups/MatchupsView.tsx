import type { JSX } from "preact";
import type { Sweep, Tournament } from "../../api/types";
import { Field, FieldError, useFieldError } from "../../components/Field";
import { type Option, Select } from "../../components/inputs";
import { StudyResult, ViewHead } from "../../components/View";
import { entriesIn } from "../../state/address";
import { reportFields } from "../../state/request";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { strategyLabel } from "../../words";
import { samplingFields } from "../cards/sampling";
import { SaveCsv } from "../tables/SaveCsv";
import { CaseFields } from "./CaseFields";
import { caseFields, seatsOf } from "./cases";
import { casesCsv, CasesResult } from "./CasesResult";
import { Checks, listFrom, listText } from "./Checks";
import { tournamentCsv, TournamentResult } from "./TournamentResult";

const KINDS: Option[] = [
  ["strategies", "Strategies"],
  ["cases", "Factions or rules"],
];

/** More than these have too many pairs to try unasked. */
const FEW_FACTIONS = 16;

function KindField({ kind }: { kind: string }): JSX.Element {
  const { edit } = useWorkbench();
  return (
    <div class="field-row">
      <Field label="Compare">
        {(input) => <Select {...input} options={KINDS} value={kind} onText={(compare) => edit({ compare })} />}
      </Field>
    </div>
  );
}

export function MatchupsView(): JSX.Element {
  const { address, edit, game, request } = useWorkbench();
  const hasLists = entriesIn(address, "across").length > 0 || address.has("cases");
  const factions = seatsOf(address, game)?.names.length ?? 0;
  const hasCases = hasLists || game.choosers.length === 0 || game.sides.length < 2 || factions > 0;
  const isCases = (address.get("compare") ?? (hasCases ? "cases" : "strategies")) === "cases";

  const pairs = address.get("pairs") ?? (hasLists || factions > FEW_FACTIONS ? "none" : "once");
  const across = isCases ? caseFields(address, game, pairs) : undefined;
  const strategies = listFrom(address.get("strategies"));
  // The entrants are all that play, so the form's own choice of players has no part in it.
  const entrants = { strategy: undefined, strategies: strategies.length > 0 ? strategies : undefined };
  const fields = isCases
    ? across && { ...reportFields(address), ...across }
    : { ...samplingFields(address), ...entrants };
  const study = useStudy<Sweep | Tournament>(isCases ? "sweep" : "tournament", fields, SETTLE_MS);

  const { value } = study;
  const entered = strategies.length === 0 && value && "ranking" in value ? value.ranking : strategies;
  const error = useFieldError("strategies");
  const options = [...new Set([...game.strategies, ...entered])].map((name): Option => [name, strategyLabel(name)]);
  return (
    <>
      <ViewHead title="Match-ups" lead="Does one strategy or one faction beat all the rest?" study={study}>
        {value && !study.pending && !study.problem && (
          <SaveCsv name="match-ups" text={() => ("ranking" in value ? tournamentCsv(value) : casesCsv(value))} />
        )}
      </ViewHead>
      <div class="card controls">
        <KindField kind={isCases ? "cases" : "strategies"} />
        {isCases ? (
          <CaseFields pairs={pairs} />
        ) : (
          <div class="choices">
            <Checks
              legend="Entrants"
              options={options}
              chosen={entered}
              onChosen={(chosen) => edit({ strategies: listText(chosen) })}
            />
            <FieldError error={error} />
          </div>
        )}
      </div>
      {!fields && request && <p class="empty">Choose what differs between the cases, such as the number of players.</p>}
      <StudyResult study={study}>
        {(reply) =>
          "ranking" in reply ? <TournamentResult tournament={reply} /> : <CasesResult sweep={reply} pairs={pairs} />
        }
      </StudyResult>
    </>
  );
}
