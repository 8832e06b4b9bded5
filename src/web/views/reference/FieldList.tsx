import type { JSX } from "preact";
import { Disclosure } from "./Disclosure";
import { Prose } from "./Prose";
import { fieldsOf, resolved, type Schema, type Spec, typeText } from "./spec";

function limitsOf(schema: Schema): string {
  const limits = [
    ["from", schema.minimum],
    ["up to", schema.maximum],
    ["default", schema.default],
  ];
  return limits
    .flatMap(([word, value]) => (value === undefined ? [] : [`, ${word} ${JSON.stringify(value)}`]))
    .join("");
}

export function FieldList({ spec, fields }: { spec: Spec; fields: Record<string, Schema> }): JSX.Element {
  return (
    <dl class="terms">
      {Object.entries(fields).map(([name, reference]) => {
        const schema = resolved(spec, reference);
        const inner = fieldsOf(spec, schema);
        return (
          <div key={name}>
            <dt>
              <code>{name}</code>
              <small>{typeText(spec, schema) + limitsOf(schema)}</small>
            </dt>
            <dd>
              <Prose text={schema.description} />
              {Object.keys(inner).length > 0 && (
                <Disclosure summary="Its fields">{() => <FieldList spec={spec} fields={inner} />}</Disclosure>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
