// Finds what a visitor sees on the page.

import { readFile } from "node:fs/promises";
import type { Locator, Page } from "playwright-core";

/** The first page's box for n. */
export function numberBox(page: Page): Locator {
  return page.getByRole("textbox", { name: "Starting number" });
}

/** Waits for a verdict that has these words. */
export async function verdict(page: Page, words: string | RegExp): Promise<Locator> {
  const shown = page.locator(".verdict", { hasText: words });
  await shown.waitFor();
  return shown;
}

export function chosenTab(page: Page, name: string): Locator {
  return page.getByRole("tab", { name, selected: true });
}

/** Waits until the page has been drawn, and every question on it has ended. */
export async function settled(page: Page): Promise<void> {
  await page.getByRole("tabpanel").waitFor();
  // One answer may lead to the next question, so the page must stay quiet for a few frames.
  const quiet = await page.evaluateHandle(() => ({ frames: 0 }));
  await page.waitForFunction((quiet) => {
    const isBusy = document.querySelector('.answer[style*="min-height"], [aria-busy="true"]') !== null;
    quiet.frames = isBusy ? 0 : quiet.frames + 1;
    return quiet.frames > 3;
  }, quiet);
}

/** A field of the page's address. */
export function field(page: Page, name: string): Promise<string | null> {
  return page.evaluate((name) => new URLSearchParams(location.hash.slice(1)).get(name), name);
}

/** The page and the command break their lines in different places. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function box(page: Page, name: string): Locator {
  return page.getByRole("textbox", { name, exact: true });
}

export function sees(place: Page | Locator, text: string | RegExp): Promise<void> {
  return place.getByText(text).first().waitFor();
}

export async function download(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
  return readFile(await file.path(), "utf8");
}
