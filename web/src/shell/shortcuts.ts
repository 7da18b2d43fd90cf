import { activeTab } from "../state/app";
import { leftPanel, leftState } from "../state/preferences";
import type { Session } from "../state/session";
import { CHOICES } from "../state/settings";
import { conceptActions } from "../ui/concepts";
import { toggle } from "../ui/controls";

function actionFor(session: Session, key: string): (() => unknown) | undefined {
  const { settings, selected, path } = session;
  const focus = (label: string) => () =>
    document.querySelector<HTMLElement>(`[aria-label="${label}"]`)?.focus();
  const view = CHOICES.view[Number(key) - 1];
  if (view) {
    return () => {
      settings.view.value = view;
    };
  }
  const actions: Record<string, () => unknown> = {
    "/": focus("Search concepts"),
    Q: focus("Query text"),
    F: () => toggle(settings.lens),
    S: () => toggle(settings.stain),
    U: () => {
      const ids = (path.peek() ?? []).map(({ id }) => id);
      session.focus(ids.slice(0, -1), 0, ids.at(-1));
    },
    "?": () => {
      leftPanel.value = "help";
      leftState.value = "open";
    },
  };
  return (
    actions[key] ??
    (selected && conceptActions(session, selected).find(({ keys }) => keys === key)?.run)
  );
}

export function onShortcut(event: KeyboardEvent) {
  const session = activeTab.peek()?.session.peek();
  const target = event.target as Element;
  if (!session || activeTab.peek()?.review.peek() || event.altKey || target.closest("dialog"))
    return;
  const key = event.key.toUpperCase();
  const isTyping = target.matches("input[type=text], input[type=number], select");
  if (event.ctrlKey || event.metaKey) {
    // The query's text field shares the builder's history, not the browser's own.
    if (isTyping || (key !== "Z" && key !== "Y")) return;
    event.preventDefault();
    return key === "Y" || event.shiftKey ? session.query.redo() : session.query.undo();
  }
  const action = isTyping || target.matches("textarea") ? undefined : actionFor(session, key);
  if (!action) return;
  event.preventDefault();
  action();
}
