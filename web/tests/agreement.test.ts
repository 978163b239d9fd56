// The page's answers equal the command's. The page's engine has 32-bit indices, and the command's has 64.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DIST } from "../scripts/project";
import type { FromWorker } from "../src/engine/messages";
import type { Basis, GameChoice, Kind, Quantity, Questions, Reply, Request } from "../src/engine/protocol";
import { command, link, useSite } from "./harness";
import { Dice, edgeGames, EDGES, lawfulGames, mixedGame, pairGame } from "./random-rules";
import { verdict } from "./reading";

const site = useSite();

/** Another seed gives other rules. */
const SEED = process.env.SEED ?? "1";

const QUANTITIES: Quantity[] = ["outcome", "grundy"];

type Ask = <K extends Kind>(request: Request<K>) => Promise<Questions[K]["answer"]>;

interface Solved {
  first_player_wins: boolean;
  basis: Basis;
}

function asset(pattern: RegExp): string {
  return `assets/${readdirSync(join(DIST, "assets")).find((name) => pattern.test(name))}`;
}

/** Starts the built page's own worker and engine in Chromium, so that many questions need no clicking. */
async function startEngine(): Promise<Ask> {
  const page = await site.open();
  const started = await page.evaluateHandle(
    async (files) => ({
      engine: await WebAssembly.compile(await (await fetch(files.engine)).arrayBuffer()),
      worker: new Worker(files.worker, { type: "module" }),
    }),
    { engine: asset(/\.wasm$/), worker: asset(/^worker-.*\.js$/) },
  );
  return async <K extends Kind>(request: Request<K>) => {
    const json = JSON.stringify(request);
    const ending = await started.evaluate(
      ({ engine, worker }, request) =>
        new Promise<FromWorker>((resolve) => {
          worker.onmessage = ({ data }: MessageEvent<FromWorker>) => data.kind !== "progress" && resolve(data);
          worker.postMessage({ engine, request });
        }),
      json,
    );
    assert(ending.kind === "replied", `${json} gave ${JSON.stringify(ending)}`);
    const reply = JSON.parse(ending.reply) as Reply<K>;
    assert("answer" in reply, `${json} gave ${ending.reply}`);
    return reply.answer;
  };
}

/** The flags that choose this game, under the page's limit of memory. */
function flags(game: GameChoice): string[] {
  return [
    `--rule=${game.rule}`,
    ...(game.constants ?? []).map(([name, value]) => `--let=${name}=${value}`),
    ...(game.start ? [`--start=${game.start}`] : []),
    ...(game.condition ? [`--where=${game.condition}`] : []),
    ...(game.misere ? ["--misere"] : []),
    "--max-memory=256MiB",
  ];
}

/** The command is given all the time that it needs, since the tests build it without full optimisation. */
function jsonLines<Line>(...args: string[]): Line[] {
  const lines = command(...args, "--json", "--time-limit=600").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Line);
}

async function assertVerdictsAgree(ask: Ask, game: GameChoice, heaps: string[]): Promise<void> {
  const solved = jsonLines<Solved>("solve", ...flags(game), "--conjecture", ...heaps);
  for (const [index, heap] of heaps.entries()) {
    const answer = await ask({ kind: "verdict", game, heaps: heap });
    const about = `${JSON.stringify(game)} at ${heap}`;
    assert.equal(answer.first_player_wins, solved[index]?.first_player_wins, about);
    // An exact answer may be computed or proved, depending on what was asked before it.
    assert.equal(answer.basis === "conjectured", solved[index]?.basis === "conjectured", about);
  }
}

async function assertLawsAgree(ask: Ask, game: GameChoice, of: Quantity): Promise<void> {
  const [printed] = jsonLines<{ formula: string; basis: Basis }>("law", ...flags(game), "--of", of);
  const { formula, basis } = await ask({ kind: "law", game, of });
  assert.deepEqual({ formula, basis }, { formula: printed?.formula, basis: printed?.basis }, JSON.stringify(game));
}

