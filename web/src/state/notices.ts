import { signal } from "@preact/signals";
import { problemOf } from "../api/client";

export interface Notice {
  text: string;
  isError: boolean;
}

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice) {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(text: string, isError = false) {
  const notice = { text, isError };
  notices.value = [...notices.peek().filter((other) => other.text !== text), notice].slice(-3);
  setTimeout(() => dismiss(notice), isError ? 12_000 : 2500);
}

export function report(error: unknown): undefined {
  notify(problemOf(error).message, true);
}
