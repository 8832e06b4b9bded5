// The address holds the pinned request rather than its report, so that a link carries the comparison too.
import type { Report, Request } from "../../api/types";
import { useAnswer } from "../../api/useAnswer";
import type { Reply } from "../../api/useReply";
import type { Edits } from "../../state/address";
import { jsonOrText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";

export const pinning = (request: Request): Edits => ({ pin: JSON.stringify(request) });

/** `current` is the main question, which needs no asking twice while it is the one pinned. */
export function usePinned(current: Reply<Report> & { request?: Request; sketched?: boolean }): Partial<Reply<Report>> {
  const pin = useWorkbench().address.get("pin");
  const isCurrent = pin === JSON.stringify(current.request);
  const request = pin === undefined || isCurrent ? undefined : (jsonOrText(pin) as Request);
  const own = useAnswer<Report>("solve", request, 0, "pin");
  const { value, problem, pending } = isCurrent ? current : own;
  return { value: pin === undefined || pending || problem ? undefined : value, problem };
}
