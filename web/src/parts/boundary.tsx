import type { ComponentChildren, JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";

import "../styles/parts.css";

/** A fault in drawing one part of the page leaves the rest working. */
export function Boundary({ children }: { children: ComponentChildren }): JSX.Element {
  const boundary = useErrorBoundary((error) => console.error(error));
  const error: unknown = boundary[0];
  return error ? <Broken /> : <>{children}</>;
}

export function Broken(): JSX.Element {
  return (
    <div class="failure" role="alert">
      <p class="failure-message">This part of the page could not be shown.</p>
      <p>Your work is kept in the address, so it is safe to reload.</p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}
