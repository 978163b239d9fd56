// Games whose positions are several numbers, used as a visitor would use them.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import type { Point } from "../src/any-game/plot-layout";
import { command, link, useSite } from "./harness";
import { box, download, field, sees, settled, verdict } from "./reading";

const site = useSite();

function open(fields: Record<string, string> = {}, options?: BrowserContextOptions): Promise<Page> {
  return site.open(link({ page: "any", ...fields }), options);
}

function grid(page: Page): Locator {
  return page.getByRole("application", { name: "Grid of the values" });
}

function target(page: Page, name: string): Locator {
  return page.getByRole("button", { name: `Move to ${name}`, exact: true });
}

/** Where the grid draws each input, from its top left corner. */
async function places(page: Page, side: number): Promise<(a: number, b: number) => Point> {
  const cells = await page.locator(".grid-gaps").evaluate((gaps: SVGPathElement) => {
    const { x, y, width } = gaps.getBBox();
    return { x, y, width };
  });
  const cell = cells.width / side;
  return (a, b) => ({ x: cells.x + cell * (a + 0.5), y: cells.y + cell * (side - b - 0.5) });
}

test("choosing Wythoff's game brings a position that fits it, and Start and Where", async () => {
  const page = await open({ n: "9", to: "1000" });
  await settled(page);
  assert.equal(await box(page, "Where").count(), 0);
  await page.getByRole("combobox", { name: "Game" }).selectOption("wythoff");
  await verdict(page, "Alice wins from (12, 7)");
  await grid(page).waitFor();
  await box(page, "Position").fill("3 5");
  await verdict(page, "Alice loses from (3, 5)");
  await box(page, "Position").fill("(4, 6)");
  await verdict(page, "Alice wins from (4, 6)");
  await box(page, "Where").fill("a >= b");
  await sees(page.getByRole("alert"), "does not meet the condition");
  await box(page, "Position").fill("4");
  await sees(page.getByRole("alert"), "this group ends before its b");

  await page.getByRole("combobox", { name: "Game" }).selectOption("nim");
  await verdict(page, "Alice wins from 12");
  assert.equal(await field(page, "where"), null);
});

test("the grid marks just Wythoff's two lines as losses", async () => {
  const page = await open({ game: "wythoff", of: "outcome", to: "10" });
  await grid(page).waitFor();
  const placeOf = await places(page, 11);
  const numbers = [...Array(11).keys()];
  const squares = numbers.flatMap((a) => numbers.map((b) => ({ input: `${a} ${b}`, ...placeOf(a, b) })));
  const marked = await grid(page)
    .locator(".grid-losses")
    .evaluate(
      (area: SVGPathElement, squares) =>
        squares.filter(({ x, y }) => area.isPointInFill(new DOMPoint(x, y))).map(({ input }) => input),
      squares,
    );
  assert.deepEqual(marked, ["0 0", "1 2", "2 1", "3 5", "4 7", "5 3", "6 10", "7 4", "10 6"]);
});

test("the grid tells a value on hover, on tap and from the keyboard", async () => {
  const page = await open({ game: "wythoff", to: "10", where: "a > 0" }, { hasTouch: true });
  await sees(page, "a = 0, b = 0: not an input of this game");
  const placeOf = await places(page, 11);
  await grid(page).hover({ position: placeOf(3, 5) });
  await sees(page, "a = 3, b = 5: Grundy value 0, the first player loses");
  await grid(page).tap({ position: placeOf(2, 2) });
  await sees(page, "a = 2, b = 2: Grundy value 1, the first player wins");
  await grid(page).press("ArrowUp");
  await sees(page, "a = 2, b = 3: Grundy value 5");
  await box(page, "Up to").fill("301");
  await sees(page, "the page goes up to 300");
});

