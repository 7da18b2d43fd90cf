/** The text form of the query, with completion. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../api/client";
import { complete, type Fragment, fragmentAt } from "../query/completion";
import { useAnswer, useSession } from "../ui/hooks";
import { useSuggestions } from "../ui/suggestions";

const SUGGESTED = 6;

export function QueryText() {
  const session = useSession();
  const { query } = session;
  const text = query.text.value;
  const field = useRef<HTMLTextAreaElement>(null);
  const [fragment, setFragment] = useState<Fragment>();
  const caret = useRef<number | null>(null);

  const concepts = useAnswer(
    () => fragment && session.search(fragment.text, SUGGESTED),
    [fragment?.text],
  );
  const relations = session.profile.relations
    .filter(
      ({ label }) =>
        fragment &&
        label
          .toLowerCase()
          .replaceAll("_", " ")
          .startsWith(fragment.text.toLowerCase().replaceAll("_", " ")),
    )
    .slice(0, 2)
    .map((relation) => ({
      ...relation,
      label: `${relation.label} some`,
      spelling: `${relation.spelling} some`,
    }));
  const offers: Schemas["Spelt"][] = fragment ? [...relations, ...(concepts ?? [])] : [];

  const replace = (at: Fragment | undefined, spelling: string) => {
    if (!at) return;
    const next = complete(text, at, spelling);
    caret.current = next.caret;
    setFragment(undefined);
    query.type(next.text);
  };
  const suggestions = useSuggestions(
    offers,
    ({ spelling }) => replace(fragment, spelling),
    () => setFragment(undefined),
  );

  useLayoutEffect(() => {
    const element = field.current;
    if (!element) return;
    if (caret.current !== null) element.setSelectionRange(caret.current, caret.current);
    caret.current = null;
    element.style.height = "0";
    element.style.height = `${element.scrollHeight + 2}px`;
  }, [text]);

  // A name that is still being typed is not yet a mistake.
  const problem = offers.length ? null : query.problem.value;
  const faulty = () => {
    const start = [...text].slice(0, problem?.position ?? 0).join("").length;
    return fragmentAt(text, start + 2) ?? fragmentAt(text, start + 1);
  };
  return (
    <div class="query-text">
      <textarea
        ref={field}
        rows={1}
        aria-label="Query text"
        aria-invalid={problem !== null}
        placeholder="A and B and not C"
        value={text}
        {...suggestions.field}
        onKeyDown={(event) => {
          suggestions.field.onKeyDown(event);
          if (event.key === "Enter") event.preventDefault();
        }}
        onInput={({ currentTarget: { value, selectionStart } }) => {
          setFragment(fragmentAt(value, selectionStart));
          query.type(value);
        }}
      />
      {suggestions.list}
      {problem && (
        <p class="problem" role="alert">
          {problem.message} {problem.candidates?.length ? "Did you mean: " : ""}
          {problem.candidates?.map(({ id, label }) => (
            <button
              type="button"
              class="link"
              key={id}
              title={id}
              onClick={() => replace(faulty(), id)}
            >
              {label} ({id})
            </button>
          ))}
        </p>
      )}
    </div>
  );
}
