// The built page as a folder to publish. The harness fails any test that requests something outside it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DIST, WEB } from "../scripts/project";
import { gzippedSize } from "../scripts/size";
import { useSite } from "./harness";
import { settled, verdict } from "./reading";

const site = useSite();

test("under a sub-path, both halves of the page request only their own files", async () => {
  const page = await site.blank();
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(site.address());
  await verdict(page, "Alice wins from 12");
  await page.getByRole("link", { name: "Any game" }).click();
  await page.locator(".cm-content").waitFor();
  await settled(page);

  assert.notEqual(new URL(site.address()).pathname, "/");
  assert(requested.some((address) => address.endsWith(".wasm")));
  const foreign = requested.filter((address) => !address.startsWith(site.address()) && !address.startsWith("blob:"));
  assert.deepEqual(foreign, []);
});

test("the page links to the licence notices of its dependencies", async () => {
  const page = await site.open();
  await page.getByRole("link", { name: "Licences" }).click();
  const notices = await page.locator("body > pre").innerText();
  const { dependencies } = JSON.parse(readFileSync(join(WEB, "package.json"), "utf8")) as { dependencies: object };
  for (const name of [...Object.keys(dependencies), "wasm-bindgen", "serde_json"]) {
    assert(notices.includes(`\n${name} `), `${name} is not listed`);
  }
  assert.match(notices, /Permission is hereby granted/);
  assert.match(notices, /Apache License/);
});

test("the whole page is at most 1.5 MB gzipped", () => {
  const size = gzippedSize(DIST);
  assert(size > 0 && size <= 1_500_000, `it has ${size} bytes`);
});
