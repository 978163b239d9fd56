import type { Square } from "../engine/protocol";

/** The step that each arrow key takes on a grid or a board. */
export const ARROW_STEPS: Record<string, Square> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
