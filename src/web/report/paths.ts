// The values inside a table, by their paths.
import type { Json, Rules } from "../api/types";

export const isRecord = (value: Json | undefined): value is Rules =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An item of a list goes by its name, or else by its position. */
export function childrenOf(table: Json | undefined): [step: string, value: Json][] {
  if (!Array.isArray(table)) return isRecord(table) ? Object.entries(table) : [];
  return table.map((item, index) => [
    isRecord(item) && typeof item.name === "string" ? item.name : `${index + 1}`,
    item,
  ]);
}

/** A list of plain values counts as one value. */
export function leavesOf(value: Json, path: string): [path: string, value: Json][] {
  const isTable = isRecord(value) || (Array.isArray(value) && value.some((item) => typeof item === "object"));
  if (!isTable) return [[path, value]];
  return childrenOf(value).flatMap(([step, child]) => leavesOf(child, path ? `${path}.${step}` : step));
}
