// Measures the time from opening the page to its first verdict, each time with an empty cache.

import type { Browser } from "playwright-core";

import { visit } from "./visit";

const VISITS = 9;

/** The page's own clock starts when the browser begins to open it. */
async function timeToVerdict(browser: Browser, address: string): Promise<number> {
  const page = await browser.newPage();
  await page.goto(address, { waitUntil: "commit" });
  const shownAt = await page.waitForFunction(
    () => /Alice (wins|loses) from/.test(document.body?.innerText ?? "") && performance.now(),
  );
  const milliseconds = Number(await shownAt.jsonValue());
  await page.close();
  return Math.round(milliseconds);
}

await visit(async (browser, address) => {
  const times: number[] = [];
  while (times.length < VISITS) {
    times.push(await timeToVerdict(browser, address));
  }
  console.log(`Milliseconds to the first verdict: ${times.join(", ")}`);
  times.sort((first, second) => first - second);
  console.log(`The median is ${times[Math.floor(VISITS / 2)]}.`);
});
