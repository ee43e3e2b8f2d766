// Shows a teacher's plain text, with the first use of each term linked to the glossary, and text between
// backticks as code.
import type { JSX, ReactNode } from "react";
import { catalogue } from "../../../core/mainThread";
import { glossary } from "../../../ui/glossary/glossary";
import { Term } from "../../../ui/glossary/Term";

/** It is filled in at first use, since the glossary needs the core to have started. */
let glossaryTerms: ReturnType<typeof findTerms> | undefined;

function findTerms(): { names: Map<string, string>; terms: RegExp } {
  const names = new Map(glossary().map(({ name, title }) => [title.toLowerCase(), name]));
  const titles = [...names.keys()].sort((a, b) => b.length - a.length).map((it) => it.replace(/\W/g, "\\$&"));
  // A line could break between a term's button and its possessive ending.
  const terms = new RegExp(`\\b(${titles.join("|")})\\b(?!['’])`, "i");
  return { names, terms };
}

/** `plain` shows the parts that are not code. */
export function withCode(text: string, plain: (part: string) => ReactNode = (part) => part): ReactNode[] {
  return text.split(/`([^`\n]+)`/).map((part, at) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text never move
    at % 2 === 1 ? <code key={at}>{part}</code> : plain(part),
  );
}

export function Prose({ text }: { text: string }): JSX.Element {
  glossaryTerms ??= findTerms();
  const { names, terms } = glossaryTerms;
  const seen = new Set<string>();
  const linked = (part: string, at: number): ReactNode => {
    const name = names.get(part.toLowerCase());
    // "random" and "migration" are ordinary words, unless they are written as the algorithms are.
    const isOrdinary = catalogue.algorithms.some((it) => it.id === name && it.name !== part);
    if (name === undefined || seen.has(name) || isOrdinary) return part;
    seen.add(name);
    return (
      <Term key={at} name={name}>
        {part}
      </Term>
    );
  };
  return <p className="prose">{withCode(text.trim(), (part) => part.split(terms).map(linked))}</p>;
}
