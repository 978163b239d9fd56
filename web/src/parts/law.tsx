import type { JSX } from "preact";

import type { LawAnswer } from "../engine/protocol";
import "../styles/text.css";
import { BasisBadge } from "./basis";
import { TextView } from "./text";

/** The engine's text opens with the law itself, which is set apart like a theorem, and goes on to its proof. */
export function LawView({ answer }: { answer: LawAnswer }): JSX.Element {
  const { blocks } = answer.text;
  const gap = blocks.findIndex((block) => block.kind === "gap");
  const end = gap === -1 ? blocks.length : gap;
  return (
    <div class="law">
      <div class="law-statement" data-law={answer.basis ?? "none"}>
        {answer.basis && <BasisBadge basis={answer.basis} />}
        <TextView text={{ blocks: blocks.slice(0, end) }} />
      </div>
      <TextView text={{ blocks: blocks.slice(end + 1) }} />
    </div>
  );
}
