import type { JSX } from "preact";
import { useReply } from "../../api/useReply";
import { Icon } from "../../components/Icon";
import { ProblemNotice } from "../../components/Notice";
import { ViewHead } from "../../components/View";
import { Disclosure } from "./Disclosure";
import { FieldList } from "./FieldList";
import { Prose } from "./Prose";
import { type Body, fieldsOf, type Operation, operationsOf, resolved, type Schema, type Spec } from "./spec";

const SPEC_PATH = "openapi.json";

function Section({
  spec,
  title,
  fields,
}: {
  spec: Spec;
  title: string;
  fields: Record<string, Schema>;
}): JSX.Element | null {
  if (Object.keys(fields).length === 0) return null;
  return (
    <div>
      <h2>{title}</h2>
      <FieldList spec={spec} fields={fields} />
    </div>
  );
}

function OperationDetail({ spec, operation }: { spec: Spec; operation: Operation }): JSX.Element {
  const { description, parameters = [], requestBody = {}, responses = {} } = operation;
  const contentOf = (body: Body): NonNullable<Body["content"]>[string] =>
    Object.values(resolved(spec, body).content ?? {})[0] ?? {};
  const { schema, examples = {} } = contentOf(requestBody);
  const parameterFields = parameters
    .map((parameter) => resolved(spec, parameter))
    .map(({ name, schema, description }) => [name, { ...schema, description }]);
  const replies = Object.entries(responses).map(([status, reply]) => [
    status,
    { ...contentOf(reply).schema, description: resolved(spec, reply).description },
  ]);
  return (
    <>
      <Prose text={description} />
      {Object.entries(examples).map(([name, reference]) => {
        const { summary = name, value } = resolved(spec, reference);
        return (
          <figure key={name}>
            <figcaption>{summary}</figcaption>
            <pre>{JSON.stringify(value)}</pre>
          </figure>
        );
      })}
      <Section spec={spec} title="Parameters" fields={Object.fromEntries(parameterFields)} />
      <Section spec={spec} title="Request" fields={fieldsOf(spec, schema)} />
      <Section spec={spec} title="Replies" fields={Object.fromEntries(replies)} />
    </>
  );
}

function Operations({ spec }: { spec: Spec }): JSX.Element {
  return (
    <div class="card operations">
      {operationsOf(spec).map(({ method, path, operation }) => {
        const summary = [
          <span class="method">{method}</span>,
          <code>{path}</code>,
          <span class="muted">{operation.summary}</span>,
        ];
        return (
          <Disclosure key={`${method} ${path}`} summary={summary}>
            {() => <OperationDetail spec={spec} operation={operation} />}
          </Disclosure>
        );
      })}
    </div>
  );
}

export function ReferenceView(): JSX.Element {
  const { value: spec, problem } = useReply<Spec>(SPEC_PATH);
  return (
    <>
      <ViewHead
        title="API reference"
        lead="Everything on this page comes from these routes, and your own programs can call them too."
      >
        <a class="button" href={SPEC_PATH}>
          <Icon name="download" />
          {SPEC_PATH}
        </a>
      </ViewHead>
      {problem && <ProblemNotice problem={problem} />}
      {spec && (
        <>
          <div class="card stack">
            <Prose text={spec.info.description} />
          </div>
          <Operations spec={spec} />
        </>
      )}
    </>
  );
}
