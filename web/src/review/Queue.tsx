/** The list of items. Only a stretch of it is fetched and drawn. */

import { MessageSquare } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Schemas } from "../api/client";
import { type Review, WINDOW } from "../state/review";
import { count, Segments, Select } from "../ui/controls";
import { pixels } from "../ui/pixels";
import { FINDINGS, percent, relation } from "./words";

const ROW = 48;
const STATUSES = [
  ["open", "Open"],
  ["accepted", "Accepted"],
  ["rejected", "Rejected"],
  ["all", "All"],
] as const;
const ORDERS = [
  ["best", "Most confident"],
  ["uncertain", "Least certain"],
  ["worst", "Least confident"],
  ["label", "Name"],
] as const;

/** Once a select is chosen from, the keys are the queue's again, unless they are stepping through it. */
function useRelease() {
  const isStepping = useRef(false);
  return {
    onKeyDown({ key }: KeyboardEvent) {
      isStepping.current = key !== "Enter" && key !== " ";
    },
    onPointerDown() {
      isStepping.current = false;
    },
    onChange({ target }: Event) {
      if (!isStepping.current) (target as HTMLElement).blur();
    },
  };
}

export function Queue({ review, page }: { review: Review; page: Schemas["Page"] }) {
  const filter = review.filter.value;
  const place = review.place.value;
  const box = useRef<HTMLDivElement>(null);
  const fetching = useRef(false);
  const release = useRelease();
  const kinds = page.types.map((type) => (FINDINGS.split("|").includes(type) ? FINDINGS : type));
  const types = [...new Set([...kinds, filter.type])].filter(Boolean);

  useLayoutEffect(() => {
    const list = box.current;
    if (!list) return;
    const lowest = (place + 2) * ROW - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), Math.max(0, place - 1) * ROW);
  }, [review.current.value]);

  const fetchWhatShows = async () => {
    const [list, shown] = [box.current, review.page.peek()];
    if (!list || !shown || fetching.current) return;
    const first = Math.floor(list.scrollTop / ROW);
    const end = Math.min(shown.total, first + Math.ceil(list.clientHeight / ROW) + 1);
    if (first >= shown.offset && end <= shown.offset + shown.items.length) return;
    fetching.current = true;
    await review.scrollTo(Math.round((first + end - WINDOW) / 2));
    fetching.current = false;
    if (review.page.peek() !== shown) void fetchWhatShows();
  };

  return (
    <aside class="panel queue" aria-label="Queue">
      <div class="form">
        <Segments
          label="Status"
          options={STATUSES}
          value={filter.status}
          onChange={(status) => review.select({ status })}
        />
        <input
          type="text"
          aria-label="Filter the queue"
          placeholder="Filter by name or identifier"
          maxLength={200}
          value={filter.text}
          onInput={({ currentTarget }) => review.select({ text: currentTarget.value })}
        />
        <div class="row-end" {...release}>
          <Select
            label="Order"
            options={ORDERS}
            value={filter.order}
            onChange={(order) => review.select({ order })}
          />
          {(types.length > 1 || filter.type) && (
            <Select
              label="Relation"
              options={[
                ["", "Any"],
                ...types.map(
                  (type) => [type, type === FINDINGS ? "Audit findings" : relation(type)] as const,
                ),
              ]}
              value={filter.type}
              onChange={(type) => review.select({ type })}
            />
          )}
        </div>
        {page.types.includes("unreadable") && filter.type !== "unreadable" && (
          <button
            type="button"
            class="notice"
            onClick={() => review.select({ status: "all", type: "unreadable", text: "" })}
          >
            Some uploaded rows could not be read. <u>Show them</u>
          </button>
        )}
      </div>
      <div class="scroll spacer" ref={box} onScroll={fetchWhatShows}>
        <ul
          aria-label="Items"
          style={pixels({ height: page.total * ROW, paddingTop: page.offset * ROW })}
        >
          {page.items.map((item, index) => (
            <li key={item.key}>
              <button
                type="button"
                aria-current={page.offset + index === place}
                style={pixels({ height: ROW })}
                onClick={() => review.goTo(page.offset + index, item.key)}
              >
                <strong class="ellipsis">{item.subject_label}</strong>
                <span class="tag" data-status={item.status}>
                  {item.status === "open" ? percent(item.score) : item.status}
                </span>
                <span class="ellipsis">
                  <small>{relation(item.type)}</small> {item.object_label}
                </span>
                {item.comment && <MessageSquare size={13} aria-label="Has a comment" />}
              </button>
            </li>
          ))}
        </ul>
      </div>
      <footer class="padded id">
        {count(page.total, "item")} shown · {(page.counts.accepted ?? 0).toLocaleString("en")}{" "}
        accepted · {(page.counts.rejected ?? 0).toLocaleString("en")} rejected
      </footer>
    </aside>
  );
}
