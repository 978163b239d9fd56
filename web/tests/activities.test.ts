// Plays, steps and takes a program away, as a visitor does.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import type { Locator, Page } from "playwright-core";

import { command, link, useSite } from "./harness";

const site = useSite();

function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

function field(page: Page, name: string): string | null {
  return new URLSearchParams(new URL(page.url()).hash.slice(1)).get(name);
}

function moves(page: Page): Locator {
  return page.getByRole("group", { name: "Your moves" }).getByRole("button");
}

function turns(page: Page): Promise<string[]> {
  return page.getByRole("log").locator("li p").allInnerTexts();
}

async function reaches(page: Page, position: string): Promise<void> {
  await page.locator('.match[aria-busy="false"] .match-heaps').getByText(position, { exact: true }).waitFor();
}

async function reachesStep(page: Page, number: number): Promise<void> {
  await page.getByText(`Step ${number} of`).waitFor();
}

test("a clicked move is answered, and the match survives a reload, an undo and the back button", async () => {
  const page = await site.open();
  await reaches(page, "12");
  assert.deepEqual(
    await moves(page).locator("strong").allInnerTexts(),
    [1, 2, 3, 4, 6].map((divisor) => `Take ${divisor}`),
  );
  await button(page, "Take 4 leaves 8").click();
  await reaches(page, "7");
  const played = ["Alice takes 4, leaving 8.", "Bob takes 1, leaving 7."];
  assert.deepEqual(await turns(page), played);

  await page.reload();
  await reaches(page, "7");
  await button(page, "Undo").click();
  await reaches(page, "12");
  assert.deepEqual(await turns(page), []);
  await page.goBack();
  await reaches(page, "7");
  assert.deepEqual(await turns(page), played);
});

test("following the hints wins, with no mistake to review", async () => {
  const page = await site.open(link({ n: "6" }));
  for (const position of ["6", "2"]) {
    await reaches(page, position);
    await button(page, "Hint").click();
    await page.getByText("You can win by").waitFor();
    await button(page, /hint$/).click();
  }
  await page.getByText("No turn gave a win away.").waitFor();
  assert.match(await page.locator(".match-winner").innerText(), /^Alice wins/);
  assert.equal(field(page, "moves"), "3;1");
});

test("a lost match names its mistake, and can be restarted", async () => {
  const page = await site.open(link({ n: "4", moves: "2" }));
  assert.match(
    await page.getByRole("region", { name: "Review" }).innerText(),
    /On turn 1, Alice could have won from 4 by taking 1, but gave the win away by taking 2/,
  );
  assert.match(await page.locator("li", { has: page.locator(".turn-mistake") }).innerText(), /Alice takes 2/);
  await button(page, "Restart").click();
  await reaches(page, "4");
  assert.equal(field(page, "moves"), null);
});

test("the computer opens for a visitor who goes second", async () => {
  const page = await site.open(link({ n: "8" }));
  await page.getByLabel("Go second").check();
  await reaches(page, "7");
  await page.getByText("Your turn, as Bob").waitFor();
  assert.deepEqual(await turns(page), ["Alice takes 1, leaving 7."]);
});

test("a match is played from the keyboard, which keeps its place", async () => {
  const page = await site.open(link({ n: "8" }));
  await button(page, "Take 4 leaves 4").press("Enter");
  await reaches(page, "3");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await reaches(page, "1");
  assert.equal(field(page, "moves"), "4;1");
});

test("a long list of moves is folded, and a move that it leaves out can be typed", async () => {
  const page = await site.open(link({ n: "720720" }));
  await reaches(page, "720720");
  assert.equal(await moves(page).count(), 16);
  await button(page, "Show 84 more").click();
  await moves(page).nth(99).waitFor();

  const box = page.getByLabel("Not every move may be listed");
  await box.fill("17");
  await box.press("Enter");
  await page.getByText("That move is not allowed").waitFor();
  assert.equal(field(page, "moves"), null);
  await box.fill("360360");
  await box.press("Enter");
  await page.getByText("Alice takes 360360, leaving 360360.").waitFor();
});

test("a link's illegal move is skipped with a notice, and its undo is obeyed", async () => {
  const page = await site.open(link({ moves: "<b>5</b>;3;undo;4" }));
  await reaches(page, "7");
  assert.match(await page.locator(".match .notice").innerText(), /skipped[^]*<b>5<\/b>/);
  assert.deepEqual(await turns(page), ["Alice takes 4, leaving 8.", "Bob takes 1, leaving 7."]);
});

