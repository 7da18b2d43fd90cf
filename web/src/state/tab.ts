import { batch, computed, type Signal, signal } from "@preact/signals";
import { api, body, problemOf, Refusal, type Schemas } from "../api/client";
import { follow } from "./jobs";
import { Review } from "./review";
import { Session } from "./session";
import { DEFAULTS, type Settings, toAddress } from "./settings";

export type Signals = { readonly [K in keyof Settings]: Signal<Settings[K]> };

const NAMES = Object.keys(DEFAULTS) as (keyof Settings)[];
/** A change to one of these needs a new session. */
const FOUNDATIONS = ["ontology", "embedding", "logic", "similarity", "language"] as const;

export class Tab {
  readonly settings: Signals;
  readonly session = signal<Session | null>(null);
  readonly review;
  readonly failure = signal("");
  readonly snapshot;
  readonly address;
  private opening = 0;

  constructor(
    settings: Settings,
    readonly id = Math.random().toString(36).slice(2),
  ) {
    this.settings = Object.fromEntries(
      NAMES.map((name) => [name, signal(settings[name])]),
    ) as unknown as Signals;
    this.snapshot = computed(
      () => Object.fromEntries(NAMES.map((name) => [name, this.settings[name].value])) as Settings,
    );
    this.review = computed(() => {
      const id = this.settings.review.value;
      return id ? new Review(id) : null;
    });
    this.address = computed(() => toAddress(this.snapshot.value));
  }

  change(changes: Partial<Settings>) {
    const before = this.snapshot.peek();
    const after = { ...before, ...changes };
    batch(() => {
      for (const name of NAMES) {
        const setting: Signal<unknown> = this.settings[name];
        if (String(before[name]) !== String(after[name])) setting.value = after[name];
      }
    });
    if (FOUNDATIONS.some((name) => before[name] !== after[name])) void this.open();
    else if (before.query !== after.query) this.session.peek()?.query.load(after.query);
  }

  /** Open it when it is first shown, and later catch up with what other tabs have saved. */
  wake() {
    if (!this.opening || this.failure.peek()) void this.open();
    else void this.session.peek()?.work.load();
  }

  async open() {
    const turn = ++this.opening;
    this.failure.value = "";
    let profile: Schemas["Profile"] | undefined;
    let failure = "";
    try {
      profile = await profileOf(this.settings.ontology.peek());
    } catch (error) {
      failure = problemOf(error).message;
    }
    if (turn !== this.opening) return;
    this.close();
    batch(() => {
      this.failure.value = failure;
      this.session.value = profile ? new Session(profile, this.settings) : null;
    });
  }

  close() {
    this.opening++;
    this.session.peek()?.close();
  }
}

async function profileOf(name: string): Promise<Schemas["Profile"]> {
  const { ontology, job } = await body(
    api.POST("/api/ontologies/{name}/open", { params: { path: { name } } }),
  );
  if (ontology) return ontology;
  if (job && (await follow(job))) return profileOf(name);
  throw new Refusal({ message: `Indexing ${name} was cancelled.` });
}
