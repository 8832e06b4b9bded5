import type { JSX } from "preact";
import type { Impact } from "../../api/types";
import { StudyResult, ViewHead } from "../../components/View";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";
import { SaveCsv } from "../tables/SaveCsv";
import { impactCsv } from "./costs";
import { ImpactResult } from "./ImpactResult";
import { hasChosenPlayers, impactFields } from "./sampling";
import { TagField } from "./TagField";

export function CardsView(): JSX.Element {
  const { address, game, request } = useWorkbench();
  const hasChoices = game.choosers.length > 0;
  const fields = { ...impactFields(address), tag: address.get("tag") };
  const study = useStudy<Impact>("impact", hasChoices ? fields : undefined, SETTLE_MS);
  const { value, pending, problem } = study;
  const players = hasChosenPlayers(address) ? "the players that you chose" : "the strongest players there are";
  return (
    <>
      <ViewHead
        title="Cards"
        lead={`Which card is too strong, and which is useless? Judged by ${players}.`}
        study={study}
      >
        {hasChoices && <TagField />}
        {value && !pending && !problem && <SaveCsv name="cards" text={() => impactCsv(value)} />}
      </ViewHead>
      {!hasChoices && request && (
        <p class="empty">Nobody makes a choice under these rules, so there is nothing to weigh.</p>
      )}
      <StudyResult study={study}>{(impact) => <ImpactResult impact={impact} />}</StudyResult>
    </>
  );
}
