// Value against heap. A loss is a cross on the bottom line and a win is a dot above it, so colour is never needed.

import type { JSX, TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";

import type { Quantity, Value } from "../engine/protocol";
import { PlotLayout, type Point } from "./plot-layout";

/** Page Up and Page Down cross the picture in this many steps. */
const LEAPS = 10;

interface Props {
  /** These start with the value of the heap `first`. */
  values: Value[];
  first: number;
  name: string;
  of: Quantity;
  width: number;
  /** The chosen heap, and what is said about it. */
  heap: number;
  reading: string;
  onPoint: (heap: number) => void;
}

export function outcomeWord(value: number): string {
  return value === 0 ? "loss" : "win";
}

export function Plot({ values, first, name, of, width, heap, reading, onPoint }: Props): JSX.Element {
  const layout = useMemo(() => new PlotLayout(values, first, width), [values, first, width]);
  const marks = useMemo(() => <Marks layout={layout} />, [layout]);
  const chosen = layout.point(heap);

  const onPointer = (event: TargetedPointerEvent<HTMLDivElement>): void => {
    const box = event.currentTarget.getBoundingClientRect();
    onPoint(layout.heapAt({ x: event.clientX - box.left, y: event.clientY - box.top }));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const leap = Math.ceil(values.length / LEAPS);
    const targets: Record<string, number> = {
      ArrowLeft: heap - 1,
      ArrowDown: heap - 1,
      ArrowRight: heap + 1,
      ArrowUp: heap + 1,
      PageDown: heap - leap,
      PageUp: heap + leap,
      Home: first,
      End: layout.last,
    };
    const target = targets[event.key];
    // With Alt or Command, an arrow is the browser's back or forward.
    if (target !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      onPoint(layout.clamp(target));
    }
  };

  return (
    <div
      class="plot"
      role="slider"
      tabIndex={0}
      aria-label="Picture of the values"
      aria-valuemin={first}
      aria-valuemax={layout.last}
      aria-valuenow={heap}
      aria-valuetext={reading}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
    >
      <svg width="100%" height={layout.height} aria-hidden="true">
        <Axes layout={layout} name={name} of={of} />
        {marks}
      </svg>
      <svg class="plot-overlay" width="100%" height={layout.height} aria-hidden="true">
        <path class="plot-cursor" d={`M${chosen.x} 0V${layout.axis}`} />
        <circle class="plot-chosen" cx={chosen.x} cy={chosen.y} r={layout.radius + 4} />
      </svg>
    </div>
  );
}

function Axes({ layout, name, of }: { layout: PlotLayout; name: string; of: Quantity }): JSX.Element {
  const { left, right, axis } = layout;
  return (
    <g>
      {layout.valueTicks().map((value) => (
        <g key={value}>
          <path class="plot-rule" d={`M${left} ${layout.y(value)}H${right}`} />
          <text x={left - 8} y={layout.y(value)} text-anchor="end" dominant-baseline="central">
            {of === "grundy" ? value.toLocaleString("en") : outcomeWord(value)}
          </text>
        </g>
      ))}
      <path class="plot-axis" d={`M${left} ${axis}H${right}`} />
      <text x={left - 8} y={axis + 18} text-anchor="end">
        {name}
      </text>
      {layout.heapTicks().map((heap) => (
        <g key={heap}>
          <path class="plot-axis" d={`M${layout.x(heap)} ${axis}v4`} />
          <text x={layout.x(heap)} y={axis + 18} text-anchor="middle">
            {heap.toLocaleString("en")}
          </text>
        </g>
      ))}
    </g>
  );
}

function Marks({ layout }: { layout: PlotLayout }): JSX.Element {
  const wins = layout.points((value) => value !== 0);
  const losses = layout.points((value) => value === 0);
  return (
    <g>
      <path class="plot-wins" d={dots(wins)} stroke-width={2 * layout.radius} />
      <path class="plot-losses" d={crosses(losses, Math.max(0.8 * layout.radius, 2))} />
    </g>
  );
}

export function Legend(): JSX.Element {
  const centre = [{ x: 6, y: 6 }];
  return (
    <span class="legend">
      <span>
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path class="plot-wins" d={dots(centre)} stroke-width={8} />
        </svg>
        first player wins
      </span>
      <span>
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path class="plot-losses" d={crosses(centre, 3.5)} />
        </svg>
        first player loses
      </span>
    </span>
  );
}

/** A line of no length with round ends is a dot. */
function dots(points: Point[]): string {
  return points.map(({ x, y }) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");
}

export function crosses(points: Point[], arm: number): string {
  const side = 2 * arm;
  return points.map(({ x, y }) => `M${x - arm} ${y - arm}l${side} ${side}m0 ${-side}l${-side} ${side}`).join("");
}
