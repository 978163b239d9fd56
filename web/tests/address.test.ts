// The address holds the state. The links that are written out here are of version 1, and must work for ever.

import assert from "node:assert/strict";
import { test } from "node:test";

import { link, useSite } from "./harness";
import { chosenTab, field, numberBox, settled, verdict } from "./reading";

const site = useSite();

/** Each link, the tab that it opens, and words that the page then has. */
const STORED_LINKS = [
  { fragment: "n=7", tab: "Play", words: [/Alice loses from 7/] },
  { fragment: "v=1&page=divisor&n=10%5E20%2B1&view=proof", tab: "Proof", words: [/loses from 100000000000000000001/] },
  { fragment: "v=1&n=4&moves=2", tab: "Play", words: [/The game ended at\s+1\b/] },
  { fragment: "v=1&n=8&second=1", tab: "Play", words: [/Your turn, as Bob/] },
  { fragment: "v=1&n=9&view=steps&step=4", tab: "Step through", words: [/Step 4 of 9/] },
  { fragment: "v=1&n=9&view=steps&method=memo&step=2", tab: "Step through", words: [/Step 2 of/, /calls/] },
  { fragment: "v=1&view=solution&language=java&form=function", tab: "Solution", words: [/boolean divisorGame\(/] },
  { fragment: "v=1&view=solution&language=go&approach=dp&bound=4321", tab: "Solution", words: [/func main/, /4,?321/] },
  { fragment: "v=1&page=any&game=kayles&n=12", tab: "Values", words: [/Alice wins from 12/, /n = 1: Grundy value 1/] },
  { fragment: "v=1&page=any&game=0.07&of=outcome&to=987", tab: "Values", words: [/n = 1: the first player loses/] },
  { fragment: "v=1&page=any&game=nim&misere=1&n=1+1+1&view=play", tab: "Play", words: [/Alice loses/, /Your turn/] },
  { fragment: "v=1&page=any&game=take-up-to&let=k+%3D+6&view=law", tab: "Law", words: [/n % 7/] },
  {
    fragment: "v=1&page=any&rule=n+-+1%3B+n+-+2&view=check&formula=n+%25+2+%3D%3D+1",
    tab: "Check",
    words: [/smallest counterexample is n = 2\b/],
  },
  { fragment: "v=1&page=any&rule=n+-+1&view=program&language=rust", tab: "Program", words: [/fn main/] },
  { fragment: "v=1&page=any&game=wythoff&n=4+6&view=play&moves=to+3+5", tab: "Play", words: [/from \(4,\s6\)/, /a ring/] },
  {
    fragment: "v=1&page=any&rule=n%2C+k+-%3E+n+-+k+if+k+%3E+0&start=n+-%3E+(n%2C+5)&where=n+%3E+0",
    tab: "Values",
    words: [/Alice loses/, /n = 0: not an input/],
  },
];

for (const { fragment, tab, words } of STORED_LINKS) {
  test(`the stored link #${fragment} still opens`, async () => {
    const page = await site.open(fragment);
    await settled(page);
    assert(await chosenTab(page, tab).isVisible());
    const shown = await page.getByRole("main").innerText();
    words.forEach((pattern) => assert.match(shown, pattern));
  });
}

test("what a visitor has done survives a reload, and can be sent as a link", async () => {
  const page = await site.open();
  await numberBox(page).fill("10^3+1");
  await page.getByRole("tab", { name: "Proof" }).click();
  assert.equal(await field(page, "v"), "1");
  await page.reload();
  for (const visit of [page, await site.open(new URL(page.url()).hash)]) {
    await verdict(visit, "Alice loses from 1001");
    assert.equal(await numberBox(visit).inputValue(), "10^3+1");
    assert(await chosenTab(visit, "Proof").isVisible());
  }
});

test("a rule keeps every character on its way through the address", async () => {
  const rule = "n - 1 if n % 3 + 1 & 1 # ≥ 100% & n=5?\nn // 2";
  const page = await site.open(link({ page: "any", rule: "n - 1" }));
  await page.getByRole("textbox", { name: "Rule" }).fill(rule);
  await page.waitForURL(/100/);
  await page.reload();
  await settled(page);
  assert.equal((await page.locator(".cm-line").allInnerTexts()).join("\n"), rule);
});

test("back and forward go through choices, but not through each key that was typed", async () => {
  const page = await site.open(link({ n: "5" }));
  await page.getByRole("tab", { name: "Proof" }).click();
  await numberBox(page).press("End");
  await numberBox(page).pressSequentially("432");
  await page.getByRole("link", { name: "Any game" }).click();
  await page.getByRole("heading", { name: "Any game" }).waitFor();

  await page.goBack();
  await verdict(page, "Alice wins from 5432");
  assert(await chosenTab(page, "Proof").isVisible());
  await page.goBack();
  await verdict(page, "Alice loses from 5,");
  assert(await chosenTab(page, "Play").isVisible());
  await page.goForward();
  await verdict(page, "Alice wins from 5432");
});

test("a newer, damaged or overlong link is refused with a reason, and the page still works", async () => {
  const refusals = [
    { fragment: "v=2&n=7", reason: /newer version/ },
    { fragment: "v=one&n=7", reason: /damaged/ },
    { fragment: "v=1.5&n=7", reason: /damaged/ },
    { fragment: `v=1&n=${"7".repeat(100_000)}`, reason: /too long/ },
  ];
  const page = await site.open();
  for (const { fragment, reason } of refusals) {
    await page.goto(site.address(fragment));
    assert.match(await page.getByRole("alert").innerText(), reason);
    await verdict(page, "Alice wins from 12");
    await numberBox(page).fill("9");
    await verdict(page, "Alice loses from 9");
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});

test("a choice that the page does not know gives way to the default", async () => {
  const page = await site.open("v=1&page=none&view=none&second=%E0%A4%A&unknown=1&n=7");
  await verdict(page, "Alice loses from 7");
  await page.getByText("Your turn, as Alice").waitFor();
});

test("markup in a link is shown as text", async () => {
  const markup = '<b id="planted">bold</b>';
  const page = await site.open();
  const links: Record<string, string>[] = [
    { page: "any", game: markup },
    { page: "any", rule: `n - 1 # ${markup}`, view: "program" },
    { page: "any", rule: "n - k", let: `k = ${markup}` },
    { page: "any", rule: "n - 1", view: "check", formula: markup },
  ];
  for (const fields of links) {
    await page.goto("about:blank");
    await page.goto(site.address(link(fields)));
    await settled(page);
    const typed = await page.locator("input").evaluateAll((boxes: HTMLInputElement[]) => boxes.map((box) => box.value));
    assert([await page.getByRole("main").innerText(), ...typed].join("\n").includes(markup));
    assert.equal(await page.locator("#planted").count(), 0);
  }
});
