// A program that answers the game, in the language and the form that the visitor chooses.

import type { JSX } from "preact";

import { useField } from "../address";
import type { GameChoice } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Answer } from "../parts/answer";
import { Choice } from "../parts/choice";
import "../styles/activities.css";
import { Listing } from "./listing";

const LANGUAGES = [
  { id: "python", title: "Python", file: "solution.py", comment: "#" },
  { id: "cpp", title: "C++", file: "solution.cpp", comment: "//" },
  { id: "java", title: "Java", file: "Main.java", comment: "//" },
  { id: "go", title: "Go", file: "solution.go", comment: "//" },
  { id: "javascript", title: "JavaScript", file: "solution.js", comment: "//" },
  { id: "rust", title: "Rust", file: "solution.rs", comment: "//" },
] as const;

const APPROACHES = [
  { id: "auto", title: "Automatic" },
  { id: "law", title: "Law" },
  { id: "dp", title: "Table" },
  { id: "memo", title: "Recursion with a cache" },
  { id: "recursive", title: "Plain recursion" },
] as const;

/** In milliseconds. */
const TYPING_DELAY = 150;

interface Props {
  game: GameChoice | undefined;
  /** The names of an input's numbers. */
  names?: string[];
}

export function Program({ game, names = ["n"] }: Props): JSX.Element {
  const [languageId, setLanguage] = useField("language", LANGUAGES[0].id);
  const [approachId, setApproach] = useField("approach", APPROACHES[0].id);
  const [bound, setBound] = useField("bound", "");
  const [form, setForm] = useField("form", "program");
  const language = LANGUAGES.find(({ id }) => id === languageId) ?? LANGUAGES[0];
  const approach = (APPROACHES.find(({ id }) => id === approachId) ?? APPROACHES[0]).id;
  const isFunction = form === "function";
  const asked = useAnswer(
    {
      kind: "program",
      game,
      language: language.id,
      method: approach === "auto" ? undefined : approach,
      to: bound.trim() || undefined,
      function_only: isFunction,
    },
    { delay: bound ? TYPING_DELAY : 0 },
  );

  return (
    <div class="stack">
      <Choice label="Language" options={LANGUAGES} chosen={language.id} onChoose={setLanguage} />
      <div class="program-options">
        <label class="field">
          <span class="choice-label">Method</span>
          <select value={approach} onChange={(event) => setApproach(event.currentTarget.value)}>
            {APPROACHES.map(({ id, title }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          <span class="choice-label">Largest {names.length === 1 ? names[0] : "number"}</span>
          <input
            type="text"
            value={bound}
            placeholder="such as 10^5"
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => setBound(event.currentTarget.value, "replace")}
          />
        </label>
        <label class="program-form">
          <input type="checkbox" checked={isFunction} onChange={() => setForm(isFunction ? "program" : "function")} />
          {game ? "Only the function" : "Only the function, for LeetCode"}
        </label>
      </div>
      <Answer asked={asked}>
        {(program) => <Listing {...program} file={language.file} comment={language.comment} />}
      </Answer>
    </div>
  );
}
