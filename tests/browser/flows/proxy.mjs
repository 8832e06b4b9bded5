import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withServer } from "../../support/server.mjs";
import { copied, field, follow, pageTest, press, region, sees, visit } from "../harness.mjs";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

const configuration = (port, upstream) => `daemon off; master_process off; pid pid; events {}
http {
  access_log off;
  ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
  server {
    listen 127.0.0.1:${port};
    location /tools/evenkeel/ { proxy_pass ${upstream}/; proxy_set_header Host $http_host; }
  }
}`;

async function behindNginx(upstream, work) {
  const folder = mkdtempSync(join(tmpdir(), "evenkeel-proxy-"));
  const port = await freePort();
  writeFileSync(join(folder, "nginx.conf"), configuration(port, upstream));
  const nginx = spawn("/usr/sbin/nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "ignore" });
  const exited = once(nginx, "exit");
  try {
    const url = `http://127.0.0.1:${port}/tools/evenkeel`;
    for (let tries = 0; tries < 200 && !(await fetch(`${url}/healthz`).catch(() => false)); tries++) await sleep(25);
    await work(url);
  } finally {
    nginx.kill("SIGTERM");
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }
}

export default function proxy() {
  pageTest("behind nginx, under a prefix and with a token, the views, jobs and manual all work", (page) =>
    withServer(["--token", "open-sesame"], (server) =>
      behindNginx(server.url, async (url) => {
        await visit(page, { method: "simulation", games: 1e12 }, url);
        await field(page, "Token").fill("open-sesame");
        await press(page, "Continue");
        await sees(region(page, "Verdict"), /Simulated, [\d,]{7,} games/);
        await press(page, "Stop");
        assert.ok((await copied(page, "Copy as curl")).startsWith(`curl '${url}/v1/solve'`));
        await follow(page, "Your game");
        await page.locator(".cm-content").waitFor();
        await follow(page, "Manual");
        await page.waitForURL(`${url}/manual/`);
        await page.getByRole("link", { name: "Lua reference" }).first().click();
        await page.getByRole("heading", { name: "Declarations" }).waitFor();
      }),
    ),
  );
}
