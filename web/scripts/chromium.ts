// Opens the user's own Chromium, since Playwright is installed without a browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function onPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export async function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? onPath();
  if (executablePath === undefined) {
    throw new Error("Chromium is not on the path. Install it, or set CHROMIUM to the browser's program.");
  }
  return chromium.launch({ executablePath });
}
