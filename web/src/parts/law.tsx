import type { JSX } from "preact";

import type { Block, LawAnswer } from "../engine/protocol";
import "../styles/text.css";
import { BasisBadge } from "./basis";
import { TextView, typeset } from "./text";

/** The engine's text opens with the law itself, which is set apart like a theorem, and goes on to its proof. */
export function LawView({ answer }: { answer: LawAnswer }): JSX.Element {
  const { blocks } = answer.text;
  const gap = blocks.findIndex((block) => block.kind === "gap");
  const end = gap === -1 ? blocks.length : gap;
  return (
    <div class="law">
      <div class="law-statement" data-law={answer.basis ?? "none"}>
        {answer.basis && <BasisBadge basis={answer.basis} />}
        {blocks.slice(0, end).map((block, index) => (
          <Statement key={index} block={block} formula={answer.formula} />
        ))}
      </div>
      <TextView text={{ blocks: blocks.slice(end + 1) }} />
    </div>
  );
}

/** A line that holds the formula may hold words too, and only the formula is set as code. */
function Statement({ block, formula }: { block: Block; formula: string | null }): JSX.Element {
  // The formula stands between runs of spaces, which tells a formula such as `n` from the same letter in the words.
  const pieces = block.kind === "verbatim" ? block.content.split(/( {2,})/) : [];
  if (formula === null || !pieces.includes(formula)) {
    return <TextView text={{ blocks: [block] }} />;
  }
  return <p>{pieces.map((piece) => (piece === formula ? <code>{piece}</code> : typeset(piece)))}</p>;
}
