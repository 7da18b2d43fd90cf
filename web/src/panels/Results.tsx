import { ChevronDown, ChevronRight, LocateFixed } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Schemas } from "../api/client";
import { ConceptLink, conceptHandle } from "../ui/concepts";
import { degree, IconButton } from "../ui/controls";
import { useSession } from "../ui/hooks";

type Hit = Schemas["Hit"];

const ROUTES: Record<string, string> = {
  under: "lies under it",
  above: "lies above it",
  link: "linked to",
  "shared ancestor": "both lie under",
  relation: "has this relation",
  none: "no direct route",
};

export function Results() {
  const { query } = useSession();
  const answer = query.answer.value;
  if (!answer) {
    return (
      <p class="muted padded">
        Drag concepts into the group, or type their names. The concepts most like the query appear
        here, even where none matches exactly.
      </p>
    );
  }
  return (
    <div class="scroll results" data-stale={query.problem.value !== null}>
      <Notices answer={answer} />
      <Hits label="Results" hits={answer.hits} />
      {answer.hits.length >= query.k.value && (
        <button type="button" class="link padded" onClick={() => query.showMore()}>
          Show more
        </button>
      )}
    </div>
  );
}

export function Notices({ answer }: { answer: Schemas["Answer"] }) {
  return (
    <div role="status">
      {answer.notices.map((notice) => (
        <p class="notice" key={notice}>
          {notice}
        </p>
      ))}
    </div>
  );
}

/** `remark` puts a word beside a hit. */
export function Hits({
  label,
  hits,
  remark,
}: {
  label: string;
  hits: Hit[];
  remark?(hit: Hit): string;
}) {
  const best = hits[0]?.score ?? 1;
  return (
    <ol class="hits" aria-label={label}>
      {hits.map((hit) => (
        <HitRow
          key={hit.id}
          hit={hit}
          share={hit.score / Math.max(1, best)}
          remark={remark?.(hit)}
        />
      ))}
    </ol>
  );
}

function HitRow({ hit, share, remark }: { hit: Hit; share: number; remark?: string }) {
  const session = useSession();
  const [isOpen, setOpen] = useState(false);
  const Twisty = isOpen ? ChevronDown : ChevronRight;
  return (
    <li aria-current={hit.id === session.settings.selected.value}>
      <div class="hit">
        <button
          type="button"
          class="hit-name"
          title={`${hit.label} (${hit.id})`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          {...conceptHandle(session, hit)}
        >
          <Twisty size={13} aria-hidden="true" />
          <span class={isOpen ? undefined : "ellipsis"}>{hit.label}</span>
        </button>
        {remark && <small>{remark}</small>}
        <span
          class={hit.exact ? "tag exact" : "tag"}
          title={
            hit.exact
              ? "The hierarchy makes the query true of it"
              : "Similar to the query, but not known to satisfy it"
          }
        >
          {hit.exact ? "exact" : "near"}
        </span>
        <span class="score" style={{ "--share": `${100 * share}%` }}>
          {degree(hit.score)}
        </span>
        <IconButton
          icon={LocateFixed}
          label={`Locate ${hit.label}`}
          onClick={() => session.reveal(hit.id)}
        />
      </div>
      {isOpen && (
        <div class="why">
          {hit.definition && <p>{hit.definition}</p>}
          {hit.explanation.map(({ operand, negated, degree: value, route, via }) => (
            <p key={`${negated} ${operand}`} class="reason">
              <span class="id">{degree(negated ? 1 - value : value)}</span>
              <span>
                <strong>{negated ? `not ${operand}` : operand}</strong>: {ROUTES[route]}{" "}
                {via && <ConceptLink concept={via} />}
              </span>
            </p>
          ))}
        </div>
      )}
    </li>
  );
}
