import type { JSX } from "preact";
import { useReply } from "../../api/useReply";
import { Card } from "../../components/Card";
import { Icon } from "../../components/Icon";
import { ProblemNotice } from "../../components/Notice";
import { ViewHead } from "../../components/View";
import { Disclosure } from "./Disclosure";
import { OperationDetail } from "./OperationDetail";
import { Prose } from "./Prose";
import { type Route, routesTagged, type Spec } from "./spec";

const SPEC_PATH = "openapi.json";

function RouteEntry({ spec, route: { method, path, operation } }: { spec: Spec; route: Route }): JSX.Element {
  const summary = (
    <>
      <span class="method">{method}</span> <code>{path}</code> <span class="muted">{operation.summary}</span>
    </>
  );
  return <Disclosure summary={summary}>{() => <OperationDetail spec={spec} operation={operation} />}</Disclosure>;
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
          {spec.tags.map(({ name, description }) => (
            <Card key={name} title={name} note={description}>
              <div class="operations">
                {routesTagged(spec, name).map((route) => (
                  <RouteEntry key={route.method + route.path} spec={spec} route={route} />
                ))}
              </div>
            </Card>
          ))}
        </>
      )}
    </>
  );
}
