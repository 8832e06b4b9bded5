// The specification that a server gives, as something to hold requests and replies to.
import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";

/** The published schemas leave room for later members. Here any member that they do not name is a fault. */
function closed(schema) {
  const describesObject = schema.$ref || schema.properties || schema.allOf || schema.oneOf || schema.anyOf;
  return describesObject ? { unevaluatedProperties: false, ...closedWithin(schema) } : closedWithin(schema);
}

function closedWithin(schema) {
  const copy = { ...schema };
  if (copy.$ref) copy.$ref = copy.$ref.replace("#/components/schemas/", "api#/$defs/");
  if (copy.properties) copy.properties = mapValues(copy.properties, closed);
  for (const part of ["items", "additionalProperties", "unevaluatedProperties"]) {
    if (typeof copy[part] === "object") copy[part] = closed(copy[part]);
  }
  for (const part of ["allOf", "oneOf", "anyOf"]) {
    if (copy[part]) copy[part] = copy[part].map(closedWithin);
  }
  return copy;
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

export async function fetchSpecification(url) {
  const document = await (await fetch(`${url}/openapi.json`)).json();
  const formats = { "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/ };
  const ajv = new Ajv({ strictTypes: false, inlineRefs: false, formats });
  ajv.addSchema({ $id: "api", $defs: mapValues(document.components.schemas, closedWithin) });
  const validators = new Map();

  const resolve = (node) => (node.$ref ? node.$ref.split("/").slice(1).reduce((at, key) => at[key], document) : node);

  function faults(schema, value) {
    const key = JSON.stringify(schema);
    if (!validators.has(key)) validators.set(key, ajv.compile(closed(schema)));
    const validate = validators.get(key);
    return validate(value) ? [] : validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`);
  }

  const requestSchema = (route) => document.paths[route].post.requestBody.content["application/json"].schema;

  function propertiesOf(schema) {
    const { properties = {}, allOf = [] } = resolve(schema);
    return [...Object.keys(properties), ...allOf.flatMap(propertiesOf)];
  }

  /** Sends a request, and asserts that the reply is one that the operation lists. Gives { status, headers, body }. */
  async function call(method, route, { path = route, body, headers } = {}) {
    const reply = await fetch(url + path, { method, body, headers });
    const text = await reply.text();
    const listed = document.paths[route][method.toLowerCase()].responses[reply.status];
    assert.ok(listed, `${method} ${route} lists no ${reply.status}: ${text}`);
    const { content, headers: promised = {} } = resolve(listed);
    for (const name of [...Object.keys(promised), "X-Request-Id"]) assert.ok(reply.headers.has(name), `No ${name}`);
    if (!content) {
      assert.equal(text, "");
      return { status: reply.status };
    }
    const type = reply.headers.get("Content-Type").split(";")[0];
    assert.ok(content[type], `${method} ${route} lists no ${type}`);
    const parsed = type.endsWith("json") ? JSON.parse(text) : text;
    assert.deepEqual(faults(content[type].schema, parsed), []);
    return { status: reply.status, headers: reply.headers, body: parsed };
  }

  return {
    document,
    call,
    faults,
    requestFaults: (route, request) => faults(requestSchema(route), request),
    requestFields: (route) => propertiesOf(requestSchema(route)),
  };
}
