import { batch, type Signal, signal } from "@preact/signals";
import { api, body, type Problem, problemOf, type Schemas, type Scope } from "../api/client";
import { EMPTY, type Group, topFromNodes, toText } from "../query/tree";

export const FIRST_HITS = 20;
const TYPING_PAUSE = 1000;

/** A query in both of its forms. `asked` is the text that the server is sent. */
interface Draft {
  tree: Group;
  text: string;
  asked: string;
}

/** The query being built. Whichever form is edited, the server's answer brings the other in step. */
export class QueryDraft {
  readonly tree = signal(EMPTY);
  readonly text = signal("");
  readonly answer = signal<Schemas["Answer"] | null>(null);
  readonly problem = signal<Problem | null>(null);
  readonly k = signal(FIRST_HITS);
  readonly past = signal<Draft[]>([]);
  readonly future = signal<Draft[]>([]);
  private asked = "";
  private edited: "tree" | "text" = "text";
  private typedAt = 0;
  private isWaiting = false;
  private isOutdated = false;

  /** `published` takes the text of each query that was answered. */
  constructor(
    private readonly scope: Scope,
    private readonly semantics: Omit<Schemas["QueryRequest"], "text">,
    private readonly published: Signal<string>,
  ) {
    this.load(published.peek());
    this.past.value = [];
  }

  get request(): Schemas["QueryRequest"] {
    return { ...this.semantics, text: this.asked, k: this.k.peek() };
  }

  /** Whether the last change came from the keyboard, a letter at a time. */
  get isTyping(): boolean {
    return performance.now() - this.typedAt < TYPING_PAUSE && this.typedAt > 0;
  }

  edit(change: (tree: Group) => Group) {
    const tree = change(this.tree.peek());
    if (tree === this.tree.peek()) return;
    this.remember();
    this.apply("tree", { tree, text: this.text.peek(), asked: toText(tree) });
  }

  type(text: string) {
    if (!this.isTyping) this.remember();
    this.typedAt = performance.now();
    this.apply("text", { tree: this.tree.peek(), text, asked: text });
  }

  load(text: string) {
    this.remember();
    this.apply("text", { tree: this.tree.peek(), text, asked: text });
  }

  showMore() {
    this.k.value = Math.min(5000, this.k.peek() * 3);
    void this.run();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  private get draft(): Draft {
    return { tree: this.tree.peek(), text: this.text.peek(), asked: this.asked };
  }

  private remember() {
    this.typedAt = 0;
    this.past.value = [...this.past.peek(), this.draft];
    this.future.value = [];
  }

  private travel(from: Signal<Draft[]>, to: Signal<Draft[]>) {
    const draft = from.peek().at(-1);
    if (!draft) return;
    this.typedAt = 0;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), this.draft];
    this.apply(draft.asked === draft.text && draft.text ? "text" : "tree", draft);
  }

  private apply(edited: "tree" | "text", { tree, text, asked }: Draft) {
    this.edited = edited;
    this.asked = asked;
    batch(() => {
      this.tree.value = tree;
      this.text.value = text;
      this.k.value = FIRST_HITS;
    });
    void this.run();
  }

  /** One request at a time: keystrokes that come meanwhile share the next. */
  private async run() {
    this.isOutdated = this.isWaiting;
    if (this.isWaiting) return;
    this.isWaiting = true;
    let answer: Schemas["Answer"] | null = null;
    let problem: Problem | null = null;
    try {
      const request = { params: this.scope, body: this.request };
      if (this.asked.trim())
        ({ answer, problem } = await body(api.POST("/api/ontologies/{name}/drafts", request)));
    } catch (error) {
      problem = problemOf(error);
    }
    this.isWaiting = false;
    if (this.isOutdated) await this.run();
    else batch(() => this.settle(answer, problem));
  }

  private settle(answer: Schemas["Answer"] | null, problem: Problem | null) {
    this.problem.value = problem;
    if (problem) return;
    this.answer.value = answer;
    this.published.value = answer?.text ?? "";
    if (this.edited === "tree") this.text.value = answer?.text ?? "";
    else this.tree.value = answer ? topFromNodes(answer.nodes) : EMPTY;
  }
}
