// Everyone can use the page: from the keyboard, with a screen reader, in the dark, and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import type { Locator, Page } from "playwright-core";

import { link, useSite } from "./harness";
import { chosenTab, numberBox, settled, verdict } from "./reading";

const site = useSite();

const PHONE = { width: 360, height: 740 };
const PROJECTOR = { width: 1440, height: 900 };

/** No view has this many controls, so a walk that is longer has met a trap. */
const MAX_TAB_PRESSES = 60;

/** Every tab of both pages, and the states that look different. */
const VIEWS: Record<string, Record<string, string>> = {
  "a match": { n: "36", moves: "1" },
  "the end of a match": { n: "4", moves: "2" },
  "a huge n": { n: "2^127-1" },
  "a bad n": { n: "-3" },
  "the table as it fills": { view: "steps", n: "40", step: "12" },
  "the recursion": { view: "steps", method: "memo", n: "16", step: "20" },
  "the proof": { view: "proof" },
  "the solution": { view: "solution", language: "java" },
  "the values of a game": { page: "any", game: "kayles" },
  "a law": { page: "any", rule: "n - 1; n - p for p in primes(n)", view: "law" },
  "a counterexample": { page: "any", rule: "n - 1; n - 2", view: "check", formula: "n % 2 == 1" },
  "a match with several heaps": { page: "any", game: "nim", n: "3 5 8", view: "play" },
  "the program of a game": { page: "any", game: "take-up-to", view: "program" },
  "a grid of values": { page: "any", game: "wythoff" },
  "a board": { page: "any", game: "wythoff", n: "24 9", view: "play", moves: "to 23 9" },
  "a mistake in a rule": { page: "any", rule: "n - d for d in divisor(n)" },
};

async function seriousViolations(page: Page): Promise<string[]> {
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
}

for (const [name, fields] of Object.entries(VIEWS)) {
  test(`${name}: nothing serious in the light or the dark, and no sideways scroll on a phone`, async () => {
    const page = await site.open(link(fields), { viewport: PROJECTOR, colorScheme: "light", reducedMotion: "reduce" });
    await settled(page);
    for (const summary of await page.locator("summary").all()) {
      await summary.click();
    }
    await settled(page);
    await page.evaluate(axe.source);
    assert.deepEqual(await seriousViolations(page), []);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize(PHONE);
    await settled(page);
    assert.deepEqual(await seriousViolations(page), []);
    const overflow = await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth);
    assert(overflow <= 0, `the page is ${overflow} pixels too wide`);
  });
}

/** Presses Tab until this control has the focus. */
async function tabTo(page: Page, control: Locator): Promise<void> {
  for (let presses = 0; presses < MAX_TAB_PRESSES; presses++) {
    await page.keyboard.press("Tab");
    if (await control.evaluate((element) => element.matches(":focus-visible"))) {
      return;
    }
  }
  assert.fail(`Tab never reaches ${String(control)}`);
}

test("the first page works from the keyboard alone", async () => {
  const page = await site.open();
  await settled(page);
  await tabTo(page, numberBox(page));
  await page.keyboard.type("8");
  await verdict(page, "Alice wins from 8");
  await settled(page);

  await tabTo(page, page.getByRole("button", { name: "Hint" }));
  assert.notEqual(await page.evaluate(() => getComputedStyle(document.activeElement!).outlineStyle), "none");
  await page.keyboard.press("Enter");
  await page.locator(".match-reply p").first().waitFor();

  await tabTo(page, chosenTab(page, "Play"));
  await page.keyboard.press("ArrowRight");
  await tabTo(page, page.getByRole("button", { name: "Next" }));
  await page.keyboard.press("Space");
  await page.getByText("Step 2 of 8").waitFor();

  await tabTo(page, chosenTab(page, "Step through"));
  await page.keyboard.press("End");
  await tabTo(page, page.getByRole("radio", { name: "Python" }));
  await page.keyboard.press("ArrowRight");
  await page.getByText("#include").first().waitFor();
});

test("any game works from the keyboard alone, and the editor does not trap it", async () => {
  const page = await site.open();
  await tabTo(page, page.getByRole("link", { name: "Any game" }));
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Any game" }).waitFor();
  await settled(page);

  await tabTo(page, page.getByRole("textbox", { name: "Rule" }));
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("n - 1; n - 2");
  await verdict(page, "Alice loses from 12");

  await tabTo(page, page.getByRole("checkbox", { name: "Misère play" }));
  await page.keyboard.press("Space");
  await verdict(page, "Alice wins from 12");

  await tabTo(page, page.getByRole("slider"));
  await page.keyboard.press("ArrowRight");
  await page.getByText("n = 2: the first player wins").waitFor();
});
