import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";

import "../styles/parts.css";

interface Props<Id extends string> {
  label: string;
  tabs: readonly { id: Id; title: string }[];
  chosen: string;
  onChoose: (id: Id) => void;
  /** The panel of the chosen tab. */
  children: ComponentChildren;
}

export function Tabs<Id extends string>({ label, tabs, chosen, onChoose, children }: Props<Id>): JSX.Element {
  const name = useId();
  const list = useRef<HTMLDivElement>(null);
  const place = Math.max(
    tabs.findIndex((tab) => tab.id === chosen),
    0,
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const targets: Record<string, number> = {
      ArrowLeft: (place + tabs.length - 1) % tabs.length,
      ArrowRight: (place + 1) % tabs.length,
      Home: 0,
      End: tabs.length - 1,
    };
    const target = targets[event.key];
    // With Alt or Command, an arrow is the browser's back or forward.
    if (target === undefined || event.altKey || event.metaKey) {
      return;
    }
    event.preventDefault();
    const button = list.current?.querySelectorAll("button")[target];
    button?.focus();
    button?.click();
  };

  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} ref={list} onKeyDown={onKeyDown}>
        {tabs.map((tab, index) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            id={`${name}-${index}`}
            aria-selected={index === place}
            aria-controls={`${name}-panel`}
            tabIndex={index === place ? 0 : -1}
            onClick={() => onChoose(tab.id)}
          >
            {tab.title}
          </button>
        ))}
      </div>
      <div role="tabpanel" id={`${name}-panel`} aria-labelledby={`${name}-${place}`} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}
