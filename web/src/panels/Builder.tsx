/** The visual form of the query: nested groups that take drops. Their menus do the same by keyboard. */

import { EllipsisVertical, X } from "lucide-preact";
import {
  conceptItem,
  fromNodes,
  type Group,
  groupsOf,
  type Item,
  insert,
  isWithin,
  move,
  negate,
  type Operator,
  type Place,
  remove,
  setOperator,
} from "../query/tree";
import type { Session } from "../state/session";
import { IconButton } from "../ui/controls";
import { beginDrag, useDropTarget } from "../ui/drag";
import { useSession } from "../ui/hooks";
import { type Action, openMenu } from "../ui/Menu";

const HINTS: Record<Operator, string> = {
  and: "Drop concepts that all apply",
  or: "Drop alternatives",
  not: "Drop concepts to exclude",
  some: "Drop what it is related to",
};

const operatorsOf = ({ profile }: Session): Operator[] =>
  profile.relations.length ? ["and", "or", "not", "some"] : ["and", "or", "not"];

function emptyGroup({ profile }: Session, kind: Operator): Group {
  return { kind, items: [], relation: kind === "some" ? profile.relations[0] : undefined };
}

export function Builder() {
  const session = useSession();
  const { query } = session;
  return (
    <div class="builder">
      <GroupBox group={query.tree.value} place={[]} />
      <div class="palette">
        <small>Add a group</small>
        {operatorsOf(session).map((kind) => {
          const [item, label] = [emptyGroup(session, kind), kind.toUpperCase()];
          return (
            <button
              type="button"
              key={kind}
              class="operator"
              data-kind={kind}
              aria-label={`Add ${label} group`}
              onClick={() => query.edit((tree) => insert(tree, [], item))}
              onPointerDown={(event) => beginDrag(event, { item, label })}
            >
              {label}
            </button>
          );
        })}
      </div>
    </div>
  );
}

function GroupBox({ group, place }: { group: Group; place: Place }) {
  const session = useSession();
  const { query, profile } = session;
  const label = group.kind.toUpperCase();
  const target = useDropTarget<HTMLFieldSetElement>(({ item, from }) =>
    query.edit((tree) => (from ? move(tree, from, place) : insert(tree, place, item))),
  );
  const change = (kind: Operator, relation = profile.relations[0]) =>
    query.edit((tree) => setOperator(tree, place, kind, relation));

  return (
    <fieldset
      class="group"
      data-kind={group.kind}
      aria-label={`${label} group`}
      ref={target}
      onPointerDown={(event) => {
        if (place.length && !(event.target instanceof HTMLSelectElement))
          beginDrag(event, { item: group, label, from: place });
      }}
    >
      <select
        class="operator"
        data-kind={group.kind}
        aria-label="Operator"
        value={group.kind}
        onChange={(event) => change(event.currentTarget.value as Operator)}
      >
        {operatorsOf(session).map((kind) => (
          <option key={kind} value={kind}>
            {kind.toUpperCase()}
          </option>
        ))}
      </select>
      <div class="items">
        {group.kind === "some" && (
          <select
            aria-label="Relation"
            value={group.relation?.id}
            onChange={(event) =>
              change("some", profile.relations[event.currentTarget.selectedIndex])
            }
          >
            {profile.relations.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
        )}
        {group.items.map((item, index) =>
          item.kind === "concept" ? (
            <Chip key={item.id} item={item} place={[...place, index]} />
          ) : (
            <GroupBox key={index} group={item} place={[...place, index]} />
          ),
        )}
        {!group.items.length && <span class="muted">{HINTS[group.kind]}</span>}
      </div>
      <IconButton
        icon={EllipsisVertical}
        label={`Edit ${label} group`}
        onClick={(event) =>
          openMenu(event, [...additions(session, place), ...edits(session, place)])
        }
      />
    </fieldset>
  );
}

function Chip({ item, place }: { item: Item & { kind: "concept" }; place: Place }) {
  const session = useSession();
  const locate = { label: "Show in the view", run: () => session.reveal(item.id) };
  return (
    <span class="chip">
      <button
        type="button"
        class="ellipsis"
        title={`${item.label} (${item.id})`}
        aria-haspopup="menu"
        onClick={(event) => openMenu(event, [...edits(session, place), locate])}
        onPointerDown={(event) => beginDrag(event, { item, label: item.label, from: place })}
      >
        {item.label}
      </button>
      <IconButton
        icon={X}
        label={`Remove ${item.label}`}
        onClick={() => session.query.edit((tree) => remove(tree, place))}
      />
    </span>
  );
}

function additions(session: Session, place: Place): Action[] {
  const { selected, query, work } = session;
  const add = (label: string, item: Item) => ({
    label: `Add ${label}`,
    run: () => query.edit((tree) => insert(tree, place, item)),
  });
  return [
    ...(selected ? [add(selected.label, conceptItem(selected))] : []),
    ...operatorsOf(session).map((kind) =>
      add(`${kind.toUpperCase()} group`, emptyGroup(session, kind)),
    ),
    ...work.saved.value.queries
      .filter(({ nodes }) => nodes.length)
      .map(({ name, nodes }) => add(`query ${name}`, fromNodes(nodes))),
  ];
}

function edits({ query }: Session, place: Place): Action[] {
  const parent = String(place.slice(0, -1));
  const destinations = groupsOf(query.tree.value).filter(
    ([, to]) => !isWithin(to, place) && String(to) !== parent,
  );
  return [
    { label: "Negate", run: () => query.edit((tree) => negate(tree, place)) },
    ...destinations.map(([{ kind }, to]) => ({
      label: `Move to ${kind.toUpperCase()} group ${to.length ? to.map((n) => n + 1).join(".") : "at the top"}`,
      run: () => query.edit((tree) => move(tree, place, to)),
    })),
    {
      label: place.length ? "Remove" : "Clear",
      run: () => query.edit((tree) => remove(tree, place)),
    },
  ];
}
