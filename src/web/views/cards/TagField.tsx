import type { JSX } from "preact";
import type { Impact } from "../../api/types";
import { useReply } from "../../api/useReply";
import { type Option, Select } from "../../components/inputs";
import { label } from "../../format";
import { SETTLE_MS } from "../../state/useStudy";
import { useWorkbench } from "../../state/workbench";

/** A few random games name the kinds of choice at once, where the study itself may train for minutes. */
const GLANCE = { strategy: "random", method: "simulation", games: 2 };

/** Limits the study to one kind of choice, such as buying. */
export function TagField(): JSX.Element | null {
  const { address, edit, request } = useWorkbench();
  const { value } = useReply<Impact>(request && "v1/impact", { ...request, ...GLANCE }, SETTLE_MS);
  const tags = [...new Set(value?.options?.flatMap(({ tag }) => tag ?? []))].sort();
  if (tags.length < 2 && !address.has("tag")) return null;
  const options: Option[] = [["", "Every choice"], ...tags.map((tag): Option => [tag, label(tag)])];
  return (
    <label class="inline-label">
      Weigh
      <Select options={options} value={address.get("tag") ?? ""} onText={(tag) => edit({ tag: tag || undefined })} />
    </label>
  );
}
