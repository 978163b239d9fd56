// Where each input stands in the grid of values: the first number runs across, and the second up. Lengths are in pixels.

import type { Square, Value } from "../engine/protocol";
import { type Point, ticks } from "./plot-layout";

/** The margins hold the axes' numbers and names. */
const LEFT = 32;
const RIGHT = 12;
const TOP = 24;
const BOTTOM = 42;

const MAX_CELL = 40;
const MAX_SIDE = 620;
const LABEL_WIDTH = 36;

export class GridLayout {
  readonly left = LEFT;
  readonly top = TOP;
  readonly right: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  readonly cell: number;
  readonly last: number;
  readonly largest: number;

  /** `values` is a square. */
  constructor(
    readonly values: Value[][],
    room: number,
  ) {
    const exact = Math.min(Math.min(room - LEFT - RIGHT, MAX_SIDE) / values.length, MAX_CELL);
    // Cells of whole pixels are all alike, but to round a small cell down would waste much of the room.
    this.cell = exact >= 8 ? Math.floor(exact) : exact;
    this.right = LEFT + this.cell * values.length;
    this.bottom = TOP + this.cell * values.length;
    this.width = this.right + RIGHT;
    this.height = this.bottom + BOTTOM;
    this.last = values.length - 1;
    this.largest = values.flat().reduce<number>((most, value) => Math.max(most, value ?? 0), 1);
  }

  centre([across, up]: Square): Point {
    return { x: LEFT + this.cell * (across + 0.5), y: this.bottom - this.cell * (up + 0.5) };
  }

  clamp([across, up]: Square): Square {
    const within = (number: number): number => Math.min(Math.max(number, 0), this.last);
    return [within(across), within(up)];
  }

  squareAt({ x, y }: Point): Square {
    return this.clamp([Math.floor((x - LEFT) / this.cell), Math.floor((this.bottom - y) / this.cell)]);
  }

  /** The squares that have such a value. */
  squares(isWanted: (value: number) => boolean): { square: Square; value: number }[] {
    return this.values.flatMap((column, across) =>
      column.flatMap((value, up) => (value !== null && isWanted(value) ? [{ square: [across, up], value }] : [])),
    );
  }

  /** The outline of the squares that have such a value. A run up a column is one rectangle, which draws quickly. */
  area(isWanted: (value: number) => boolean): string {
    const rectangles: string[] = [];
    this.values.forEach((column, across) => {
      let run = 0;
      [...column, null].forEach((value, up) => {
        if (value !== null && isWanted(value)) {
          run++;
        } else if (run > 0) {
          const corner = `${LEFT + this.cell * across} ${this.bottom - this.cell * up}`;
          rectangles.push(`M${corner}h${this.cell}v${this.cell * run}h${-this.cell}z`);
          run = 0;
        }
      });
    });
    return rectangles.join("");
  }

  /** The lines between the cells. */
  gaps(): string {
    const gap = (_: unknown, index: number): string =>
      `M${LEFT + this.cell * index} ${TOP}V${this.bottom}M${LEFT} ${TOP + this.cell * index}H${this.right}`;
    return this.values.map(gap).join("");
  }

  ticks(): number[] {
    return ticks(this.last, (this.right - LEFT) / LABEL_WIDTH);
  }
}
