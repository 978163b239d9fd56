// The page for any game, used as a visitor would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { command, link, useSite } from "./harness";
import { box, download, field, sees } from "./reading";

const site = useSite();

function open(fields: Record<string, string> = {}, options?: BrowserContextOptions): Promise<Page> {
  return site.open(link({ page: "any", ...fields }), options);
}

function menu(page: Page): Locator {
  return page.getByRole("combobox", { name: "Game" });
}

function verdict(page: Page): Locator {
  return page.getByRole("region", { name: "Verdict" });
}

function panel(page: Page): Locator {
  return page.getByRole("tabpanel");
}

/** Waits until the row of values under the picture starts with these. */
async function seesValues(page: Page, expected: string): Promise<void> {
  await page.waitForFunction((expected) => {
    const cells = [...document.querySelectorAll(".strip td")];
    return `${cells.map((cell) => cell.textContent).join(" ")} `.startsWith(`${expected} `);
  }, expected);
}

test("the values come first, and a built-in game brings its own rule, values and verdict", async () => {
  const page = await open();
  await seesValues(page, "0 1 0 2 0 1 0 3");
  await sees(panel(page), /^computed$/);
  await menu(page).selectOption("subtract-a-square");
  await seesValues(page, "1 0 1 2 0 1 0 1 2 0");
  assert.equal(await box(page, "Rule").innerText(), "n - s for s in squares(n)");
  await sees(verdict(page), "Alice loses from 12");
  await page.goBack();
  await seesValues(page, "0 1 0 2 0 1 0 3");
});

test("an octal code is a game, and a wrong one is refused", async () => {
  const page = await open();
  await menu(page).selectOption("An octal code");
  await seesValues(page, "1 2 3 1 4 3 2 1");
  await box(page, "Code").fill("0.07");
  await seesValues(page, "0 1 1 2 0 3 1 1");
  await box(page, "Code").fill("0.9");
  await sees(page.getByRole("alert"), /octal/);
});

test("an edited rule keeps the game's constants, survives a reload, and is undone by going back", async () => {
  const page = await open({ game: "take-up-to" });
  await seesValues(page, "1 2 3 0 1");
  await box(page, "Rule").press("End");
  await page.keyboard.type(" if x != 2");
  await seesValues(page, "1 0 1 0 1");
  assert.equal(await field(page, "let"), "k = 3");
  assert.equal(await field(page, "game"), null);
  await page.reload();
  await seesValues(page, "1 0 1 0 1");
  await page.goBack();
  await seesValues(page, "1 2 3 0 1");
  assert.equal(await box(page, "Rule").innerText(), "n - x for x in range(1, k + 1)");
});

test("the editor highlights and completes, and Tab leaves it", async () => {
  const page = await open({ rule: "n - 1 # one" });
  await seesValues(page, "1 0 1 0");
  assert.equal(await page.locator(".rule-comment").innerText(), "# one");
  await box(page, "Rule").press("ControlOrMeta+a");
  await page.keyboard.type("n - s for s in squa");
  await page.getByRole("option", { name: "squares", exact: true }).click();
  await page.keyboard.type("(n)");
  await seesValues(page, "1 0 1 2 0");
  assert.deepEqual(await page.locator(".rule-keyword").allInnerTexts(), ["for", "in"]);
  assert.deepEqual(await page.locator(".rule-function").allInnerTexts(), ["squares"]);

  await page.keyboard.type(" if is_");
  await page.getByRole("option", { name: "is_prime" }).waitFor();
  await page.keyboard.press("Tab");
  assert(await box(page, "Constants").evaluate((input) => input === document.activeElement));
});

test("errors and notes are marked at their place, and go when they are mended", async () => {
  const page = await open({ rule: "# 🎲\r\nn - d for d in divisor(n)" });
  const marked = async (kind: string): Promise<string> => {
    const marks = page.locator(`.cm-lintRange-${kind}`);
    await marks.first().waitFor();
    return (await marks.allInnerTexts()).join("");
  };
  assert.equal(await marked("error"), "divisor");
  assert.match(await page.getByRole("alert").innerText(), /there is no function.*did you mean/s);
  assert.equal(await page.getByRole("slider").count(), 0);

  await box(page, "Rule").fill("[n - 1, n - 2]");
  assert.equal(await marked("warning"), "[n - 1, n - 2]");
  await sees(page, "this list is one move");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);

  await box(page, "Rule").fill("n - 1; n - spf(n)");
  await sees(verdict(page), "is not defined");
  assert.equal(await marked("error"), "spf(n)");
});

test("constants and misère play change the answers", async () => {
  const page = await open({ game: "take-up-to", n: "5", of: "outcome" });
  await seesValues(page, "win win win loss win");
  assert.equal(await box(page, "Constants").inputValue(), "k = 3");
  await box(page, "Constants").fill("k = 4");
  await seesValues(page, "win win win win loss");
  await sees(verdict(page), "Alice loses from 5");
  await page.getByRole("checkbox", { name: "Misère" }).check();
  await seesValues(page, "loss win win win win loss");
  await sees(verdict(page), "Alice wins from 5");
  await box(page, "Constants").fill("k = 4 + oops");
  assert.equal(await page.locator(".excerpt mark").innerText(), "oops");
});

