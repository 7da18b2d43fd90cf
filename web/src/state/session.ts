import { batch, computed, effect, signal } from "@preact/signals";
import { api, body, type Name, type Schemas, type Scope, type Step, within } from "../api/client";
import { PAGE } from "../layout/treemap";
import { Branches } from "./branches";
import { Curation } from "./curation";
import { report } from "./notices";
import { Paints } from "./paint";
import { QueryDraft } from "./query";
import type { Signals } from "./tab";
import { Work } from "./work";

/** The address keeps this much of a path's end; the server finds the way there. */
const KEPT_OF_PATH = 30;

/** One ontology, open with one language and one way to answer queries. */
export class Session {
  readonly scope: Scope;
  readonly semantics;
  readonly work: Work;
  readonly curation: Curation;
  readonly query: QueryDraft;
  readonly bySize: Branches;
  readonly byLabel;
  /** From a root to the focus, or null until it is known. */
  readonly path = signal<Step[] | null>(null);
  readonly details = signal<Schemas["Details"] | null>(null);
  readonly paints;
  private readonly stops: (() => void)[];

  constructor(
    readonly profile: Schemas["Profile"],
    readonly settings: Signals,
  ) {
    const { embedding, logic, similarity, language, query } = settings;
    this.scope = { path: { name: profile.name }, query: { language: language.peek() } };
    this.semantics = {
      embedding: embedding.peek() || null,
      logic: logic.peek() || null,
      similarity: similarity.peek(),
    };
    this.work = new Work(this.scope);
    this.curation = new Curation(this.scope);
    this.query = new QueryDraft(this.scope, this.semantics, query);
    this.bySize = new Branches(this.scope, "size");
    this.byLabel = computed(() => new Branches(this.scope, "label", settings.parts.value));

    const palette = computed(() =>
      JSON.stringify({
        ...this.semantics,
        rules: this.work.saved.value.rules.filter((rule) => rule.enabled && rule.matches !== null),
        review: (!settings.stain.value && settings.marks.value) || null,
        query: settings.stain.value ? (this.query.answer.value?.text ?? null) : null,
      }),
    );
    let paints: Paints | undefined;
    this.paints = computed(() => {
      paints = new Paints(this.scope, JSON.parse(palette.value), paints);
      return paints;
    });
    this.stops = [effect(() => this.followFocus()), effect(() => this.followSelection())];
    void this.work.load();
  }

  close() {
    for (const stop of this.stops) stop();
  }

  /** The selected concept, once its name is known. */
  get selected(): Name | undefined {
    return this.details.value ?? undefined;
  }

  select(id: string) {
    this.settings.selected.value = id;
  }

  focus(path: readonly string[], page = 0, selected = path.at(-1) ?? "") {
    batch(() => {
      this.settings.at.value = path.slice(-KEPT_OF_PATH);
      this.settings.page.value = page;
      this.select(selected);
    });
  }

  /** Select the last of these concepts and bring it into view, by way of those before it. */
  async reveal(...through: string[]) {
    const path = await this.pathThrough(through).catch(report);
    const last = path?.pop();
    if (path && last)
      this.focus(
        path.map(({ id }) => id),
        Math.floor(last.place / PAGE),
        last.id,
      );
  }

  /** Make a concept the focus, wherever it is. */
  async enter(id: string) {
    const path = await this.pathThrough([id]).catch(report);
    if (path) this.focus(path.map((step) => step.id));
  }

  pathThrough(through: string[], order: "size" | "label" = "size", withParts = false) {
    const request = within(this.scope, { through, order, with_parts: withParts });
    return body(api.GET("/api/ontologies/{name}/path", request));
  }

  detailsOf(concept: string) {
    return body(api.GET("/api/ontologies/{name}/details", within(this.scope, { concept })));
  }

  search(text: string, k: number) {
    return body(api.GET("/api/ontologies/{name}/search", within(this.scope, { text, k })));
  }

  private followFocus() {
    let through = this.settings.at.value;
    if (!through.length) {
      // A lone root is no choice, so the view starts inside it.
      const roots = this.bySize.page(null, 0, PAGE);
      if (!roots) return;
      through = roots.total === 1 ? roots.children.map(({ id }) => id) : [];
      if (
        this.path
          .peek()
          ?.map(({ id }) => id)
          .join() === through.join()
      )
        return;
    }
    return latest(through.length ? this.pathThrough(through) : Promise.resolve([]), (path) => {
      if (path) this.path.value = path;
      else if (this.settings.at.peek().length) this.focus([]);
    });
  }

  private followSelection() {
    const id = this.settings.selected.value;
    return latest(id ? this.detailsOf(id) : Promise.resolve(undefined), (details) => {
      this.details.value = details ?? null;
    });
  }
}

/** Hand on an answer, or undefined after an error, unless the returned function was called first. */
export function latest<T>(answer: Promise<T>, use: (value: T | undefined) => void): () => void {
  let isWanted = true;
  answer.then(
    (value) => isWanted && use(value),
    (error) => isWanted && use(report(error)),
  );
  return () => {
    isWanted = false;
  };
}
