// Builds the command, whose answers the page must match, and runs the browser tests on the page in `dist`.

import { readdirSync } from "node:fs";
import { join } from "node:path";

import { fail, run, targetFolder, WEB } from "./project";

const folder = join(WEB, "tests");
const tests = readdirSync(folder)
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => join(folder, name));
if (tests.length === 0) {
  fail(`there are no tests in ${folder}`);
}

run("cargo", ["build", "--locked", "--package", "divisor-game-cli"]);
process.env.DIVISOR_GAME = join(targetFolder(), "debug", "divisor-game");

// Each file opens a browser of its own, so they take turns.
const runner = ["--import", import.meta.resolve("tsx"), "--test", "--test-concurrency=1", "--test-reporter=spec"];
run(process.execPath, [...runner, ...tests]);
