// The calls of a recursion as a tree. Each number has its own column, so repeated work lines up under the first call.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Call } from "../engine/protocol";

/** The distance between neighbouring calls, and the size of one, in the picture's units. */
const PITCH = 50;
const RADIUS = 18;

/** The least and the greatest width of a column on the screen, in rem. */
const NARROWEST = 2.3;
const WIDEST = 4.4;

interface Node {
  call: Call;
  x: number;
  y: number;
  caller: Node | undefined;
}

/** A first call goes on along its caller's row, and a later one opens a new row, so no lines cross. */
function layOut(calls: Call[]): Node[] {
  const start = calls[0]?.heap ?? 0;
  const stack: Node[] = [];
  let row = 0;
  return calls.map((call) => {
    if (call.depth < stack.length) {
      row += 1;
      stack.length = call.depth;
    }
    const node = { call, x: (start - call.heap + 0.5) * PITCH, y: (row + 0.5) * PITCH, caller: stack.at(-1) };
    stack.push(node);
    return node;
  });
}

export function CallTree({ calls, current }: { calls: Call[]; current: number }): JSX.Element {
  const nodes = useMemo(() => layOut(calls), [calls]);
  const width = Math.max(...nodes.map(({ x }) => x)) + PITCH / 2;
  const height = Math.max(...nodes.map(({ y }) => y)) + PITCH / 2;
  const columns = width / PITCH;
  const made = nodes.slice(0, current + 1);
  const waiting = new Set<Node>();
  for (let node = nodes[current]; node; node = node.caller) {
    waiting.add(node);
  }
  return (
    <svg
      class="calls"
      role="img"
      aria-label={`The tree of calls, as far as call ${made.length}`}
      viewBox={`0 0 ${width} ${height}`}
      style={{ minWidth: `${columns * NARROWEST}rem`, maxWidth: `${columns * WIDEST}rem` }}
    >
      <path class="call-line" d={nodes.map(lineTo).join("")} />
      <path class="call-line" data-waiting d={[...waiting].map(lineTo).join("")} />
      {nodes.slice(current + 1).map(({ x, y }) => (
        <circle key={`${x} ${y}`} class="call-to-come" cx={x} cy={y} r={4} />
      ))}
      {made.map(({ call, x, y }, index) => (
        <g key={index} transform={`translate(${x} ${y})`} aria-current={index === current ? "step" : undefined}>
          {index === current && <Outline kind="call-halo" radius={RADIUS + 4.5} isSquare={call.cached} />}
          <CallMark look={call} label={String(call.heap)} />
        </g>
      ))}
    </svg>
  );
}

function lineTo({ x, y, caller }: Node): string {
  return caller ? `M${caller.x} ${caller.y}V${y}H${x}` : "";
}

type Look = Pick<Call, "wins" | "cached" | "repeated">;

/** Colour is never the only sign: a win is filled, a repeat is dashed, and an answer from the cache is square. */
function CallMark({ look, label = "" }: { look: Look; label?: string }): JSX.Element {
  return (
    <g class="call" data-wins={look.wins} data-cached={look.cached} data-repeated={look.repeated}>
      <Outline kind="call-ground" radius={RADIUS} isSquare={look.cached} />
      <Outline kind="call-shape" radius={RADIUS} isSquare={look.cached} />
      <text dy="0.35em" font-size={Math.min(17, 48 / Math.max(label.length, 1))}>
        {label}
      </text>
    </g>
  );
}

function Outline({ kind, radius, isSquare }: { kind: string; radius: number; isSquare: boolean }): JSX.Element {
  const side = 2 * radius;
  return <rect class={kind} x={-radius} y={-radius} width={side} height={side} rx={isSquare ? 4 : radius} />;
}

export function CallKey({ hasCache }: { hasCache: boolean }): JSX.Element {
  const plain = { wins: false, cached: false, repeated: false };
  const entries = [
    { title: "the player to move wins", look: { ...plain, wins: true } },
    { title: "loses", look: plain },
    hasCache
      ? { title: "found in the cache", look: { ...plain, cached: true } }
      : { title: "solved again", look: { ...plain, repeated: true } },
  ];
  return (
    <ul class="call-key muted" aria-label="Key">
      {entries.map(({ title, look }) => (
        <li key={title}>
          <svg viewBox="-21 -21 42 42" aria-hidden="true">
            <CallMark look={look} />
          </svg>
          {title}
        </li>
      ))}
    </ul>
  );
}
