import { useSignal } from "@preact/signals";
import { Search as SearchIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { conceptHandle } from "../ui/concepts";
import { useAnswer, useSession } from "../ui/hooks";
import { useSuggestions } from "../ui/suggestions";

const SHOWN = 12;

export function Search() {
  const session = useSession();
  const text = useSignal("");
  const [isOpen, setOpen] = useState(false);
  const wanted = text.value.trim();
  const found = useAnswer(() => (wanted ? session.search(wanted, SHOWN) : undefined), [wanted]);
  const items = isOpen ? (found ?? []) : [];
  const { field, list } = useSuggestions(
    items,
    ({ id }) => {
      void session.reveal(id);
      // The shortcuts then act on what was found.
      document.querySelector<HTMLElement>("main [role=tree]")?.focus();
    },
    () => setOpen(false),
    (concept) => conceptHandle(session, concept),
  );
  return (
    <search class="search" data-tour="search">
      <SearchIcon size={15} aria-hidden="true" />
      <input
        type="text"
        role="combobox"
        aria-label="Search concepts"
        aria-expanded={items.length > 0}
        placeholder={`Search ${session.profile.name}`}
        maxLength={500}
        value={text.value}
        {...field}
        onFocus={({ currentTarget }) => {
          currentTarget.select();
          setOpen(true);
        }}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
          setOpen(true);
        }}
      />
      {list}
      {isOpen && found?.length === 0 && (
        <p class="suggestions popover padded muted" role="status">
          Nothing matches.
        </p>
      )}
    </search>
  );
}
