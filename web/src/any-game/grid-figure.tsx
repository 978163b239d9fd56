// The values of two numbers. A loss is a solid square with a cross and a win is a faint one, so colour is never needed.

import type { JSX, TargetedPointerEvent } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Quantity, Square, Value } from "../engine/protocol";
import { ARROW_STEPS } from "../parts/arrows";
import "../styles/grid.css";
import { Figure, readingOf } from "./figure";
import { GridLayout } from "./grid-layout";
import { crosses } from "./plot";
import { useWidth } from "./use-width";

/** From the least Grundy value above 0 to the largest. Text can be read on all of them. */
const SHADES = [0.1, 0.16, 0.22, 0.28, 0.34, 0.4];

/** These are in pixels. A smaller cell has no room for a cross, or for the digits of its value. */
const MIN_MARKED_CELL = 7;
const MIN_NUMBERED_CELL = 16;
const DIGIT_WIDTH = 8;

/** Page Up and Page Down cross the picture in this many steps. */
const LEAPS = 10;

interface Props {
  values: Value[][];
  names: string[];
  of: Quantity;
  isMisere: boolean;
}

export function GridFigure({ values, names, of, isMisere }: Props): JSX.Element {
  const [square, setSquare] = useState<Square>([0, 0]);
  const [frame, width] = useWidth();
  const layout = useMemo(() => new GridLayout(values, width), [values, width]);
  const reading = readingOf(names, square, values[square[0]]?.[square[1]] ?? null, of);
  return (
    <Figure reading={reading} announcesReading legend={<Legend of={of} />} of={of} isMisere={isMisere}>
      <div ref={frame}>
        {width > 0 && <Picture layout={layout} names={names} of={of} square={square} onPoint={setSquare} />}
      </div>
    </Figure>
  );
}

interface PictureProps {
  layout: GridLayout;
  names: string[];
  of: Quantity;
  square: Square;
  onPoint: (square: Square) => void;
}

function Picture({ layout, names, of, square, onPoint }: PictureProps): JSX.Element {
  const cells = useMemo(() => <Cells layout={layout} of={of} />, [layout, of]);
  const { x, y } = layout.centre(square);
  const reach = layout.cell / 2 + 1;

  const onPointer = (event: TargetedPointerEvent<HTMLDivElement>): void => {
    const box = event.currentTarget.getBoundingClientRect();
    onPoint(layout.squareAt({ x: event.clientX - box.left, y: event.clientY - box.top }));
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const leap = Math.ceil(layout.values.length / LEAPS);
    const steps: Record<string, Square> = {
      ...ARROW_STEPS,
      PageDown: [0, -leap],
      PageUp: [0, leap],
      Home: [-layout.last, 0],
      End: [layout.last, 0],
    };
    const step = steps[event.key];
    // With Alt or Command, an arrow is the browser's back or forward.
    if (step && !event.altKey && !event.metaKey) {
      event.preventDefault();
      onPoint(layout.clamp([square[0] + step[0], square[1] + step[1]]));
    }
  };

  return (
    <div
      class="plot grid"
      style={{ width: `${layout.width}px` }}
      role="application"
      tabIndex={0}
      aria-label="Grid of the values"
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
    >
      <svg width="100%" height={layout.height} aria-hidden="true">
        {cells}
        <Axes layout={layout} names={names} />
      </svg>
      <svg class="plot-overlay" width="100%" height={layout.height} aria-hidden="true">
        <path class="plot-cursor" d={`M${x} ${y + reach}V${layout.bottom}M${x - reach} ${y}H${layout.left}`} />
        <rect class="plot-chosen" x={x - reach} y={y - reach} width={2 * reach} height={2 * reach} />
      </svg>
    </div>
  );
}

function Cells({ layout, of }: { layout: GridLayout; of: Quantity }): JSX.Element {
  const { cell, largest } = layout;
  const shadeOf = (value: number): number => Math.floor(((value - 1) / largest) * SHADES.length);
  const isMarked = cell >= MIN_MARKED_CELL;
  const isNumbered = of === "grundy" && cell >= Math.max(MIN_NUMBERED_CELL, DIGIT_WIDTH * String(largest).length);
  const losses = isMarked ? layout.squares((value) => value === 0).map(({ square }) => layout.centre(square)) : [];
  const numbered = isNumbered ? layout.squares((value) => value !== 0) : [];
  return (
    <g>
      {SHADES.map((shade, index) => (
        <path key={shade} class="grid-wins" fill-opacity={shade} d={layout.area((value) => shadeOf(value) === index)} />
      ))}
      <path class="grid-losses" d={layout.area((value) => value === 0)} />
      {isMarked && <path class="grid-gaps" d={layout.gaps()} />}
      <path class="grid-crosses" d={crosses(losses, cell / 5)} />
      <g class="grid-numbers" text-anchor="middle">
        {numbered.map(({ square, value }) => (
          <text key={square.join()} {...layout.centre(square)} dominant-baseline="central">
            {value}
          </text>
        ))}
      </g>
    </g>
  );
}

function Axes({ layout, names: [across, up] }: { layout: GridLayout; names: string[] }): JSX.Element {
  const { left, right, top, bottom } = layout;
  return (
    <g>
      <text class="grid-name" x={left - 14} y={top - 10}>
        {up} ↑
      </text>
      <text class="grid-name" x={right} y={bottom + 36} text-anchor="end">
        {across} →
      </text>
      {layout.ticks().map((number) => {
        const { x, y } = layout.centre([number, number]);
        return (
          <g key={number}>
            <text x={x} y={bottom + 17} text-anchor="middle">
              {number}
            </text>
            <text x={left - 6} y={y} text-anchor="end" dominant-baseline="central">
              {number}
            </text>
          </g>
        );
      })}
    </g>
  );
}

function Legend({ of }: { of: Quantity }): JSX.Element {
  return (
    <span class="legend">
      <span>
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <rect class="grid-wins" width={12} height={12} fill-opacity={SHADES[1]} />
        </svg>
        first player wins{of === "grundy" && "; a larger value has a stronger shade"}
      </span>
      <span>
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <rect class="grid-losses" width={12} height={12} />
          <path class="grid-crosses" d={crosses([{ x: 6, y: 6 }], 2.5)} />
        </svg>
        first player loses{of === "grundy" && "; the value is 0"}
      </span>
    </span>
  );
}
