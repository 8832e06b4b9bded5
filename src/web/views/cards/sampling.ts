import type { Request } from "../../api/types";
import { type Address, entriesIn } from "../../state/address";
import { reportFields } from "../../state/request";

/** How to work out an answer that has no verdict, and so no tolerance. */
export const samplingFields = (address: Address): Request => ({ ...reportFields(address), tolerance: undefined });

export const hasChosenPlayers = (address: Address): boolean => entriesIn(address, "strategy").length > 0;

/** A card's worth to beginners says little, so unless players were chosen the server picks the strongest. */
export const impactFields = (address: Address): Request => ({
  ...samplingFields(address),
  ...(!hasChosenPlayers(address) && { strategy: undefined }),
});
