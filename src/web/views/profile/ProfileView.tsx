import type { JSX } from "preact";
import type { Profile } from "../../api/types";
import { StudyResult, ViewHead } from "../../components/View";
import { SETTLE_MS, useStudy } from "../../state/useStudy";
import { optionalNumber } from "../../state/values";
import { useWorkbench } from "../../state/workbench";
import { ProfileResult } from "./ProfileResult";

export function ProfileView(): JSX.Element {
  const { address } = useWorkbench();
  const fields = { method: address.get("method"), games: optionalNumber(address.get("games")) };
  const study = useStudy<Profile>("profile", fields, SETTLE_MS);
  return (
    <>
      <ViewHead
        title="Luck or skill"
        lead="How much do choices matter, and how long does the game stay open?"
        study={study}
      />
      <StudyResult study={study}>{(profile) => <ProfileResult profile={profile} />}</StudyResult>
    </>
  );
}
