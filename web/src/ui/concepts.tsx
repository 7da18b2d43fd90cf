/** What can be done with a concept, wherever it appears. */

import type { Name } from "../api/client";
import { conceptItem, exclude, insert } from "../query/tree";
import type { Session } from "../state/session";
import { beginDrag } from "./drag";
import { useSession } from "./hooks";
import { type Action, openMenu } from "./Menu";

export function conceptActions(session: Session, concept: Name): Action[] {
  const { work, query } = session;
  const item = conceptItem(concept);
  return [
    { label: "Add to query", keys: "A", run: () => query.edit((tree) => insert(tree, [], item)) },
    {
      label: "Exclude from query",
      keys: "N",
      run: () => query.edit((tree) => exclude(tree, item)),
    },
    {
      label: work.find("pins", concept.id) ? "Unpin" : "Pin",
      keys: "P",
      run: () => work.toggle("pins", concept),
    },
    {
      label: work.find("collection", concept.id) ? "Remove from collection" : "Collect",
      keys: "C",
      run: () => work.toggle("collection", concept),
    },
    { label: "Show in the view", keys: "V", run: () => session.reveal(concept.id) },
  ];
}

export function dragConcept(event: PointerEvent, concept: Name) {
  beginDrag(event, { item: conceptItem(concept), label: concept.label });
}

/** The props that make an element draggable as a concept, and give it the concept's menu. */
export function conceptHandle(session: Session, concept: Name) {
  return {
    onPointerDown: (event: PointerEvent) => dragConcept(event, concept),
    onContextMenu: (event: MouseEvent) => openMenu(event, conceptActions(session, concept)),
  };
}

export function ConceptLink({ concept }: { concept: Name }) {
  const session = useSession();
  return (
    <button
      type="button"
      class="concept-link"
      title={concept.id}
      onClick={() => session.reveal(concept.id)}
      {...conceptHandle(session, concept)}
    >
      {concept.label}
    </button>
  );
}
