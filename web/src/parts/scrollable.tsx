import type { ComponentChildren, JSX } from "preact";

import "../styles/parts.css";

/** Wide content scrolls inside this frame, which the keyboard can reach, and the page stays still. */
export function Scrollable({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scrollable" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
