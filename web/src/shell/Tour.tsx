import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../layout/geometry";

const STOPS = [
  [
    "centre",
    "The ontology",
    "Each cell is a concept, with its children inside. Click one to go into it. In focus mode, hovering enlarges a cell and opens it in place.",
  ],
  [
    "search",
    "Search",
    "Find a concept by any of its names, its identifier, or a few words of its definition. Typos are forgiven.",
  ],
  [
    "left",
    "View and highlights",
    "Set how much the view shows, and add rules that colour the concepts you care about.",
  ],
  [
    "concepts",
    "Details and your collection",
    "Read about the selected concept here. Collect or pin concepts to keep them at hand; they are saved.",
  ],
  [
    "query",
    "Fuzzy queries",
    "Drag concepts into the groups to ask for “A and B and not C”. The closest concepts are ranked, and the similarity stain shows where they lie.",
  ],
] as const;

const place = signal<number | null>(null);

export function startTour() {
  place.value = 0;
}

export function Tour() {
  const dialog = useRef<HTMLDialogElement>(null);
  const at = place.value ?? -1;
  const stop = STOPS[at];
  const go = (to: number | null) => {
    place.value = to;
  };

  useLayoutEffect(() => {
    const [box, region] = [
      dialog.current,
      document.querySelector(`[data-tour=${stop?.[0] ?? "none"}]`),
    ];
    if (!box || !region) return;
    if (!box.open) box.showModal();
    const { left, right, top, bottom, width } = region.getBoundingClientRect();
    const beside = left > innerWidth / 2 ? left - box.offsetWidth - 12 : right + 12;
    const isBar = bottom - top < 80;
    const x = isBar || width > innerWidth / 2.5 ? left + (width - box.offsetWidth) / 2 : beside;
    box.style.left = `${clamp(x, 8, innerWidth - box.offsetWidth - 8)}px`;
    box.style.top = `${isBar ? bottom + 14 : top + 90}px`;
    region.setAttribute("data-toured", "");
    return () => region.removeAttribute("data-toured");
  }, [stop]);

  if (!stop) return null;
  return (
    <dialog class="tour popover" ref={dialog} aria-label="Tour" onClose={() => go(null)}>
      <h2>{stop[1]}</h2>
      <p>{stop[2]}</p>
      <footer>
        <button type="button" class="button primary" onClick={() => go(at + 1)}>
          {at + 1 < STOPS.length ? "Next" : "Done"}
        </button>
        <button type="button" class="button" onClick={() => go(null)}>
          Close
        </button>
        <small class="spacer">
          {at + 1} of {STOPS.length}
        </small>
      </footer>
    </dialog>
  );
}
