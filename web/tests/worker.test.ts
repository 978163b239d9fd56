// The engine works apart from the page, which outlives whatever becomes of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";

import type { ToWorker } from "../src/engine/messages";
import { link, useSite } from "./harness";
import { numberBox, verdict } from "./reading";

const site = useSite();

/** No heap's moves can ever be listed, so all work on this rule goes on until it is stopped. */
const ENDLESS_RULE = "n - 1 for k in range(10 ** 30) if pow(k, k, 7) == n + 7";

/** A tampered worker misbehaves when it is asked for the verdict on this number. */
const UNLUCKY = "777";

async function runFirstInWorkers(page: Page, script: string): Promise<void> {
  await page.route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: script + (await response.text()) });
  });
}

function someWorkerEnds(page: Page): Promise<unknown> {
  return Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
}

/** Opens the first page, with workers that run `mishap` just before they answer for the unlucky number. */
async function openTampered(page: Page, mishap: () => void): Promise<void> {
  const listener = `self.addEventListener("message", ({ data }) => {
    const { kind, heaps } = JSON.parse(data.request);
    if (kind === "verdict" && heaps === "${UNLUCKY}") (${mishap.toString()})();
  });`;
  await runFirstInWorkers(page, listener);
  await page.goto(site.address());
  await verdict(page, "Alice wins from 12");
}

function hang(): void {
  console.log("hanging");
  for (;;);
}

/** Asks about the unlucky number, and waits until a worker has begun to hang on it. */
async function beginHanging(page: Page): Promise<void> {
  const hanging = page.waitForEvent("console", (message) => message.text() === "hanging");
  await numberBox(page).fill(UNLUCKY);
  await hanging;
}

/** From now on, every verdict that is drawn is noted, however briefly it shows. The result reads the notes. */
async function watchVerdicts(page: Page): Promise<() => Promise<string>> {
  const seen = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    const observer = new MutationObserver(() => seen.add(document.querySelector(".verdict")?.textContent ?? ""));
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    return seen;
  });
  return () => seen.evaluate((seen) => [...seen].join("\n"));
}

async function assertStillWorks(page: Page): Promise<void> {
  await numberBox(page).fill("15");
  await verdict(page, "Alice loses from 15");
  assert.equal(await page.getByRole("alert").count(), 0);
}

test("typing goes on while the engine works without end", async () => {
  const page = await site.open(link({ page: "any", rule: ENDLESS_RULE }));
  await page.getByRole("progressbar").first().waitFor();
  const editor = page.locator(".cm-content");
  await editor.press("Control+End");
  await editor.pressSequentially(" # still here");
  assert.equal(await editor.innerText(), `${ENDLESS_RULE} # still here`);
  await page.getByRole("progressbar").first().waitFor();

  await editor.fill("n - 1");
  await verdict(page, "Alice");
});

test("long work says what it is doing, and can be stopped and tried again", async () => {
  const page = await site.open(link({ page: "any", rule: ENDLESS_RULE }));
  const answer = page.getByRole("tabpanel").locator(".answer").first();
  await answer.getByRole("status").filter({ hasNotText: "Working…" }).waitFor();
  assert(await answer.getByRole("progressbar").isVisible());

  const ended = someWorkerEnds(page);
  await answer.getByRole("button", { name: "Stop" }).click();
  await answer.getByText("Stopped.").waitFor();
  await ended;

  await answer.getByRole("button", { name: "Try again" }).click();
  await answer.getByRole("progressbar").waitFor();
});

test("a newer question ends the worker that is busy with an older one", async () => {
  const page = await site.blank();
  await openTampered(page, hang);
  await beginHanging(page);
  assert.equal(await page.locator(".verdict").count(), 0, "the verdict on 12 is out of date");
  const ended = someWorkerEnds(page);
  await assertStillWorks(page);
  await ended;
});

test("an answer that comes after a newer question is never shown", async () => {
  const page = await site.open();
  await verdict(page, "Alice wins from 12");
  const verdictsSeen = await watchVerdicts(page);
  // The visitor types again at the very moment when the older question goes to its worker.
  await numberBox(page).evaluate((box: HTMLInputElement, older) => {
    const post = Reflect.get(Worker.prototype, "postMessage") as (message: ToWorker) => void;
    Worker.prototype.postMessage = function (message: ToWorker) {
      post.call(this, message);
      if (message.request.includes("verdict") && message.request.includes(older)) {
        box.value = "20";
        box.dispatchEvent(new Event("input"));
      }
    };
  }, UNLUCKY);
  await numberBox(page).fill(UNLUCKY);
  await verdict(page, "Alice wins from 20");
  assert.match(await verdictsSeen(), /from 20/);
  assert.doesNotMatch(await verdictsSeen(), new RegExp(UNLUCKY));
});

test("a number past the limit is refused, and the page still works", async () => {
  const page = await site.open(link({ n: "10^10^10" }));
  await page.getByRole("alert").filter({ hasText: /digits/ }).first().waitFor();
  await assertStillWorks(page);
});

test("a rule from a link meets the time limit, and the page still works", async () => {
  const page = await site.blank();
  // The engine's clock runs a hundred times too fast, so that the test need not wait.
  const fastClock = "{ const now = performance.now.bind(performance); performance.now = () => 100 * now(); }";
  await runFirstInWorkers(page, fastClock);
  await page.goto(site.address(link({ page: "any", rule: ENDLESS_RULE })));
  await page.getByRole("alert").filter({ hasText: "the time limit of 20 seconds has passed" }).first().waitFor();
  await page.getByRole("link", { name: "Divisor Game" }).click();
  await assertStillWorks(page);
});

test("a rule from a link meets the memory limit, and the page still works", async () => {
  const page = await site.open(link({ page: "any", rule: "n - len(sorted((n << 99999) + k for k in range(10 ** 9)))" }));
  await page.getByRole("alert").filter({ hasText: /memory/ }).filter({ hasNotText: "crashed" }).first().waitFor();
  await page.getByRole("link", { name: "Divisor Game" }).click();
  await assertStillWorks(page);
});

test("an engine that never looks at the clock is ended, and the page still works", async () => {
  const page = await site.blank();
  await page.clock.install();
  await openTampered(page, hang);
  await page.getByRole("tab", { name: "Proof" }).click();
  await page.locator(".law").waitFor();
  await beginHanging(page);
  await page.clock.fastForward("00:31");
  await page.getByRole("alert").filter({ hasText: "the engine gave no answer in 30 seconds" }).waitFor();
  await assertStillWorks(page);
});

test("a crash inside the engine gives a message, and the page still works", async () => {
  const page = await site.blank();
  await openTampered(page, () => {
    // The engine reads the clock in the middle of its own code, which is then left half run.
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await numberBox(page).fill(UNLUCKY);
  await page.getByRole("alert").filter({ hasText: "the engine crashed" }).waitFor();
  await assertStillWorks(page);
});

for (const file of ["engine_bg-*.wasm", "worker-*.js"]) {
  test(`if ${file} does not arrive, the page says so and can try again`, async () => {
    const page = await site.blank();
    await page.route(`**/${file}`, (route) => route.abort());
    await page.goto(site.address());
    const message = page.getByRole("region", { name: "Verdict" }).getByRole("alert");
    assert.match(await message.innerText(), /the engine could not be loaded/i);
    await page.unrouteAll();
    await message.getByRole("button", { name: "Try again" }).click();
    await verdict(page, "Alice wins from 12");
  });
}
