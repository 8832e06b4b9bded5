import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Starts the system's Chromium, so that no browser is downloaded. */
export function launchChromium() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Chromium is not on PATH. `deploy/install-dependencies test` installs it.");
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-gpu"] });
}
