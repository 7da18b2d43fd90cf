import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../layout/geometry";

export interface Action {
  label: string;
  keys?: string;
  run(): unknown;
}

const menu = signal<{ x: number; y: number; actions: Action[]; opener: Element | null } | null>(
  null,
);

export const isMenuOpen = () => menu.peek() !== null;

/** Open the menu at the pointer, or under the element where the keyboard or a button asked for it. */
export function openMenu(event: MouseEvent, actions: Action[]) {
  event.preventDefault();
  event.stopPropagation();
  const { left, bottom } = (event.currentTarget as Element).getBoundingClientRect();
  const at =
    event.type === "contextmenu" && event.button
      ? { x: event.clientX, y: event.clientY }
      : { x: left, y: bottom + 2 };
  menu.value = { ...at, actions, opener: document.activeElement };
}

export function Menu() {
  const element = useRef<HTMLDivElement>(null);
  const open = menu.value;
  const close = () => {
    menu.value = null;
    if (open?.opener instanceof HTMLElement) open.opener.focus();
  };

  useLayoutEffect(() => {
    const box = element.current;
    if (!open || !box) return;
    box.style.left = `${clamp(open.x, 4, innerWidth - box.offsetWidth - 4)}px`;
    box.style.top = `${clamp(open.y, 4, innerHeight - box.offsetHeight - 4)}px`;
    box.querySelector("button")?.focus();
    const closeOutside = (event: Event) => box.contains(event.target as Node) || close();
    addEventListener("pointerdown", closeOutside, true);
    return () => removeEventListener("pointerdown", closeOutside, true);
  }, [open]);

  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    const items = [...(element.current?.querySelectorAll("button") ?? [])];
    const place = items.indexOf(document.activeElement as HTMLButtonElement);
    if (event.key === "ArrowDown") items[(place + 1) % items.length]?.focus();
    else if (event.key === "ArrowUp") items.at(place - 1)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  };

  if (!open) return null;
  return (
    <div class="menu popover" role="menu" ref={element} onKeyDown={onKeyDown}>
      {open.actions.map(({ label, keys, run }) => (
        <button
          type="button"
          role="menuitem"
          key={label}
          onClick={() => {
            close();
            run();
          }}
        >
          <span class="ellipsis">{label}</span>
          {keys && <kbd>{keys}</kbd>}
        </button>
      ))}
    </div>
  );
}