test("tables and verdicts of random rules agree", async () => {
  const ask = await startEngine();
  const dice = new Dice(SEED);
  for (let count = 0; count < 40; count++) {
    const game = mixedGame(dice);
    const to = String(dice.between(100, 3000));
    for (const of of QUANTITIES) {
      const printed = command("table", ...flags(game), "--of", of, "--to", to, "--format", "bfile");
      const { values } = await ask({ kind: "table", game, of, to });
      const rows = values.map((value, index) => `${index + 1} ${value}\n`);
      assert.equal(rows.join(""), printed, `${of} of ${JSON.stringify(game)}`);
    }
    await assertVerdictsAgree(ask, game, [String(dice.between(1, 300))]);
  }
});

test("grids and verdicts of random rules with a header agree", async () => {
  const ask = await startEngine();
  const dice = new Dice(SEED);
  for (let count = 0; count < 20; count++) {
    const game = pairGame(dice);
    const to = String(dice.between(5, 30));
    for (const of of QUANTITIES) {
      const printed = command("table", ...flags(game), "--of", of, "--to", to, "--format", "csv");
      const { values } = await ask({ kind: "grid", game, of, to });
      const written = (value: number): string => String(of === "outcome" ? value !== 0 : value);
      const rows = values.flatMap((column, a) =>
        column.flatMap((value, b) => (value === null ? [] : [`${a},${b},${written(value)}`])),
      );
      assert.deepEqual(rows, printed.trim().split("\n").slice(1), `${of} of ${JSON.stringify(game)}`);
    }
    await assertVerdictsAgree(ask, game, [`(${dice.between(20, 40)}, ${dice.between(0, 20)})`]);
  }
});

test("verdicts agree where a number of the header is near an edge", async () => {
  const ask = await startEngine();
  const dice = new Dice(SEED);
  for (const edge of EDGES) {
    const inputs = [-1n, 0n, 1n, edge].map((offset) => `(${edge + offset}, ${dice.near(edge)})`);
    await assertVerdictsAgree(ask, { rule: "n, c -> n - c if c > 0; n // 3 if n > 0" }, inputs);
    await assertVerdictsAgree(ask, { rule: "a, b -> (b, a // 5) if a > 0; (a // 64, b // 7) if b > 0" }, inputs);
  }
});

test("laws of random rules agree, and so do their verdicts on heaps around each edge", async () => {
  const ask = await startEngine();
  const dice = new Dice(SEED);
  for (const game of lawfulGames(dice)) {
    for (const of of QUANTITIES) {
      await assertLawsAgree(ask, game, of);
    }
    const heaps = EDGES.flatMap((edge) => [edge - 1n, edge, edge + 1n]).map(String);
    await assertVerdictsAgree(ask, game, heaps);
  }
});

test("verdicts agree where the heap and a constant are both near an edge", async () => {
  const ask = await startEngine();
  const dice = new Dice(SEED);
  for (const edge of EDGES) {
    for (const game of edgeGames(dice, edge)) {
      const heaps = [-2n, -1n, 0n, 1n, 2n, edge].map((offset) => String(edge + offset));
      await assertVerdictsAgree(ask, game, heaps);
    }
  }
});

test("a law takes account of a constant that no table reaches", async () => {
  const ask = await startEngine();
  for (const edge of EDGES) {
    // The even heaps below this even amount are losses, but the amount itself is a win: one move takes it all.
    const amount = String(edge + 2n);
    const game = { rule: `n - 1; n - ${amount}` };
    await assertLawsAgree(ask, game, "outcome");
    const below = await ask({ kind: "verdict", game, heaps: String(edge) });
    const at = await ask({ kind: "verdict", game, heaps: amount });
    assert.deepEqual([below.first_player_wins, at.first_player_wins], [false, true], game.rule);
  }
});

test("the verdict on the screen is the command's", async () => {
  const dice = new Dice(SEED);
  const page = await site.open();
  for (const edge of EDGES) {
    const game = { rule: `n - ${dice.between(1, 3)}; n - ${dice.between(4, 9)}` };
    const heap = dice.near(edge);
    const [solved] = jsonLines<Solved>("solve", ...flags(game), heap);
    await page.goto(site.address(link({ page: "any", rule: game.rule, n: heap })));
    const shown = await verdict(page, `from ${heap}`);
    assert.match(await shown.innerText(), solved?.first_player_wins ? /Alice wins from/ : /Alice loses from/);
    assert.equal(await shown.locator(".basis").textContent(), solved?.basis);
  }
});
