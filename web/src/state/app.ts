/** The open tabs, the library, and the browser's history. */

import { batch, effect, signal } from "@preact/signals";
import { api, body, type Schemas } from "../api/client";
import { follow } from "./jobs";
import { report } from "./notices";
import { type Filter, UNFILTERED } from "./review";
import { DEFAULTS, fromAddress, type Settings } from "./settings";
import { Tab } from "./tab";

export const tabs = signal<Tab[]>([]);
export const activeTab = signal<Tab | null>(null);
export const library = signal<Schemas["Listing"] | null>(null);
export const dialog = signal<"" | "library" | "curate" | "align">("");

/** Safari refuses more than a few changes of address a second. */
const ADDRESS_DELAY = 300;

export async function loadLibrary() {
  library.value = (await body(api.GET("/api/library")).catch(report)) ?? library.peek();
}

export function activate(tab: Tab | null) {
  activeTab.value = tab;
  tab?.wake();
}

export function openTab(settings: Partial<Settings>, id?: string) {
  const tab = new Tab({ ...DEFAULTS, ...settings }, id);
  batch(() => {
    tabs.value = [...tabs.peek(), tab];
    activate(tab);
  });
}

export function openDialog(name: typeof dialog.value) {
  dialog.value = name;
  void loadLibrary();
}

export function closeDialog() {
  dialog.value = "";
}

export function reviewTitle({ task, source, target }: Schemas["ReviewEntry"]) {
  return source === target ? source : `${source} ${task === "place" ? "under" : "and"} ${target}`;
}

export const reviewOf = ({ settings }: Tab) =>
  library.value?.reviews.find(({ id }) => id === settings.review.value);

export function titleOf(tab: Tab) {
  const [name, review] = [tab.settings.ontology.value, reviewOf(tab)];
  return tab.review.value ? `Review: ${review ? reviewTitle(review) : name}` : name;
}

/** Null stands for a run that was cancelled. */
export async function openReview(id: string | null, filter: Partial<Filter> = {}) {
  await loadLibrary();
  const source = library.peek()?.reviews.find((review) => review.id === id)?.source;
  if (!id || !source) return;
  closeDialog();
  const tab = tabs.peek().find(({ settings }) => settings.review.peek() === id);
  if (tab) activate(tab);
  else openTab({ ontology: source, review: id });
  await activeTab
    .peek()
    ?.review.peek()
    ?.select({ ...UNFILTERED, ...filter });
}

export function closeTab(tab: Tab) {
  const place = tabs.peek().indexOf(tab);
  tab.close();
  batch(() => {
    tabs.value = tabs.peek().filter((other) => other !== tab);
    if (activeTab.peek() === tab) activate(tabs.peek()[Math.max(0, place - 1)] ?? null);
  });
}

export const tabsOn = (name: string) =>
  tabs.peek().filter((tab) => tab.settings.ontology.peek() === name);

export async function start() {
  const stored: [string, string][] = JSON.parse(sessionStorage.getItem("tabs") ?? "[]");
  tabs.value = stored.map(([id, address]) => new Tab(fromAddress(address), id));
  followAddress();
  await loadLibrary();
  if (!activeTab.peek()) {
    const first = (library.peek()?.start_with ?? []).map(
      (ontology) => new Tab({ ...DEFAULTS, ontology }),
    );
    const given = library.peek()?.reviews.find(({ task }) => task === "file");
    if (given) first.unshift(new Tab({ ...DEFAULTS, ontology: given.source, review: given.id }));
    if (!tabs.peek().length) tabs.value = first;
    activate(tabs.peek()[0] ?? null);
  }
  addEventListener("popstate", followAddress);
  addEventListener("focus", () => activeTab.peek()?.session.peek()?.work.load());
  effect(() => {
    sessionStorage.setItem(
      "tabs",
      JSON.stringify(tabs.value.map((tab) => [tab.id, tab.address.value])),
    );
  });
  effect(writeAddress);
  effect(() => {
    document.title = activeTab.value ? `${titleOf(activeTab.value)} · Ontoloupe` : "Ontoloupe";
  });
  for (const job of (await body(api.GET("/api/jobs")).catch(report)) ?? []) {
    if (job.status === "running") follow(job).then(loadLibrary, report);
  }
}

function followAddress() {
  const settings = fromAddress(location.search);
  if (!settings.ontology) return;
  const tab =
    tabs.peek().find(({ id }) => id === history.state?.tab) ??
    tabs.peek().find(({ address }) => `?${address.peek()}` === location.search);
  if (!tab) return openTab(settings, history.state?.tab);
  batch(() => {
    tab.change(settings);
    activate(tab);
  });
}

/** Going somewhere is a step that Back undoes. Adjusting the view, or typing, is not. */
function writeAddress() {
  const tab = activeTab.value;
  const address = tab ? `?${tab.address.value}` : "/";
  const place = ({ at, page, view, ontology, review }: Settings) =>
    String([ontology, review, view, page, at]);
  const [before, now] = [fromAddress(location.search), fromAddress(address)];
  const hasMoved = place(before) !== place(now) || (history.state?.tab ?? tab?.id) !== tab?.id;
  const hasAsked = before.query !== now.query && !tab?.session.peek()?.query.isTyping;
  const state = { tab: tab?.id };
  if (tab && before.ontology && (hasMoved || hasAsked))
    return history.pushState(state, "", address);
  if (!before.ontology || !history.state) return history.replaceState(state, "", address);
  const timer = setTimeout(() => history.replaceState(state, "", address), ADDRESS_DELAY);
  return () => clearTimeout(timer);
}
