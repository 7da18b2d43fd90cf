import { signal } from "@preact/signals";
import { api, body, Refusal, type Scope, within } from "../api/client";
import { follow } from "./jobs";

/** The questions that an ontology's parent model answers. It is trained before the first. */
export class Curation {
  /** Whether the details show suggested parents. */
  readonly showsParents = signal(false);
  private preparing?: Promise<void>;

  constructor(private readonly scope: Scope) {}

  async score(text: string) {
    await this.prepare();
    const request = { params: this.scope, body: { text } };
    return body(api.POST("/api/ontologies/{name}/curation/score", request));
  }

  async parentsOf(concept: string) {
    await this.prepare();
    return body(
      api.GET("/api/ontologies/{name}/curation/parents", within(this.scope, { concept })),
    );
  }

  async parentsFor(label: string, definition: string) {
    await this.prepare();
    const request = { params: this.scope, body: { label, definition } };
    return body(api.POST("/api/ontologies/{name}/curation/parents", request));
  }

  /** Gives the id of the review that the item went into. */
  enqueue(item: { text: string } | { label: string; definition: string }) {
    return body(
      api.POST("/api/ontologies/{name}/curation/items", { params: this.scope, body: item }),
    );
  }

  private prepare() {
    this.preparing ??= this.train().catch((error) => {
      this.preparing = undefined;
      throw error;
    });
    return this.preparing;
  }

  private async train() {
    const request = { params: this.scope };
    const { job } = await body(api.POST("/api/ontologies/{name}/curation/preparation", request));
    if (job && !(await follow(job))) throw new Refusal({ message: "The training was cancelled." });
  }
}
