// Chooses the game: a built-in one, an octal code or a rule, with its constants and its way of ending.

import type { JSX } from "preact";

import { useField, useFields } from "../address";
import type { BuiltInGame, GameChoice, Remark, Shape } from "../engine/protocol";
import { type Asked, useAnswer } from "../engine/use-answer";
import { FailureView } from "../parts/answer";
import { RuleEditor } from "./editor";
import { changeGame, writeConstants } from "./fields";
import { Excerpt, Note } from "./remarks";
import { RuleHelp } from "./rule-help";
import { TextBox } from "./text-box";

/** These two entries of the menu are not names of games, which have no spaces. */
const OWN_RULE = "own rule";
const OCTAL_CODE = "octal code";

const FIRST_OCTAL_CODE = "0.77";

interface Props {
  game: GameChoice;
  shape: Shape;
  described: Asked<"describe">;
  /** Some mistakes in a rule show only when it is run on a heap. */
  failureInPlay: Remark | null;
}

export function GameForm({ game, shape, described, failureInPlay }: Props): JSX.Element {
  const asked = useAnswer({ kind: "catalog" });
  const catalog = asked.state === "answered" ? asked.answer : null;
  const builtIn = catalog?.games.find(({ name }) => name === game.name);
  const [constants] = useField("let", writeConstants(builtIn?.constants ?? []));
  const [start] = useField("start", builtIn?.start ?? "");
  const [condition] = useField("where", "");
  const fields = useFields();
  const showsInputs = shape.has_header || fields.has("start") || fields.has("where");

  // A named game's rule is asked for without the constants, so that a mistake in those does not hide it.
  const named = useAnswer(game.name === undefined ? null : { kind: "describe", game: { name: game.name } });
  const original = named.state === "answered" ? named.answer : null;
  const rule = game.rule ?? original?.rule ?? (named.state === "working" ? null : "");

  const failure = described.state === "failed" ? described.failure : null;
  const notes = described.state === "answered" ? described.answer.notes : [];

  const editRule = (text: string): void => {
    // The first edit of a named game is a step that the back button can undo.
    const kept = { let: constants || null, start: start || null };
    changeGame({ rule: text, game: null, ...kept }, game.rule === undefined ? "push" : "replace");
  };
  const choose = (entry: string): void => {
    if (entry === OWN_RULE) {
      editRule(rule ?? "");
      return;
    }
    // What was typed for inputs of another size would be an error in the new game, or far too much work.
    const inputSize = catalog?.games.find(({ name }) => name === entry)?.input_size ?? 1;
    const forgotten = inputSize === shape.input_names.length ? {} : { n: null, to: null, fixed: null };
    const name = entry === OCTAL_CODE ? FIRST_OCTAL_CODE : entry;
    changeGame({ game: name, rule: null, let: null, start: null, where: null, ...forgotten });
  };
  const entry = game.name === undefined ? OWN_RULE : (builtIn?.name ?? OCTAL_CODE);
  const ownDescription = `The rule lists what can be left after one move${shape.has_header ? "" : " from n"}.`;

  return (
    <div class="game-form">
      <div class="field">
        <div class="game-names">
          <GameMenu games={catalog?.games} chosen={entry} onChoose={choose} />
          {catalog && entry === OCTAL_CODE && (
            <TextBox label="Code" text={game.name ?? ""} onType={(code) => changeGame({ game: code }, "replace")} />
          )}
        </div>
        <p class="game-description">{game.name === undefined ? ownDescription : original?.description}</p>
      </div>
      <div class="field">
        <span class="caption" id="rule-label">
          Rule
        </span>
        <RuleEditor
          rule={rule}
          functions={catalog?.functions ?? []}
          error={failure ?? failureInPlay}
          notes={notes}
          labelledBy="rule-label"
          describedBy="rule-remarks"
          onEdit={editRule}
        />
        <div id="rule-remarks">
          {described.state === "failed" && <FailureView failure={described.failure} retry={described.retry} />}
          {failure?.place && failure.place.text !== rule && <Excerpt place={failure.place} />}
          {notes.map((note, index) => (
            <Note key={index} note={note} />
          ))}
        </div>
      </div>
      <TextBox
        label="Constants"
        text={constants}
        example="such as k = 3; S = [1, 4]"
        onType={(text) => changeGame({ let: text }, "replace")}
      />
      {showsInputs && (
        <div class="game-inputs">
          <TextBox
            label="Start"
            text={start}
            example={builtIn?.start ?? "the position as typed"}
            onType={(text) => changeGame({ start: text }, "replace")}
          />
          <TextBox
            label="Where"
            text={condition}
            example={`such as ${shape.input_names.at(-1)} >= 1`}
            onType={(text) => changeGame({ where: text }, "replace")}
          />
        </div>
      )}
      <label class="misere">
        <input
          type="checkbox"
          checked={game.misere}
          onChange={(event) => changeGame({ misere: event.currentTarget.checked ? "1" : null })}
        />
        <span>
          Misère play <span class="caption">Whoever cannot move wins.</span>
        </span>
      </label>
      <RuleHelp functions={catalog?.functions ?? []} />
    </div>
  );
}

interface MenuProps {
  games: BuiltInGame[] | undefined;
  chosen: string;
  onChoose: (entry: string) => void;
}

function GameMenu({ games, chosen, onChoose }: MenuProps): JSX.Element {
  return (
    <div class="field">
      <label class="caption" for="game-menu">
        Game
      </label>
      <select id="game-menu" value={chosen} onChange={(event) => onChoose(event.currentTarget.value)}>
        {games && (
          <>
            <option value={OWN_RULE}>Your own rule</option>
            <option value={OCTAL_CODE}>An octal code</option>
            <optgroup label="Built-in games">
              {games.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </optgroup>
          </>
        )}
      </select>
    </div>
  );
}
