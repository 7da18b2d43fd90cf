/** A list of concepts under a text field, chosen with the arrow keys or the pointer. */

import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Name } from "../api/client";

type Suggestion = Name & { match?: string; matched?: string };

export function useSuggestions<T extends Suggestion>(
  items: readonly T[],
  choose: (item: T) => void,
  dismiss: () => void,
  extraProps?: (item: T) => object,
) {
  const id = useId();
  const [place, setPlace] = useState(0);
  useLayoutEffect(() => setPlace(0), [items[0]?.id]);
  const active = items[place];

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") dismiss();
    // With no list, Escape is for the dialog around the field.
    if (!active) return;
    if (event.key === "ArrowDown") setPlace((place + 1) % items.length);
    else if (event.key === "ArrowUp") setPlace((place + items.length - 1) % items.length);
    else if (event.key === "Enter") choose(active);
    else if (event.key !== "Escape") return;
    event.preventDefault();
  };

  const field = {
    "aria-autocomplete": "list",
    "aria-controls": items.length ? id : undefined,
    "aria-activedescendant": active && `${id}-${place}`,
    autocomplete: "off",
    spellcheck: false,
    onKeyDown,
    onBlur: dismiss,
  } as const;

  const list = items.length > 0 && (
    // Pressing here must not take the focus from the field.
    <div
      id={id}
      class="suggestions popover"
      role="listbox"
      aria-label="Suggestions"
      onMouseDown={(event) => event.preventDefault()}
    >
      {items.map((item, index) => (
        <button
          type="button"
          role="option"
          key={item.id}
          id={`${id}-${index}`}
          tabIndex={-1}
          aria-selected={item === active}
          onClick={() => choose(item)}
          {...extraProps?.(item)}
        >
          <span class="ellipsis">{item.label}</span>
          <span class="id">{item.id}</span>
          {item.matched && item.matched !== item.label && item.matched !== item.id && (
            <small class="ellipsis">{item.matched}</small>
          )}
        </button>
      ))}
    </div>
  );
  return { field, list };
}
