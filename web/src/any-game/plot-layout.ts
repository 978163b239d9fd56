// Where each heap stands in the picture of the values. All lengths are in pixels.

import type { Value } from "../engine/protocol";

const TOP = 12;
const BOTTOM = 34;
const CHARACTER_WIDTH = 8;
const MIN_HEIGHT = 130;
const MAX_HEIGHT = 260;
const HEIGHT_PER_VALUE = 36;

/** Marks that are closer than this are drawn as one, and the pointer cannot tell them apart by their n alone. */
const GRAIN = 2;

/** In a crowded picture, the pointer finds the nearest mark within this distance to its left and right. */
const REACH = 6;

export interface Point {
  x: number;
  y: number;
}

export class PlotLayout {
  readonly height: number;
  readonly left: number;
  readonly right: number;
  readonly axis: number;
  readonly radius: number;
  readonly last: number;
  private readonly largest: number;
  private readonly spacing: number;

  /** `values` starts with that of the heap `first`. */
  constructor(
    private readonly values: Value[],
    private readonly first: number,
    width: number,
  ) {
    this.last = first + values.length - 1;
    this.largest = values.reduce<number>((most, value) => Math.max(most, value ?? 0), 1);
    this.height = Math.min(MIN_HEIGHT + HEIGHT_PER_VALUE * (this.largest - 1), MAX_HEIGHT);
    this.left = CHARACTER_WIDTH * Math.max(this.largest.toLocaleString("en").length + 1, "loss ".length);
    // The last label is centred on the end of the axis.
    this.right = width - (CHARACTER_WIDTH * values.length.toLocaleString("en").length) / 2;
    this.axis = this.height - BOTTOM + 12;
    this.spacing = (this.right - this.left) / values.length;
    this.radius = Math.min(Math.max(0.5 * this.spacing, 1.5), 5);
  }

  x(heap: number): number {
    return this.left + this.spacing * (heap - this.first + 0.5);
  }

  y(value: number): number {
    return TOP + (this.height - TOP - BOTTOM) * (1 - value / this.largest);
  }

  point(heap: number): Point {
    return { x: this.x(heap), y: this.y(this.values[heap - this.first] ?? 0) };
  }

  clamp(heap: number): number {
    return Math.min(Math.max(heap, this.first), this.last);
  }

  heapAt(pointer: Point): number {
    const under = this.clamp(this.first + Math.floor((pointer.x - this.left) / this.spacing));
    const reach = this.spacing < GRAIN ? Math.ceil(REACH / this.spacing) : 0;
    const distance = (heap: number): number => {
      const { x, y } = this.point(heap);
      return Math.hypot(x - pointer.x, y - pointer.y);
    };
    let nearest = under;
    for (let heap = this.clamp(under - reach); heap <= this.clamp(under + reach); heap++) {
      if (distance(heap) < distance(nearest)) {
        nearest = heap;
      }
    }
    return nearest;
  }

  /** One point for each grain that holds such a value, so that a million heaps draw quickly and no rare one is lost. */
  points(isWanted: (value: number) => boolean): Point[] {
    const byGrain = new Map<number, Point>();
    this.values.forEach((value, index) => {
      if (value === null || !isWanted(value)) {
        return;
      }
      const point = this.point(this.first + index);
      const grain = Math.round(point.x / GRAIN) * MAX_HEIGHT + Math.round(point.y / GRAIN);
      if (!byGrain.has(grain)) {
        byGrain.set(grain, point);
      }
    });
    return [...byGrain.values()];
  }

  heapTicks(): number[] {
    const labelWidth = CHARACTER_WIDTH * (this.values.length.toLocaleString("en").length + 4);
    return ticks(this.last, (this.right - this.left) / labelWidth).filter((heap) => heap >= this.first);
  }

  valueTicks(): number[] {
    return ticks(this.largest, 7);
  }
}

/** The multiples from 0 to `last` of a round step, which divides that range into no more than `most` parts. */
export function ticks(last: number, most: number): number[] {
  const least = Math.max(last / Math.max(most, 1), 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}
