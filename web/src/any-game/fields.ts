// The fields of the address that say which game is meant, and which of its quantities.

import { type HistoryUse, setFields, useField, useFields } from "../address";
import type { GameChoice, Quantity, Shape } from "../engine/protocol";

const DEFAULT_GAME = "divisor";

const EXAMPLE_NUMBERS = [12, 7, 3, 2];

export const QUANTITIES: readonly { id: Quantity; title: string }[] = [
  { id: "outcome", title: "Who wins" },
  { id: "grundy", title: "Grundy value" },
];

type GameField = "game" | "rule" | "misere" | "let" | "start" | "where" | "n" | "to" | "fixed";
type GameFields = Partial<Record<GameField, string | null>>;

/** A link that has both a rule and a name means the rule. */
export function useGame(): GameChoice {
  const fields = useFields();
  // The editor has one kind of line break, and the places of errors must count as it does.
  const rule = fields.get("rule")?.replace(/\r\n?/g, "\n");
  return {
    ...(rule === undefined ? { name: fields.get("game") ?? DEFAULT_GAME } : { rule }),
    misere: ["1", "true"].includes(fields.get("misere") ?? ""),
    constants: readConstants(fields.get("let") ?? ""),
    start: fields.get("start")?.trim() || undefined,
    condition: fields.get("where")?.trim() || undefined,
  };
}

/** The input that is shown until the visitor types one. */
export function exampleInput({ input_names }: Shape): string {
  return input_names.map((_, index) => EXAMPLE_NUMBERS[index] ?? 1).join(" ");
}

/** A match belongs to the game that it was played in, so it ends with any change. */
export function changeGame(changes: GameFields, use: HistoryUse = "push"): void {
  setFields({ ...changes, moves: null }, use);
}

/** Reads `k = 3; S = [1, 3, 4]`. Whether each name and value makes sense is for the engine to say. */
function readConstants(text: string): [string, string][] {
  const definitions = text.split(";").filter((definition) => definition.trim() !== "");
  return definitions.map((definition) => {
    const [name = "", ...value] = definition.split("=");
    return [name.trim(), value.join("=").trim()];
  });
}

export function writeConstants(constants: [string, string][]): string {
  return constants.map(([name, value]) => `${name} = ${value}`).join("; ");
}

export function useQuantity(fallback: Quantity): [Quantity, (quantity: Quantity) => void] {
  const [chosen, choose] = useField("of", fallback);
  return [QUANTITIES.find(({ id }) => id === chosen)?.id ?? fallback, choose];
}
