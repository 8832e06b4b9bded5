// The parts of an OpenAPI document that the reference shows.
import type { Json } from "../../api/types";

export interface Reference {
  $ref?: string;
  description?: string;
}

export interface Schema extends Reference {
  type?: string | string[];
  enum?: Json[];
  const?: Json;
  default?: Json;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  allOf?: Schema[];
  oneOf?: Schema[];
  anyOf?: Schema[];
}

export interface Body extends Reference {
  content?: Record<string, { schema?: Schema; example?: Json }>;
}

export interface Parameter extends Reference {
  name?: string;
  schema?: Schema;
}

export interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: Parameter[];
  requestBody?: Body;
  responses?: Record<string, Body>;
}

const METHODS = ["post", "get", "delete"] as const;

export interface Spec {
  info: { description?: string };
  tags: { name: string; description?: string }[];
  paths: Record<
    string,
    Partial<Record<(typeof METHODS)[number], Operation>> & Pick<Operation, "summary" | "description" | "parameters">
  >;
}

/** Follows `$ref`. What stands beside it takes precedence. */
export function resolved<T extends Reference>(spec: Spec, { $ref, ...own }: T): T {
  if ($ref === undefined) return own as T;
  const steps = $ref.split("/").slice(1);
  const target = steps.reduce<unknown>((node, step) => (node as Record<string, unknown> | undefined)?.[step], spec);
  return { ...resolved(spec, (target ?? {}) as T), ...own };
}

export interface Route {
  method: string;
  path: string;
  operation: Operation;
}

/** What a path says of itself holds for each of its operations. */
export function routesTagged(spec: Spec, tag: string): Route[] {
  return Object.entries(spec.paths).flatMap(([path, { summary, description, parameters = [], ...operations }]) =>
    METHODS.flatMap((method) => {
      const own = operations[method];
      if (!own?.tags?.includes(tag)) return [];
      const operation = { summary, description, ...own, parameters: [...parameters, ...(own.parameters ?? [])] };
      return { method: method.toUpperCase(), path, operation };
    }),
  );
}

/** The named fields of an object, or of the items or values of a collection, over all its parts and alternatives. */
export function fieldsOf(spec: Spec, reference: Schema | undefined, visited: Schema[] = []): Record<string, Schema> {
  if (!reference || visited.includes(reference)) return {};
  const { properties, items, additionalProperties, allOf = [], oneOf = [], anyOf = [] } = resolved(spec, reference);
  const values = !properties && typeof additionalProperties === "object" ? additionalProperties : undefined;
  const parts = [...allOf, ...oneOf, ...anyOf, items, values].map((part) =>
    fieldsOf(spec, part, [...visited, reference]),
  );
  return Object.assign({}, ...parts, properties);
}

export function typeText(spec: Spec, reference: Schema): string {
  const schema = resolved(spec, reference);
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  const alternatives = (schema.oneOf ?? schema.anyOf)?.map((each) => typeText(spec, each));
  const types = schema.type ?? alternatives ?? (schema.allOf ? "object" : "any");
  return [...new Set([types].flat())].join(" | ");
}
