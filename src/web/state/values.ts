// Between what is typed and what is sent. Text that makes no sense is sent as it is, for the server to explain.
import type { Json, Rule } from "../api/types";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** It takes any number in a range, rather than one of a list. */
export const isNumeric = (rule: Rule): boolean => !rule.values && (rule.type === "integer" || rule.type === "real");

/** As the page prints it: "10,000". */
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

function numberOrText(text: string): number | string {
  const signed = text.trim().replace(/^−/, "-");
  const plain = GROUPED.test(signed) ? signed.replaceAll(",", "") : signed;
  const number = Number(plain);
  return DECIMAL.test(plain) && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : text;
}

/** For an optional field, where nothing typed means the default. */
export function optionalNumber(text: string | undefined): number | string | undefined {
  return text?.trim() ? numberOrText(text) : undefined;
}

export function jsonOrText(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function listOf(text: string, rule: Rule): Json[] {
  const items = text.split(",").map((item) => item.trim());
  return items.filter(Boolean).map((item) => (rule.items === "integer" ? numberOrText(item) : item));
}

/** Null stands for the default. */
export function ruleValue(text: string, rule: Rule | undefined): Json {
  if (!rule) return text;
  const allowed = rule.values?.find((value) => valueText(value) === text);
  if (allowed !== undefined) return allowed;
  if (rule.type === "text") return text;
  if (rule.type === "table" || text.trimStart().startsWith("[")) return jsonOrText(text);
  if (rule.type === "list" || (rule.items && text.includes(","))) return listOf(text, rule);
  if (rule.type === "boolean") return jsonOrText(text);
  return optionalNumber(text) ?? null;
}

const survivesCommas = (item: Json): boolean =>
  typeof item === "number" || (typeof item === "string" && /^[^\s,[]([^,]*[^\s,])?$/.test(item));

/** With spaces at which a line can break. */
const spacedJson = (value: Json): string => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");

/** Text that `ruleValue` reads back as this value. Without a rule, it is only for show. */
export function valueText(value: Json | undefined, rule?: Rule): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "object") return String(value);
  if (!Array.isArray(value) || rule?.type === "table" || !value.every(survivesCommas)) return spacedJson(value);
  return value.length > 1 || !rule || rule.type === "list" ? value.join(", ") : JSON.stringify(value);
}

/** A name from a link or a script may be "constructor", which every object appears to have. */
export function lookUp<T>(record: Record<string, T> | undefined, name: string | undefined): T | undefined {
  return record && name !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;
}
