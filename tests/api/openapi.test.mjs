// Holds the real server to api/openapi.yaml, with the requests in api/examples/TASK/.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";

import { startServer } from "../support/server.mjs";
import { fetchSpecification } from "./specification.mjs";

const examples = readdirSync("api/examples").flatMap((task) =>
  readdirSync(`api/examples/${task}`).map((name) => {
    const text = readFileSync(`api/examples/${task}/${name}`, "utf8");
    return { task, name, text, request: JSON.parse(text) };
  }),
);
const tasks = [...new Set(examples.map(({ task }) => task))];

const withoutMeta = (reply) => ({ ...reply, meta: undefined });

/** A dot nests and a comma lists; a list of objects is numbered. */
function pairsOf(value, name) {
  const isObject = (part) => typeof part === "object";
  if (!isObject(value) || (Array.isArray(value) && !value.some(isObject))) return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, part]) => pairsOf(part, name ? `${name}.${key}` : key));
}

describe("the specification", { timeout: 300_000 }, () => {
  let server, api;
  before(async () => {
    server = await startServer(["--workers", "2"]);
    api = await fetchSpecification(server.url);
  });
  after(() => server.stop());

  const post = (route, request) => api.call("POST", route, { body: JSON.stringify(request) });
  const onJob = (method, path, query = "") => api.call(method, "/v1/jobs/{id}", { path: path + query });

  async function finishJob(request) {
    assert.deepEqual(api.requestFaults("/v1/jobs", request), []);
    const path = (await post("/v1/jobs", request)).headers.get("Location");
    const events = await api.call("GET", "/v1/jobs/{id}/events", { path: `${path}/events` });
    for (const [, data] of events.body.matchAll(/^data: (.*)$/gm)) {
      assert.deepEqual(api.faults({ $ref: "#/components/schemas/Job" }, JSON.parse(data)), []);
    }
    return { path, job: (await onJob("GET", path)).body };
  }

  for (const { task, name, text, request } of examples) {
    it(`fits ${task}/${name}, which gets one answer by POST, by GET and as a job`, async () => {
      const route = `/v1/${task}`;
      assert.deepEqual(api.requestFaults(route, request), []);
      const posted = await api.call("POST", route, { body: text });
      assert.equal(posted.status, 200, posted.body.detail);
      const queried = await api.call("GET", route, { path: `${route}?${new URLSearchParams(pairsOf(request))}` });
      assert.deepEqual(withoutMeta(queried.body), withoutMeta(posted.body));
      const { job } = await finishJob({ task, ...request });
      assert.deepEqual(withoutMeta(job.result), withoutMeta(posted.body));
    });
  }

  it("has examples of every task, and its own fit their schemas", () => {
    assert.deepEqual(tasks.sort(), [...api.document.components.schemas.Task.enum].sort());
    for (const route of [...tasks.map((task) => `/v1/${task}`), "/v1/jobs"]) {
      const { example } = api.document.paths[route].post.requestBody.content["application/json"];
      assert.deepEqual(api.requestFaults(route, example), []);
    }
  });

  it("names just the routes that the server has", async () => {
    const { detail } = await (await fetch(`${server.url}/nowhere`)).json();
    const served = detail.split("Choose from ")[1].match(/\/[\w/{}.]*[\w}]|\/(?=,| )/g);
    assert.deepEqual(served.filter((path) => !/^\/(assets|manual)/.test(path)).sort(), Object.keys(api.document.paths).filter((path) => !path.startsWith("/manual")).sort());
  });

  it("names just the fields that each route takes", async () => {
    const script = "sides = { 'a' } function setup() return {} end function turn() return 'a' end";
    for (const task of tasks) {
      const { body } = await post(`/v1/${task}`, { script, unheard_of: 1 });
      const taken = body.detail.split("Choose from ")[1].split(/, | or |\./).filter(Boolean);
      assert.deepEqual(new Set(taken), new Set([...api.requestFields(`/v1/${task}`), "format"]), task);
    }
  });

  it("refuses the numbers that the server refuses", async () => {
    const wrong = [{ games: 0 }, { games: 1.5 }, { games: 1e12 + 1 }, { seed: 2 ** 53 }, { confidence: 1 }, { precision: 9e-7 }];
    for (const request of [...wrong, { tolerance: -0.1 }, { max_turns: 1e6 + 1 }, { target: "even" }]) {
      assert.notDeepEqual(api.requestFaults("/v1/simulate", request), []);
      const { status, body } = await post("/v1/simulate", request);
      assert.deepEqual([status, body.field], [400, Object.keys(request)[0]]);
    }
  });

  it("is read strictly: a member that it does not name is a fault, at any depth", async () => {
    const { body } = await post("/v1/simulate", { games: 10 });
    body.measures.turns.distribution[0].surprise = 1;
    assert.match(api.faults({ $ref: "#/components/schemas/Report" }, body).join(), /surprise/);
  });

  it("fits each picture's states", async () => {
    for (const [game, shape] of Object.entries({ "fish-race": "River", "five-colours": "Board" })) {
      const { body } = await post("/v1/replay", { game, seed: 1 });
      for (const state of [body.start, body.moves.at(-1).state]) {
        assert.deepEqual(api.faults({ $ref: `#/components/schemas/${shape}` }, state), []);
      }
    }
  });

  it("fits the games", async () => {
    const { games } = (await api.call("GET", "/v1/games")).body;
    for (const game of games) {
      assert.deepEqual((await api.call("GET", "/v1/games/{name}", { path: `/v1/games/${game.name}` })).body, game);
    }
    const scripted = games.find(({ source }) => source);
    assert.deepEqual((await post("/v1/games", { script: scripted.source })).body.rules, scripted.rules);
    assert.equal((await api.call("GET", "/v1/games/{name}", { path: "/v1/games/unheard-of" })).status, 404);
  });

  it("fits problems", async () => {
    const faulty = "sides = { 'a' } function setup() return { n = 1 } end function turn(s) return s.x.y end";
    const problems = [
      [400, await api.call("POST", "/v1/simulate", { body: "{" })],
      [400, await post("/v1/simulate", { script: faulty })],
      [403, await api.call("GET", "/v1/solve", { headers: { Origin: "http://elsewhere.invalid" } })],
      [422, await post("/v1/sweep", { vary: { board_length: { from: 1, to: 1000 }, fishers: [1, 2, 3] } })],
      [422, await post("/v1/symmetry", {})],
    ];
    for (const [expected, { status, body }] of problems) assert.deepEqual([status, body.status], [expected, expected]);
  });

  it("fits a job's CSV, its listing, its cancelling and its removal", async () => {
    const request = { board_length: 3, vary: { tie: ["fish", "draw"] } };
    const { path } = await finishJob({ task: "sweep", ...request });
    const direct = await post("/v1/sweep", { ...request, format: "csv" });
    assert.equal((await onJob("GET", path, "?format=csv")).body, direct.body);
    assert.equal((await api.call("GET", "/v1/jobs", { path: "/v1/jobs?limit=1" })).body.jobs.length, 1);
    assert.equal((await onJob("DELETE", path)).status, 204);
    assert.equal((await onJob("GET", path)).status, 404);
    const endless = await post("/v1/jobs", { task: "simulate", games: 1e12 });
    assert.equal((await onJob("DELETE", endless.headers.get("Location"))).body.status, "cancelled");
  });

  it("fits the probes and the pages, and has the server's version", async () => {
    for (const route of ["/readyz", "/metrics", "/openapi.json", "/"]) assert.equal((await api.call("GET", route)).status, 200);
    assert.equal((await api.call("GET", "/healthz")).body.version, api.document.info.version);
  });
});
