// The first page: the verdict, the reason and the proof.

import assert from "node:assert/strict";
import { test } from "node:test";

import { command, link, useSite } from "./harness";
import { numberBox, oneLine, verdict } from "./reading";

const site = useSite();

test("the page opens with the rule and a verdict, with nothing to set up", async () => {
  const page = await site.open();
  await verdict(page, "Alice wins from 12");
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), "The Divisor Game");
  assert.equal(await numberBox(page).inputValue(), "12");
  assert.match(await page.getByRole("main").innerText(), /whoever cannot move loses/);
});

test("each n gets its verdict and its reason, in the command's words", async () => {
  const page = await site.open();
  for (const n of [1, 2, 3, 7, 1000]) {
    await numberBox(page).fill(String(n));
    const shown = await verdict(page, new RegExp(`Alice ${n % 2 === 0 ? "wins" : "loses"} from ${n}\\b`));
    const paragraphs = await shown.locator("p").allTextContents();
    const explained = oneLine(command("explain", String(n)));
    assert(paragraphs.length > 1, `${n} has no reason`);
    for (const paragraph of paragraphs) {
      assert(explained.includes(oneLine(paragraph)), `the command does not say: ${paragraph}`);
    }
  }
});

test("a huge n is answered exactly", async () => {
  const page = await site.open();
  const results = [
    { n: "9007199254740993", words: "Alice loses from 9007199254740993" },
    { n: "2^64", words: "Alice wins from 18446744073709551616" },
    { n: "10^100+1", words: "Alice loses from 1000" },
    { n: "10^5000", words: "Alice wins from 1000" },
  ];
  for (const { n, words } of results) {
    await numberBox(page).fill(n);
    const shown = await verdict(page, words);
    assert.equal(await shown.locator(".basis").textContent(), "proved");
  }
});

test("a bad n gets a message at the box and no verdict, until it is put right", async () => {
  const page = await site.open();
  const mistakes = [
    { n: "-3", message: /negative/ },
    { n: "2.5", message: /whole/ },
    { n: "12x", message: /not a number/ },
    { n: "1,009", message: /ambiguous/ },
    { n: "", message: /type a number/ },
  ];
  for (const { n, message } of mistakes) {
    await numberBox(page).fill(n);
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
    assert.equal(await numberBox(page).getAttribute("aria-invalid"), "true");
    assert.equal(await page.locator(".verdict").count(), 0);
  }
  await numberBox(page).fill("1009");
  await verdict(page, "Alice loses from 1009");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the verdict unfolds into a game, move by move", async () => {
  const page = await site.open(link({ n: "6" }));
  await page.getByText("See it move by move").click();
  await page.locator("details[open] table").first().waitFor();
  assert.match(await page.locator("details[open]").innerText(), /Bob/);
});

test("the proof is the one that the command finds", async () => {
  const page = await site.open();
  await page.getByRole("tab", { name: "Proof" }).click();
  const law = page.locator(".law");
  assert.equal(await law.locator(".basis").textContent(), "proved");
  assert.match(await law.innerText(), /n is even/);
  const lines = await law.locator(".proof-line").allInnerTexts();
  const printed = oneLine(command("law"));
  assert(lines.length > 1);
  for (const line of lines) {
    assert(printed.includes(oneLine(line)), `the command does not say: ${line}`);
  }
});

test("computed, proved and conjectured are told apart by words and by shapes", async () => {
  const links = {
    computed: link({ page: "any", game: "nim", n: "3 5 6" }),
    proved: link({ n: "10^30" }),
    conjectured: link({ page: "any", rule: "n - 1; n - 2 if n == 10 ** 12", n: "10^30" }),
  };
  const shapes = new Set<string>();
  for (const [basis, fragment] of Object.entries(links)) {
    const page = await site.open(fragment);
    const badge = (await verdict(page, "Alice")).locator(".basis");
    assert.equal(await badge.textContent(), basis);
    assert(await badge.isVisible());
    shapes.add((await badge.locator("path").getAttribute("d")) ?? "");
    await page.close();
  }
  assert.equal(shapes.size, 3);
});
