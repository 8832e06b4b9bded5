// Gives each test a clean page against the real server, and fails it on any sign of trouble in the page.
import assert from "node:assert/strict";
import { it } from "node:test";
import { startServer } from "../support/server.mjs";
import { launchChromium } from "./chromium.mjs";

const PATIENCE_MS = 30_000;

/** Chromium logs every refused request as an error, and refusals are what many tests are about. */
const REFUSAL = /^Failed to load resource/;

/** It fetches the icon late, and complains if the test has moved on to a blank page by then. */
const LATE_ICON = /icon\.svg' from origin 'null'/;

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 780 };

let browser;
let sharedPage;
let troubles;
export let server;

/** Collects errors, breaches of the content security policy (which are logged as errors), and requests to elsewhere. */
function watchForTrouble(context) {
  const found = [];
  context.on("weberror", (thrown) => found.push(thrown.error().stack));
  context.on("console", (message) => {
    const isExpected = REFUSAL.test(message.text()) || LATE_ICON.test(message.text());
    if (["error", "warning"].includes(message.type()) && !isExpected) found.push(message.text());
  });
  context.on("request", (request) => {
    if (!/^(blob:)?http:\/\/(127\.0\.0\.1|localhost):/.test(request.url())) found.push(`requested ${request.url()}`);
  });
  return found;
}

export async function start() {
  [browser, server] = await Promise.all([launchChromium(), startServer()]);
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", permissions });
  context.setDefaultTimeout(PATIENCE_MS);
  troubles = watchForTrouble(context);
  sharedPage = await context.newPage();
}

export async function stop() {
  await Promise.all([browser?.close(), server?.stop()]);
}

/** Runs in the page, which would otherwise store things again as it is left. */
function clearStorage() {
  [localStorage, sessionStorage].forEach((area) => area.clear());
  Storage.prototype.setItem = () => undefined;
}

/** Much cheaper than a new page, which is a new process. */
async function wipe(page) {
  if (page.url().startsWith("http")) await page.evaluate(clearStorage);
  await page.unrouteAll();
  await page.goto("about:blank");
  await page.setViewportSize(DESKTOP);
  await page.emulateMedia({ colorScheme: "light" });
}

/** A test whose body gets a blank page with nothing stored. */
export function pageTest(name, body) {
  it(name, { timeout: 8 * PATIENCE_MS }, async () => {
    try {
      await body(sharedPage);
    } finally {
      await wipe(sharedPage);
      assert.deepEqual(troubles.splice(0), []);
    }
  });
}

/** Opens the page with `state` in its fragment. */
export function visit(page, state = {}, url = server.url) {
  return page.goto(`${url}/#${new URLSearchParams(state)}`);
}

/** Waits until the text is on show within `place`. */
export function sees(place, text) {
  return place.getByText(text).first().waitFor();
}

export const field = (page, label) => page.getByLabel(label, { exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Waits for the error beside an input, and gives its text. */
export async function errorBeside(page, label) {
  const input = field(page, label).and(page.locator('[aria-invalid="true"]'));
  return page.locator(`[id="${await input.getAttribute("aria-describedby")}"] .field-error`).innerText();
}

export async function copied(page, button) {
  await press(page, button);
  await sees(page, "Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}
