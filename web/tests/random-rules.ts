// Rules and heaps that are drawn from a seed, so that a failure can be repeated.

import { createHash } from "node:crypto";

import type { GameChoice } from "../src/engine/protocol";

/** A browser's index has 32 bits, JavaScript's numbers are exact to 53, and the engine's fast integers have 64. */
export const EDGES = [31n, 32n, 53n, 64n].map((bits) => 1n << bits);

export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  /** Both ends are included. */
  between(least: number, most: number): number {
    const digest = createHash("sha256").update(`${this.seed} ${this.throws++}`).digest();
    return least + (digest.readUInt32BE() % (most - least + 1));
  }

  pick<Item>(items: Item[]): Item {
    return items[this.between(0, items.length - 1)]!;
  }

  near(edge: bigint): string {
    return String(edge + BigInt(this.between(-2, 2)));
  }
}

/** Any mixture of clauses. Its table is quick, but it may well have no law. */
export function mixedGame(dice: Dice): GameChoice {
  const small = (): number => dice.between(2, 7);
  const huge = (): string => dice.near(dice.pick(EDGES));
  const clauses = [
    () => `n - ${small()}`,
    () => `n // ${small()}`,
    () => `n - k for k in range(1, n // ${small()} + 1, ${small()})`,
    () => `n - d for d in divisors(n) if d % ${small()} != 0`,
    () => `n // p for p in prime_factors(n) if p != ${small()}`,
    () => `n - s for s in ${dice.pick(["squares(n)", "primes(n)", "fibonacci(n)", `powers(${small()}, n)`])}`,
    () => `n - d for d in digits(n, ${small()}) if d > 0`,
    () => `[k, n - ${small()} - k] for k in range(n)`,
    () => `n - ${huge()}`,
    () => `n // ${huge()}`,
    () => `(n * ${huge()} + ${huge()}) // ${small()} % n`,
    () => `n - 1 - xor(n, ${huge()}) % ${small()}`,
    () => `n - k for k in range(1, min(n, ${huge()}), ${huge()})`,
    () => `n - d for d in powers(${huge()}, n)`,
    () => `n - ${small()} if (n + ${huge()}) % ${huge()} % ${small()} == 0`,
    () => `n - 1 - popcount(n << ${dice.pick([31, 32, 53, 64])} | ${huge()}) % ${small()}`,
  ];
  const rule = Array.from({ length: dice.between(1, 3) }, () => dice.pick(clauses)()).join("; ");
  const splits = rule.includes("[");
  return { rule, misere: !splits && dice.between(1, 4) === 1 };
}

/** A game on two numbers that only shrink. It may have a start, and a condition that leaves some inputs out. */
export function pairGame(dice: Dice): GameChoice {
  const small = (): number => dice.between(1, 4);
  const huge = (): string => dice.near(dice.pick(EDGES));
  const clauses = [
    () => `a - ${small()}`,
    () => `(a, b - ${small()})`,
    () => `(a - k, b - ${small()} * k) for k in range(1, a + 1)`,
    () => `(a - k, b) for k in range(1, min(a, b) + 1)`,
    () => `(b, a // ${small() + 1}) if a > 0`,
    () => `[(k, b), (a - k, b // 2)] for k in range(1, a)`,
    () => `(a - 1, b - ${huge()})`,
    () => `(a - 1, b * ${huge()} % (b + 1))`,
  ];
  const moves = Array.from({ length: dice.between(2, 4) }, () => dice.pick(clauses)()).join("; ");
  return {
    rule: `a, b -> ${moves}`,
    misere: !moves.includes("[") && dice.between(1, 4) === 1,
    start: dice.pick([undefined, `a, b -> (b + ${small()}, a)`]),
    condition: dice.pick([undefined, `a + ${small()} >= b`]),
  };
}

/** One game of each family whose laws are found quickly. */
export function lawfulGames(dice: Dice): GameChoice[] {
  const amounts = (): string => `[${dice.between(1, 3)}, ${dice.between(4, 6)}, ${dice.between(7, 12)}]`;
  return [
    { rule: `n - s for s in ${amounts()}` },
    { rule: "n - s for s in S", constants: [["S", amounts()]], misere: true },
    { rule: `n - k for k in range(1, ${dice.between(3, 40)})` },
    { rule: `n - p for p in powers(${dice.between(2, 7)}, n)` },
    { rule: `n - d for d in divisors(n) if d < n and d % ${2 * dice.between(1, 3)} != 0` },
  ];
}

/** Games whose constant is near an edge. Cut down to 32 bits, it would be small and would change the answers. */
export function edgeGames(dice: Dice, edge: bigint): GameChoice[] {
  const constants = (): [string, string][] => [["c", dice.near(edge)]];
  return [
    { rule: `n // ${dice.between(2, 5)} if n < c; n // ${dice.between(6, 9)}`, constants: constants() },
    { rule: `n - c; n // ${dice.between(2, 5)}`, constants: constants() },
    { rule: `n // c; n % c if n >= c; n // ${dice.between(2, 5)}`, constants: constants() },
  ];
}
