import type { Schemas } from "../api/client";
import { Reasons } from "../review/Case";
import { percent } from "../review/words";
import { Answer, useInquiry } from "../ui/attempt";
import { toggle } from "../ui/controls";
import { useSession } from "../ui/hooks";

export function Parents({ parents }: { parents: Schemas["Parent"][] }) {
  if (!parents.length) return <p class="muted">No parent suggests itself.</p>;
  return (
    <div class="parents">
      {parents.map(({ id, label, score, reasons }) => (
        <details key={id}>
          <summary title={id}>
            {label} <span class="tag">{percent(score)}</span>
          </summary>
          <Reasons reasons={reasons} />
        </details>
      ))}
    </div>
  );
}

/** They are asked for once, since the first answer needs a model to be trained. */
export function SuggestedParents({ id }: { id: string }) {
  const { curation } = useSession();
  const isShown = curation.showsParents.value;
  const parents = useInquiry(isShown ? () => curation.parentsOf(id) : null, [id]);
  return (
    <>
      <Answer to={parents} waiting="Seeking parents…">
        {(found) => <Parents parents={found} />}
      </Answer>
      <button type="button" class="link" onClick={() => toggle(curation.showsParents)}>
        {isShown ? "Hide suggestions" : "Suggest parents"}
      </button>
    </>
  );
}
