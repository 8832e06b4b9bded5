// The address holds the pinned request rather than its report, so that a link carries the comparison too.
import type { Report, Request } from "../../api/types";
import { type Reply, useReply } from "../../api/useReply";
import type { Edits } from "../../state/address";
import { jsonOrText } from "../../state/values";
import { useWorkbench } from "../../state/workbench";

/** Saves asking again for the report that was on show when it was pinned. */
let lastPinned: { pin: string; report: Report } | undefined;

export function pinning(request: Request, report?: Report): Edits {
  const pin = JSON.stringify(request);
  if (report) lastPinned = { pin, report };
  return { pin };
}

export function usePinned(): Pick<Reply<Report>, "value" | "problem"> {
  const pin = useWorkbench().address.get("pin");
  const known = lastPinned?.pin === pin ? lastPinned?.report : undefined;
  const asks = pin !== undefined && !known;
  const { value, problem, pending } = useReply<Report>(
    asks ? "v1/solve" : undefined,
    asks ? (jsonOrText(pin) as Request) : undefined,
  );
  return { value: known ?? (pending || problem ? undefined : value), problem };
}
