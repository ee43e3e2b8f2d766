// One goal as a student sees it: whether it is met, its hints, and the field for a prediction.
import { Circle, CircleCheck, CircleDashed, CircleX } from "lucide-react";
import { type JSX, useEffect, useId, useRef, useState } from "react";
import { diagnosticsOf } from "../../../core/errors";
import { callOnMainThread, format } from "../../../core/mainThread";
import type {
  ExerciseGoal,
  GoalFeedback,
  Guess,
  GuessPrompt,
  StudentAnswers,
  Unit,
} from "../../../core/types";
import { Button } from "../../../ui/Button";
import { SelectField } from "../../../ui/fields";
import { showError } from "../../../ui/toasts";
import { counted } from "../../../ui/words";
import { showInstance } from "../session/instances";
import { setAnswers } from "../session/judging";
import { useClasswork } from "../session/state";
import { withCode } from "./Prose";

const STATUSES = {
  open: [Circle, "Open"],
  met: [CircleCheck, "Met"],
  missed: [CircleX, "Missed"],
  unchecked: [CircleDashed, "Not checked"],
} as const;
/** More choices than this are shown as a drop-down list. */
const MAX_BUTTONS = 8;
const EXAMPLES: Partial<Record<Unit, number>> = { percent: 0.25, seconds: 0.0025, watts: 25 };

interface PromptProps {
  prompt: GuessPrompt;
  onGuess: (guess: Guess) => void;
}

/** Reads a typed answer, with a note that says how it was understood or what is wrong. */
function readAnswer(text: string, { unit }: GuessPrompt): { value?: number; note: string } {
  const example = format(EXAMPLES[unit] ?? 2500, unit);
  if (text.trim() === "") return { note: unit === "plain" ? "" : `Units are welcome, as in ${example}.` };
  try {
    const value = callOnMainThread("read_quantity", { text, unit, min: 0 });
    return { value, note: `Read as ${format(value, unit, 6)}.` };
  } catch (error) {
    return { note: diagnosticsOf(error)[0]?.cause ?? "" };
  }
}

/**
 * Words the tolerance. For an answer that is a percentage, another percentage would read as percentage
 * points.
 */
const marginOf = ({ tolerance, unit }: GuessPrompt): string =>
  unit === "percent" ? `one part in ${format(1 / tolerance, "plain")}` : format(tolerance, "percent");

function NumberPrompt({ prompt, onGuess }: PromptProps): JSX.Element {
  const id = useId();
  const [text, setText] = useState("");
  const { value, note } = readAnswer(text, prompt);
  const check = (): void => {
    if (value === undefined) return;
    onGuess({ number: value });
    setText("");
  };
  return (
    <div className="field">
      <label htmlFor={id}>Your answer{prompt.tolerance > 0 && `, within ${marginOf(prompt)}`}</label>
      <div className="row end">
        <input
          id={id}
          className="grow"
          value={text}
          autoComplete="off"
          aria-describedby={`${id}-note`}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={({ key }) => key === "Enter" && check()}
        />
        <Button tone="primary" disabled={value === undefined} onClick={check}>
          Check
        </Button>
      </div>
      <small id={`${id}-note`}>{note}</small>
    </div>
  );
}

function ChoicePrompt({ prompt: { options }, onGuess }: PromptProps): JSX.Element {
  const [chosen, choose] = useState("");
  const guess = chosen === "" ? undefined : options[Number(chosen)]?.guess;
  const numbered = options.map(({ label }, at) => [String(at), label] as const);
  const check = (): void => {
    if (guess) onGuess(guess);
    choose("");
  };
  return (
    <div className="row">
      {options.length > MAX_BUTTONS ? (
        <SelectField
          label="Your answer"
          bare
          value={chosen}
          options={[["", "Choose…"], ...numbered]}
          onChange={choose}
        />
      ) : (
        numbered.map(([at, label]) => (
          <Button key={at} aria-pressed={at === chosen} onClick={() => choose(at)}>
            {label}
          </Button>
        ))
      )}
      <Button tone="primary" disabled={!guess} onClick={check}>
        Check
      </Button>
    </div>
  );
}

/** An id can be any text, even `constructor`, so inherited properties must not count. */
const ownValue = <T,>(record: Record<string, T>, id: string): T | undefined =>
  Object.hasOwn(record, id) ? record[id] : undefined;

interface Props {
  number: number;
  goal: ExerciseGoal;
  judged: GoalFeedback;
  answers: StudentAnswers;
  /** Set for the goal that the student is to work on next, which is scrolled into view. */
  next: boolean;
  readOnly: boolean;
}

export function GoalCard({ number, goal, judged, answers, next, readOnly }: Props): JSX.Element {
  const card = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (!next) return;
    card.current?.scrollIntoView({ block: "nearest" });
    // The control that had the focus went with the last question.
    if (document.activeElement === document.body) {
      (card.current?.querySelector("input") ?? card.current)?.focus({ preventScroll: true });
    }
  }, [next]);
  const { status, prompt, notes, instance } = judged;
  const wasUnchecked = useRef(false);
  // A long brief would otherwise hide what the check of a program has found.
  useEffect(() => {
    if (wasUnchecked.current && status !== "unchecked") card.current?.scrollIntoView({ block: "nearest" });
    wasUnchecked.current = status === "unchecked";
  }, [status]);
  const isOpen = status === "open" || status === "unchecked";
  const [Icon, word] = STATUSES[status];
  const hints = goal.hints.slice(0, ownValue(answers.hints, goal.id) ?? 0);
  const guess = (it: Guess): void => {
    // A double click must not spend two tries.
    if (useClasswork.getState().stale) return;
    setAnswers({
      guesses: { ...answers.guesses, [goal.id]: [...(ownValue(answers.guesses, goal.id) ?? []), it] },
    });
  };
  const askForHint = (): void => setAnswers({ hints: { ...answers.hints, [goal.id]: hints.length + 1 } });
  const Prompt = prompt?.options.length ? ChoicePrompt : NumberPrompt;
  return (
    <li ref={card} tabIndex={-1} className={`goal ${status}`} aria-label={`Goal ${number}`}>
      <Icon role="img" aria-label={word} />
      <div>
        <p>
          <strong>{judged.statement}</strong> <small>{counted(goal.points, "point")}</small>
        </p>
        <p className="goal-notes prose" aria-live="polite">
          {notes.join("\n")}
        </p>
        {prompt && !readOnly && <Prompt prompt={prompt} onGuess={guess} />}
        {isOpen && hints.length > 0 && <p className="notice prose">{withCode(hints.join("\n"))}</p>}
        {isOpen && (!readOnly || instance) && (
          <div className="goal-actions">
            {instance && (
              <button type="button" className="link" onClick={() => showInstance(instance).catch(showError)}>
                Show this instance
              </button>
            )}
            {!readOnly && hints.length < goal.hints.length && (
              <button type="button" className="link" onClick={askForHint}>
                {hints.length > 0 ? "Another hint" : "Hint"}
              </button>
            )}
            {prompt && (
              <button type="button" className="link" onClick={() => guess("pass")}>
                Give up and see the answer
              </button>
            )}
            {prompt && <small>{prompt.tries_left === 1 ? "1 try" : `${prompt.tries_left} tries`} left</small>}
          </div>
        )}
      </div>
    </li>
  );
}
