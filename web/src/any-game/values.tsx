// The values of the first inputs: a row for one number, and a grid for two. Any further numbers are held fixed.

import type { JSX } from "preact";

import { useField } from "../address";
import type { Extent, GameChoice, Quantity } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Choice } from "../parts/choice";
import { Downloads } from "./downloads";
import { QUANTITIES, useQuantity } from "./fields";
import { GridFigure } from "./grid-figure";
import { PlacedAnswer } from "./remarks";
import { RowFigure } from "./row-figure";
import { TextBox } from "./text-box";

/** In milliseconds. */
const TYPING_DELAY = 150;

/** This stands between the fixed numbers in a link. */
const SEPARATOR = ";";

/** A parameter of 0 often allows no move, which would make a dull picture. */
const FIRST_FIXED = "1";

export function Values({ game, names }: { game: GameChoice; names: string[] }): JSX.Element {
  const isGrid = names.length > 1;
  // In misère play, Grundy values do not tell who wins a sum, so they are not what is shown first.
  const [of, setOf] = useQuantity(game.misere ? "outcome" : "grundy");
  const [to, setTo] = useField("to", isGrid ? "24" : "100");
  const [fixedField, setFixed] = useField("fixed", FIRST_FIXED);
  const fixedNames = names.slice(2);
  const fixed = fixedNames.map((_, index) => fixedField.split(SEPARATOR)[index] ?? FIRST_FIXED);
  const fix = (index: number, text: string): void => {
    setFixed(fixed.with(index, text.replaceAll(SEPARATOR, "")).join(SEPARATOR), "replace");
  };
  const View = isGrid ? Grid : Row;
  return (
    <div class="stack">
      <div class="controls values-controls">
        <Choice label="Show" options={QUANTITIES} chosen={of} onChoose={setOf} />
        <TextBox label="Up to" text={to} onType={(text) => setTo(text, "replace")} />
        {fixedNames.map((name, index) => (
          <div key={name} class="fixed-number">
            <TextBox label={`With ${name} =`} text={fixed[index] ?? ""} onType={(text) => fix(index, text)} />
          </div>
        ))}
      </div>
      <View game={game} names={names} of={of} extent={{ to, fixed }} />
    </div>
  );
}

interface ViewProps {
  game: GameChoice;
  names: string[];
  of: Quantity;
  extent: Extent;
}

function Row({ game, names: [name = ""], of, extent }: ViewProps): JSX.Element {
  const asked = useAnswer({ kind: "table", game, of, ...extent }, { delay: TYPING_DELAY });
  return (
    <PlacedAnswer asked={asked}>
      {({ first, values }) =>
        values.length === 0 ? (
          <p class="muted">The table starts at {first}, so there is nothing to show.</p>
        ) : (
          <div class="stack">
            <RowFigure values={values} first={first} name={name} of={of} isMisere={game.misere ?? false} />
            <Downloads game={game} of={of} extent={extent} />
          </div>
        )
      }
    </PlacedAnswer>
  );
}

function Grid({ game, names, of, extent }: ViewProps): JSX.Element {
  const asked = useAnswer({ kind: "grid", game, of, ...extent }, { delay: TYPING_DELAY });
  return (
    <PlacedAnswer asked={asked}>
      {({ values }) => (
        <div class="stack">
          <GridFigure values={values} names={names} of={of} isMisere={game.misere ?? false} />
          <Downloads game={game} of={of} extent={extent} />
        </div>
      )}
    </PlacedAnswer>
  );
}
