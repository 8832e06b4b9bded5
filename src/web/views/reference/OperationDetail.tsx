import type { JSX } from "preact";
import type { Json } from "../../api/types";
import { FieldList } from "./FieldList";
import { Prose } from "./Prose";
import { type Body, fieldsOf, type Operation, resolved, type Schema, type Spec } from "./spec";

type Fields = Record<string, Schema>;

function contentOf(spec: Spec, body: Body = {}): { schema?: Schema; example?: Json } {
  return Object.values(resolved(spec, body).content ?? {})[0] ?? {};
}

function parameterFields(spec: Spec, { parameters = [] }: Operation): Fields {
  const found = parameters.map((parameter) => resolved(spec, parameter));
  return Object.fromEntries(found.map(({ name, schema, description }) => [name, { ...schema, description }]));
}

function replyFields(spec: Spec, { responses = {} }: Operation): Fields {
  const schemaOf = (reply: Body): Schema => ({
    ...contentOf(spec, reply).schema,
    description: resolved(spec, reply).description,
  });
  return Object.fromEntries(Object.entries(responses).map(([status, reply]) => [status, schemaOf(reply)]));
}

export function OperationDetail({ spec, operation }: { spec: Spec; operation: Operation }): JSX.Element {
  const { schema, example } = contentOf(spec, operation.requestBody);
  const sections = {
    Parameters: parameterFields(spec, operation),
    Request: fieldsOf(spec, schema),
    Replies: replyFields(spec, operation),
  };
  return (
    <>
      <Prose text={operation.description} />
      {example !== undefined && (
        <figure>
          <figcaption>For example</figcaption>
          <pre>{JSON.stringify(example)}</pre>
        </figure>
      )}
      {Object.entries(sections)
        .filter(([, fields]) => Object.keys(fields).length > 0)
        .map(([title, fields]) => (
          <div key={title}>
            <h3>{title}</h3>
            <FieldList spec={spec} fields={fields} />
          </div>
        ))}
    </>
  );
}
