// How much the page adds to the API's own time, and how much it loads before its first view.
import { launchChromium } from "../browser/chromium.mjs";
import { report, withServer } from "./harness.mjs";

const LENGTHS = Array.from({ length: 40 }, (_, index) => 9 + (index % 5));

const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs in the page: milliseconds from the slider's move until the frame with the new charts has been drawn. */
function timeSliderMove(length) {
  const slider = document.querySelector('[aria-label="Board length slider"]');
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      // A task that is queued from a frame's callback runs after that frame's layout and paint.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe([...document.querySelectorAll(".chart")].at(-1), { childList: true });
    const start = performance.now();
    slider.value = length;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** Runs in the page: the bytes that came over the network, headers included. */
function bytesLoaded() {
  const entries = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  return entries.reduce((sum, { transferSize }) => sum + transferSize, 0);
}

async function measure(server, page) {
  await page.goto(server.url);
  await page.locator(".chart svg").first().waitFor();
  report("first view, compressed, with its API replies", (await page.evaluate(bytesLoaded)) / 1024, {
    atMost: 200,
    unit: "KiB",
  });

  const extras = [];
  const calls = [];
  for (const length of LENGTHS) {
    const sent = page.waitForRequest(/\/v1\/solve$/);
    const whole = await page.evaluate(timeSliderMove, length);
    const request = (await sent).postDataJSON();
    const start = performance.now();
    await server.post("/v1/solve", request);
    calls.push(performance.now() - start);
    extras.push(whole - calls.at(-1));
  }
  const note = `median of ${LENGTHS.length}; the call takes ${median(calls).toFixed(1)} ms`;
  report("slider to redrawn race, beyond the API call alone", median(extras), { atMost: 50, unit: "ms", note });
}

export default async function dashboard() {
  const browser = await launchChromium();
  try {
    await withServer([], async (server) =>
      measure(server, await browser.newPage({ viewport: { width: 1280, height: 900 } })),
    );
  } finally {
    await browser.close();
  }
}
