import { batch, signal } from "@preact/signals";
import { api, body, type Name, problemOf, type Schemas } from "../api/client";
import { percent, sentence } from "../review/words";
import { report } from "./notices";
import { reviewer } from "./preferences";

export type Filter = Required<Omit<Schemas["Threshold"], "score" | "reviewer">>;
export type Addition = Omit<Schemas["Addition"], "reviewer">;

export const UNFILTERED: Filter = { status: "open", type: "", text: "", order: "best" };
export const WINDOW = 100;
const DECISIONS_BETWEEN_RANKINGS = 5;
const OUTCOMES = { accepted: "Accepted", rejected: "Rejected", "": "Reopened" };

/** One review's queue. It shows only what the server has answered, and so what the file holds. */
export class Review {
  readonly params;
  readonly filter = signal(UNFILTERED);
  /** The stretch of the queue that is in view. */
  readonly page = signal<Schemas["Page"] | null>(null);
  readonly place = signal(0);
  readonly current = signal<Schemas["Case"] | null>(null);
  readonly tokens = signal<string[]>([]);
  readonly asking = signal<"" | "target" | "addition" | "threshold" | "merge" | "keys">("");
  /** What the last key did, since its item has left the screen. */
  readonly outcome = signal("");
  readonly failure = signal("");
  /** A candidate that was clicked, for the dialog to begin with. */
  offered: Name | null = null;
  private unranked = 0;
  private last: Promise<unknown> = Promise.resolve();

  constructor(readonly id: string) {
    this.params = { path: { review_id: id } };
  }

  /** Catch up with the file, which another tab or a new run may have changed. */
  refresh() {
    return this.inTurn(async () => {
      await this.show(this.place.peek(), this.current.peek()?.key);
    });
  }

  select(changes: Partial<Filter>) {
    this.filter.value = { ...this.filter.peek(), ...changes };
    return this.inTurn(() => this.show(0));
  }

  goTo(place: number, key?: string) {
    return this.inTurn(() => this.show(place, key));
  }

  move(by: number) {
    return this.inTurn(() => this.show(this.place.peek() + by));
  }

  scrollTo(offset: number) {
    return this.inTurn(async () => {
      this.page.value = await this.list(offset);
    });
  }

  decide(decision: Schemas["Decision"]["decision"]) {
    return this.inTurn(async () => {
      const item = this.current.peek();
      if (!item || item.status === (decision || "open")) return;
      if (decision === "accepted" && item.type === "unreadable") return;
      const request = this.signed({ key: item.key, decision });
      await this.carryOn(
        await body(api.POST("/api/reviews/{review_id}/decisions", request)),
        `${OUTCOMES[decision]}: ${sentence(item)}`,
      );
    });
  }

  add(addition: Addition, words: string) {
    return this.inTurn(async () =>
      this.carryOn(
        await body(api.POST("/api/reviews/{review_id}/additions", this.signed(addition))),
        `Accepted: ${words}`,
      ),
    );
  }

  acceptFrom(score: number) {
    const request = this.signed({ ...this.filter.peek(), score });
    return this.inTurn(async () =>
      this.carryOn(
        await body(api.POST("/api/reviews/{review_id}/acceptances", request)),
        `Accepted the items of ${percent(score)} or more`,
      ),
    );
  }

  comment(key: string, text: string) {
    return this.inTurn(async () => {
      const request = { params: this.params, body: { key, text } };
      this.keep(
        await body(api.POST("/api/reviews/{review_id}/comments", request)),
        "Saved the comment",
      );
      await this.show(this.place.peek(), this.current.peek()?.key);
    });
  }

  undo() {
    return this.inTurn(async () => {
      const token = this.tokens.peek().at(-1);
      if (!token) return;
      const request = { params: this.params, body: { token } };
      const [key] = await body(api.POST("/api/reviews/{review_id}/undoings", request));
      this.tokens.value = this.tokens.peek().slice(0, -1);
      this.outcome.value = key ? "Undone" : "That was changed again elsewhere, so it stays";
      await this.rank();
      await this.show(this.place.peek(), key);
    });
  }

  ask(question: Review["asking"]["value"], offered: Name | null = null) {
    this.offered = offered;
    this.asking.value = question;
  }

  signed<T extends object>(content: T) {
    return { params: this.params, body: { ...content, reviewer: reviewer.peek() } };
  }

  /** A new ranking comes before the next item is shown, so that none changes under the reader. */
  private async carryOn(receipt: Schemas["Receipt"], outcome: string) {
    this.keep(receipt, outcome);
    if (++this.unranked >= DECISIONS_BETWEEN_RANKINGS) await this.rank();
    const stays = this.filter.peek().status === "all";
    await this.show(this.place.peek() + Number(stays));
  }

  private keep({ token }: Schemas["Receipt"], outcome: string) {
    this.outcome.value = outcome;
    this.tokens.value = [...this.tokens.peek(), token];
  }

  private async rank() {
    this.unranked = 0;
    await body(api.POST("/api/reviews/{review_id}/rankings", { params: this.params })).catch(
      report,
    );
  }

  private list(offset: number, around = "") {
    const query = { ...this.filter.peek(), offset: Math.max(0, offset), limit: WINDOW, around };
    return body(api.GET("/api/reviews/{review_id}", { params: { ...this.params, query } }));
  }

  /** Go to the item of this key or, where the filter does not show one, to this place. */
  private async show(wanted: number, key?: string) {
    if (!this.page.peek()) await this.rank();
    const page = await this.list(wanted - WINDOW / 2, key);
    const place = page.place ?? Math.max(0, Math.min(wanted, page.total - 1));
    const item = page.items[place - page.offset];
    const path = { ...this.params.path, key: item?.key ?? "" };
    const current =
      item && (await body(api.GET("/api/reviews/{review_id}/items/{key}", { params: { path } })));
    batch(() => {
      this.page.value = page;
      this.place.value = place;
      this.current.value = current ?? null;
      this.failure.value = "";
    });
  }

  /** Keys may be pressed faster than the server answers, so each step waits for the one before. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    const next = this.last.then(step).catch((error) => {
      if (this.page.peek()) report(error);
      else this.failure.value = problemOf(error).message;
    });
    this.last = next;
    return next;
  }
}