test("the grid keeps still while its reading changes", async () => {
  const page = await open({ game: "wythoff" });
  for (const width of [360, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    await settled(page);
    const tops = new Set<number>();
    for (const key of ["Home", "ArrowRight", "End", "PageUp", "PageUp", "PageUp", "PageUp"]) {
      await grid(page).press(key);
      tops.add(await grid(page).evaluate((picture: HTMLElement) => picture.offsetTop));
    }
    assert.equal(tops.size, 1, `at ${width} pixels`);
  }
});

test("the grid's downloads are the command's files", async () => {
  const page = await open({ game: "wythoff", to: "12" });
  const flags = ["--game", "wythoff", "--to", "12"];
  assert.equal(await download(page, "CSV"), command("table", ...flags, "--format", "csv"));
  assert.equal(await download(page, "b-file"), command("table", ...flags, "--format", "bfile"));
  assert.match(await download(page, "SVG"), /^<svg .*<title>.*Wythoff.*<\/svg>\s*$/is);
});

test("a third number is held at the value that the visitor gives", async () => {
  const page = await open({ rule: "n, least, most -> n - x for x in range(least, most + 1) if x > 0", to: "5" });
  await grid(page).press("End");
  await sees(page, "n = 5, least = 0: Grundy value 1");
  await box(page, "With most =").fill("2");
  await settled(page);
  await grid(page).press("End");
  await sees(page, "n = 5, least = 0: Grundy value 2");
});

test("an input of one number is a row, and an edited rule keeps its start", async () => {
  const page = await open({ game: "fibonacci-nim", n: "13", to: "21" });
  await verdict(page, "Alice loses");
  await page.getByRole("slider").press("End");
  await sees(page, "n = 21: Grundy value 0");
  await page.getByRole("combobox", { name: "Game" }).selectOption("Your own rule");
  assert.equal(await field(page, "start"), "n -> (n, n - 1)");
  await box(page, "Start").fill("n -> (n, n)");
  await verdict(page, "Alice wins");
});

test("Wythoff's game is won by clicking on its board, and by the keyboard", async () => {
  const page = await open({ game: "wythoff", n: "4 6", view: "play" });
  await target(page, "(3, 5)").waitFor();
  assert.equal(await page.getByRole("group", { name: "Board" }).getByRole("button").count(), 4 + 6 + 4);
  await target(page, "(3, 6)").press("ArrowDown");
  assert(await target(page, "(3, 5)").evaluate((button) => button === document.activeElement));
  await page.keyboard.press("Enter");
  await page.waitForURL(/moves=/);
  await page.reload();
  await settled(page);
  while ((await page.getByText("Well played.").count()) === 0) {
    const before = await field(page, "moves");
    await page.getByRole("button", { name: "Hint", exact: true }).click();
    await page.getByRole("button", { name: /the hint$/ }).click();
    await page.waitForFunction((before) => new URLSearchParams(location.hash).get("moves") !== before, before);
    await settled(page);
  }
  await sees(page, "No turn gave a win away.");
});

test("a position that no board can show is played by buttons", async () => {
  const page = await open({ game: "cutting-game", n: "4 5", view: "play" });
  await page.getByRole("group", { name: "Your moves" }).getByRole("button").first().click();
  await page.waitForURL(/moves=/);
  await page.getByRole("log").getByRole("listitem").first().waitFor();
});

test("the program of a game with a header is the command's", async () => {
  const page = await open({ game: "wythoff", view: "program", bound: "50" });
  assert.equal(await download(page, "Download"), command("code", "--game", "wythoff", "--to", "50"));
});

test("the editor marks the arrow, and completes the header's names", async () => {
  const page = await open({ rule: "stones, limit -> " });
  await box(page, "Rule").press("End");
  await page.keyboard.type("sto");
  await page.getByRole("option", { name: "stones" }).click();
  await page.keyboard.type(" - 1");
  await verdict(page, "Alice loses from (12, 7)");
  assert.equal(await page.locator(".rule-arrow").innerText(), "->");
});

test("a law of two numbers is proved, and a wrong formula is refuted by a pair", async () => {
  const page = await open({ rule: "n, k -> n - x for x in range(1, k + 1)", view: "law" });
  await page.locator('[data-law="proved"]').getByText("n % (k + 1) != 0").waitFor();
  const checking = await open({ game: "wythoff", view: "check", formula: "a != b" });
  await checking.getByRole("heading", { name: /Wrong at.*1.*1/ }).waitFor();
});
