// The law that the engine finds, and the formula that a visitor proposes.

import type { JSX } from "preact";

import { useField } from "../address";
import type { GameChoice, LawAnswer, Quantity } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { BasisBadge } from "../parts/basis";
import { Choice } from "../parts/choice";
import { LawView } from "../parts/law";
import { QUANTITIES, useQuantity } from "./fields";
import { namedInput } from "./figure";
import { PlacedAnswer } from "./remarks";
import { TextBox } from "./text-box";

/** In milliseconds. */
const FORMULA_DELAY = 400;

function promptFor(of: Quantity, names: string[]): { example: string; request: string } {
  const listed = new Intl.ListFormat("en-GB").format(names);
  const sum = names.length === 1 ? listed : `(${names.join(" + ")})`;
  if (of === "grundy") {
    return { example: `${sum} % 3`, request: `Write a formula in ${listed} for the Grundy value.` };
  }
  const request = `Write a condition on ${listed} that holds just when the first player wins.`;
  return { example: `${sum} % 2 == 0`, request };
}

export function FindLaw({ game }: { game: GameChoice }): JSX.Element {
  const [of, setOf] = useQuantity("outcome");
  const asked = useAnswer({ kind: "law", game, of });
  return (
    <div class="stack">
      <Choice label="Find a law for" options={QUANTITIES} chosen={of} onChoose={setOf} />
      <PlacedAnswer asked={asked}>{(answer) => <LawView answer={answer} />}</PlacedAnswer>
    </div>
  );
}

export function CheckFormula({ game, names }: { game: GameChoice; names: string[] }): JSX.Element {
  const [of, setOf] = useQuantity("outcome");
  const [formula, setFormula] = useField("formula", "");
  const isEmpty = formula.trim() === "";
  const asked = useAnswer(isEmpty ? null : { kind: "check", game, of, formula }, { delay: FORMULA_DELAY });
  const { example, request } = promptFor(of, names);
  return (
    <div class="stack">
      <div class="controls formula-controls">
        <Choice label="Check a formula for" options={QUANTITIES} chosen={of} onChoose={setOf} />
        <TextBox
          label="Your formula"
          text={formula}
          example={`such as ${example}`}
          onType={(text) => setFormula(text, "replace")}
        />
      </div>
      {isEmpty && <p class="muted">{request} If it is wrong, you will see the smallest input where it fails.</p>}
      <div aria-live="polite">
        <PlacedAnswer asked={asked}>{(answer) => <Judgement answer={answer} names={names} />}</PlacedAnswer>
      </div>
    </div>
  );
}

function Judgement({ answer, names }: { answer: LawAnswer; names: string[] }): JSX.Element {
  if (answer.counterexample === null) {
    return <LawView answer={answer} />;
  }
  return (
    <div class="stack">
      <div class="row">
        <h3>Wrong at {namedInput(names, answer.counterexample)}</h3>
        <BasisBadge basis="computed" />
      </div>
      <LawView answer={answer} />
    </div>
  );
}