test("the box takes several heaps, gives reasons, and survives a mistake", async () => {
  const page = await open({ game: "nim" });
  await box(page, "Heaps").fill("twelve");
  await verdict(page).getByRole("alert").waitFor();
  await box(page, "Heaps").fill("3 5 6");
  await sees(verdict(page), "Alice loses");
  await verdict(page).getByText("Why?").click();
  await sees(verdict(page), "Alice moves first");
});

test("the picture tells a heap's value on hover, on tap and from the keyboard", async () => {
  const page = await open({ to: "16" }, { hasTouch: true });
  const picture = page.getByRole("slider");
  const tick = (heap: number): Locator => picture.locator("[text-anchor=middle]", { hasText: new RegExp(`^${heap}$`) });
  await tick(8).hover({ force: true });
  await sees(page, "n = 8: Grundy value 3, the first player wins");
  await tick(12).tap({ force: true });
  await sees(page, "n = 12: Grundy value 2, the first player wins");
  await picture.press("ArrowLeft");
  await sees(page, "n = 11: Grundy value 0, the first player loses");
  await picture.press("End");
  await picture.press("ArrowRight");
  assert.equal(await picture.getAttribute("aria-valuetext"), "n = 16: Grundy value 4, the first player wins");
});

test("a million heaps can be drawn, and more are refused", async () => {
  const page = await open({ to: "10^6" });
  await page.getByRole("slider").press("End");
  await sees(page, "n = 1000000: Grundy value 6");
  await box(page, "Up to").fill("10^6+1");
  await sees(panel(page), "the page goes up to 1,000,000");
});

test("the downloads are the command's files", async () => {
  const page = await open({ game: "kayles", to: "40" });
  const flags = ["--game", "kayles", "--to", "40"];
  assert.equal(await download(page, "CSV"), command("table", ...flags, "--format", "csv"));
  assert.equal(await download(page, "b-file"), command("table", ...flags, "--format", "bfile"));
  assert.equal(await download(page, "b-file"), command("table", ...flags, "--format", "bfile"));
  assert.match(await download(page, "SVG"), /^<svg .*<title>.*Kayles.*<\/svg>\s*$/is);
});

test("the law comes with its proof, for who wins and for the Grundy value", async () => {
  const page = await open({ rule: "n - 1; n - 2" });
  await page.getByRole("tab", { name: "Law" }).click();
  await sees(panel(page), "n % 3 != 0");
  await sees(panel(page), /^proved$/);
  await sees(panel(page), /^Proof/);
  await page.getByRole("radio", { name: "Grundy value" }).check();
  await sees(panel(page), "The Grundy value is");
  await sees(panel(page), /^n % 3$/);
});

test("a formula is refuted by its smallest counterexample, or proved, or has its mistake marked", async () => {
  const page = await open({ rule: "n - 1; n - 2", view: "check" });
  await box(page, "Your formula").fill("n % 3 != 0 or n == 51");
  await sees(panel(page), "The smallest counterexample is n = 51");
  await box(page, "Your formula").fill("n % 3 > 0");
  await sees(panel(page), /^proved$/);
  await box(page, "Your formula").fill("m % 3 > 0");
  assert.equal(await panel(page).locator("mark").innerText(), "m");
});

test("the match and the program follow the rule, and a new rule ends the match", async () => {
  const page = await open({ rule: "n - 2; n - 7", n: "30", view: "play" });
  const moves = page.getByRole("group", { name: "Your moves" }).getByRole("button");
  await moves.first().waitFor();
  assert.equal(await moves.count(), 2);
  await moves.filter({ hasText: "7" }).click();
  await page.waitForURL(/moves=7/);
  await box(page, "Rule").fill("n - 1; n - 2");
  assert.equal(await field(page, "moves"), null);
  await page.getByRole("tab", { name: "Program" }).click();
  await sees(page.getByRole("group", { name: "Program" }), "n % 3 != 0");
});

test("HTML in a link stays text", async () => {
  const html = `<img id="planted" src="planted.png"><b id="planted">bold</b>`;
  const valid = `n - 1 # ${html}`;
  const cases: Record<string, string>[] = [
    { rule: html },
    { game: html },
    { rule: valid, let: `k = ${html}` },
    { rule: valid, n: html, view: "check", formula: html },
  ];
  for (const fields of cases) {
    const page = await open(fields);
    await page.getByRole("alert").first().waitFor();
    await sees(page, "<img");
    assert.equal(await page.locator("#planted").count(), 0);
  }

  const page = await open({ rule: valid });
  assert.doesNotMatch(await download(page, "SVG"), /<img|<b /);
  assert.equal(await box(page, "Rule").innerText(), valid);
  await page.getByRole("tab", { name: "Program" }).click();
  await page.getByRole("group", { name: "Program" }).waitFor();
  assert.equal(await page.locator("#planted").count(), 0);
});
