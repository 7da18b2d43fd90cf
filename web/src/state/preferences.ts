import { computed, effect, type Signal, signal } from "@preact/signals";

/** A choice that this browser remembers. */
function remembered<T extends string>(name: string, fallback: T): Signal<T> {
  const choice = signal((localStorage.getItem(name) as T | null) ?? fallback);
  effect(() => localStorage.setItem(name, choice.value));
  return choice;
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(darkSystem.matches);
darkSystem.onchange = () => {
  isSystemDark.value = darkSystem.matches;
};

export const theme = remembered<"system" | "light" | "dark">("theme", "system");
export const isDark = computed(() =>
  theme.value === "system" ? isSystemDark.value : theme.value === "dark",
);
effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});

export const leftPanel = remembered<"view" | "highlight" | "help">("left", "view");
export const leftState = remembered<"open" | "closed">("left-state", "open");
export const reviewer = remembered<string>("reviewer", "");
export const conceptPanel = signal<"details" | "collection" | "pins">("details");
export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
