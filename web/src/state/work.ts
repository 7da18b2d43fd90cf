import { computed, signal } from "@preact/signals";
import { api, body, type Name, type Schemas, type Scope } from "../api/client";
import { notify, report } from "./notices";

export type ListKind = "pins" | "collection";

/** The pins, collection, rules and queries that the library keeps for one ontology. */
export class Work {
  readonly saved = signal<Schemas["Work"]>({ pins: [], collection: [], queries: [], rules: [] });
  readonly pinned = computed(
    () => new Set(this.saved.value.pins.map(({ concept }) => concept?.id)),
  );
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly scope: Scope) {}

  load() {
    return this.change(() =>
      body(api.GET("/api/ontologies/{name}/work", { params: this.scope })),
    ).catch(report);
  }

  find(kind: ListKind, id: string) {
    return this.saved.value[kind].find(({ concept }) => concept?.id === id);
  }

  paste(kind: ListKind, text: string) {
    const params = { ...this.scope, path: { ...this.scope.path, kind } };
    return this.change(() =>
      body(api.POST("/api/ontologies/{name}/work/concepts/{kind}", { params, body: { text } })),
    );
  }

  async add(kind: ListKind, { id, label }: Name) {
    if (await this.paste(kind, id).catch(report))
      notify(`${kind === "pins" ? "Pinned" : "Collected"} ${label}`);
  }

  toggle(kind: ListKind, concept: Name) {
    const item = this.find(kind, concept.id);
    return item ? this.remove(kind, item.iri) : this.add(kind, concept);
  }

  remove(kind: Schemas["Removal"]["kind"], ...keys: string[]) {
    const request = { params: this.scope, body: { kind, keys } };
    return this.change(() => body(api.POST("/api/ontologies/{name}/work/removals", request))).catch(
      report,
    );
  }

  saveQuery(name: string, text: string) {
    const request = { params: this.scope, body: { name, text } };
    return this.change(() => body(api.PUT("/api/ontologies/{name}/work/queries", request)));
  }

  saveRule(rule: Schemas["RuleBody"]) {
    return this.change(() =>
      body(api.PUT("/api/ontologies/{name}/work/rules", { params: this.scope, body: rule })),
    );
  }

  /** Changes go one after another, so that an older answer never replaces a newer one. */
  private change<T extends Schemas["Work"]>(request: () => Promise<T>): Promise<T> {
    const next = this.last.then(request, request).then((work) => {
      this.saved.value = work;
      return work;
    });
    this.last = next;
    return next;
  }
}