test("a game of several heaps is played to its end by clicks", async () => {
  const page = await site.open(link({ page: "any", game: "kayles", n: "2 5", view: "play" }));
  const winner = page.locator(".match-winner");
  let played = 0;
  do {
    await button(page, "Hint").click();
    await button(page, /hint$/).click();
    await page.getByRole("log").locator("li").nth(played).waitFor();
    played += 2;
  } while (!(await winner.isVisible()));
  assert.match(await winner.innerText(), /^Alice wins/);
});

test("the table fills a row at a time, and marks the rows that it looks up", async () => {
  const page = await site.open(link({ view: "steps", step: "8" }));
  await button(page, "Next").click();
  await reachesStep(page, 9);
  const values = await page.locator(".filling small").allInnerTexts();
  assert.equal(values.join(" "), "loss win loss win loss win loss win loss ? ? ?");
  assert.deepEqual(await page.locator('[data-looked-up="true"] strong').allInnerTexts(), ["6", "8"]);
  assert.match(await page.locator(".stepper-caption").innerText(), /^From 9, taking 1 leaves 8/);
  assert.equal(field(page, "step"), "9");
});

test("the keys move through the steps, and stop at each end", async () => {
  const page = await site.open(link({ view: "steps" }));
  await page.getByRole("slider").focus();
  const visits = { ArrowLeft: 1, ArrowRight: 2, End: 12, PageDown: 12, PageUp: 11, Home: 1 };
  for (const [key, step] of Object.entries(visits)) {
    await page.keyboard.press(key);
    await reachesStep(page, step);
    assert.equal(field(page, "step"), String(step));
  }
});

test("the cache takes the place of the recursion's repeated calls", async () => {
  const page = await site.open(link({ view: "steps", n: "10", method: "recursive", step: "999" }));
  const calls = (kind: string): Promise<string[]> => page.locator(`.calls [data-${kind}="true"]`).allTextContents();
  await reachesStep(page, 16);
  assert.deepEqual(await calls("repeated"), ["6", "5", "4", "3", "2", "1"]);
  assert.deepEqual(await calls("cached"), []);

  await page.getByLabel("With a cache").check();
  await page.getByText("Step 1 of 11").waitFor();
  await button(page, "Next").press("End");
  await reachesStep(page, 11);
  assert.deepEqual(await calls("repeated"), []);
  assert.deepEqual(await calls("cached"), ["6"]);
});

test("a number too large to step through is refused, and a small one is offered", async () => {
  const page = await site.open(link({ view: "steps", n: "10^100" }));
  await button(page, "Step through 16 instead").click();
  await page.getByText("Step 1 of 16").waitFor();
});

async function showsProgram(page: Page, ...flags: string[]): Promise<void> {
  const expected = command("code", ...flags);
  await page.waitForFunction((source) => document.querySelector(".listing code")?.textContent === source, expected);
}

test("each language's program is the command's", async () => {
  const page = await site.open(link({ view: "solution" }));
  for (const language of ["C++", "Java", "Go", "JavaScript", "Rust", "Python"]) {
    await page.getByRole("radio", { name: language, exact: true }).check();
    await showsProgram(page, "--language", language.toLowerCase());
  }
  assert.equal(await page.locator(".listing .basis").innerText(), "proved");
});

test("the method, the bound and the form shape the program, and a bad bound is explained", async () => {
  const page = await site.open(link({ view: "solution" }));
  await page.getByRole("combobox", { name: "Method" }).selectOption("Table");
  await page.getByLabel("Largest n").fill("many");
  await page.getByRole("tabpanel").getByRole("alert").waitFor();
  await page.getByLabel("Largest n").fill("10^4");
  await page.getByLabel("Only the function").check();
  await page.reload();
  await showsProgram(page, "--method", "dp", "--to", "10^4", "--function");
  assert.equal(await page.locator(".listing .basis").innerText(), "computed");
});

test("a program is copied and downloaded whole", async () => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await site.open(link({ view: "solution", language: "java" }), { permissions });
  const expected = command("code", "--language", "java");
  await button(page, "Copy").click();
  await page.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), expected);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.equal(download.suggestedFilename(), "Main.java");
  assert.equal(await readFile(await download.path(), "utf8"), expected);
});

test("a move too long to be shown in full can still be clicked", async () => {
  const page = await site.open(link({ n: "3^200" }));
  await page.getByRole("button", { name: /^Show \d+ more$/ }).click();
  await moves(page).last().click();
  await page.getByRole("log").locator("li").nth(1).waitFor();
  assert.equal(field(page, "moves"), String(3n ** 99n));
});
