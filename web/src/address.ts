// The page's state lives in the fragment of its address, as in `#v=1&page=any&rule=...`.
// People keep links, so a field's name, meaning and default never change within a version.

import { useCallback, useLayoutEffect, useState } from "preact/hooks";

const VERSION = 1;

/** In characters. This is far more than any rule or match needs. */
const MAX_LINK_LENGTH = 100_000;

/** A change that is pushed can be undone by the back button. Typing replaces, so that each key is not a step. */
export type HistoryUse = "push" | "replace";

/** Why a link was not opened. */
export type LinkProblem = "newer" | "damaged" | "too-long";

interface Address {
  fields: URLSearchParams;
  problem: LinkProblem | null;
}

function refused(problem: LinkProblem): Address {
  return { fields: new URLSearchParams(), problem };
}

function read(): Address {
  if (location.hash.length > MAX_LINK_LENGTH) {
    return refused("too-long");
  }
  const fields = new URLSearchParams(location.hash.slice(1));
  // A link that was written by hand may leave the version out.
  const version = Number(fields.get("v") ?? 1);
  if (version === VERSION) {
    return { fields, problem: null };
  }
  return refused(Number.isInteger(version) && version > VERSION ? "newer" : "damaged");
}

let current = read();
const listeners = new Set<(address: Address) => void>();

function show(address: Address): void {
  current = address;
  listeners.forEach((listener) => listener(address));
}

window.addEventListener("hashchange", () => show(read()));

function useAddress(): Address {
  const [, setSeen] = useState(current);
  useLayoutEffect(() => {
    listeners.add(setSeen);
    // Another component's effect may have changed the address since this one was drawn.
    setSeen(current);
    return () => void listeners.delete(setSeen);
  }, []);
  return current;
}

/** The link that holds just these fields. */
export function linkTo(fields: Record<string, string>): string {
  return `#${new URLSearchParams({ v: String(VERSION), ...fields }).toString()}`;
}

/** Changes some fields and keeps the others. `null` removes a field. */
export function setFields(changes: Record<string, string | null>, use: HistoryUse = "push"): void {
  const fields = new URLSearchParams(current.fields);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) {
      fields.delete(name);
    } else {
      fields.set(name, value);
    }
  }
  if (fields.toString() === current.fields.toString()) {
    return;
  }
  show({ fields, problem: null });
  const link = linkTo(Object.fromEntries(fields));
  try {
    if (use === "push") {
      history.pushState(null, "", link);
    } else {
      history.replaceState(null, "", link);
    }
  } catch (error) {
    // Some browsers refuse many changes in a short time. The next change brings the address up to date.
    if (!(error instanceof DOMException)) {
      throw error;
    }
  }
}

/** All the fields, for reading. */
export function useFields(): URLSearchParams {
  return useAddress().fields;
}

export function useField(name: string, fallback: string): [string, (value: string, use?: HistoryUse) => void] {
  const value = useFields().get(name) ?? fallback;
  const setValue = useCallback((value: string, use?: HistoryUse) => setFields({ [name]: value }, use), [name]);
  return [value, setValue];
}

export function useLinkProblem(): LinkProblem | null {
  return useAddress().problem;
}
