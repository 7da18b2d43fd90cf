/** Work whose failure is shown in place, where the user is looking. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { problemOf } from "../api/client";
import { report } from "../state/notices";

export function Alert({ children }: { children: string }) {
  return children ? (
    <p class="problem" role="alert">
      {children}
    </p>
  ) : null;
}

export function useAttempt() {
  const problem = useSignal("");
  const running = useSignal(0);
  const isGone = useRef(false);
  useLayoutEffect(
    () => () => {
      isGone.current = true;
    },
    [],
  );
  const attempt = async (work: () => Promise<unknown>) => {
    problem.value = "";
    running.value++;
    await work().catch((error) => {
      // A job goes on after its dialog is closed.
      if (isGone.current) report(error);
      else problem.value = problemOf(error).message;
    });
    running.value--;
  };
  return { attempt, alert: <Alert>{problem.value}</Alert>, isBusy: running.value > 0 };
}

export interface Inquiry<T> {
  answer?: T;
  problem?: string;
  /** The answer, if there is one, is to an earlier question. */
  isPending: boolean;
}

/** Asks once `inputs` have stayed the same for `pause` milliseconds. Without a request it rests. */
export function useInquiry<T>(
  request: (() => Promise<T>) | null,
  inputs: unknown[],
  pause = 0,
): Inquiry<T> {
  const question = JSON.stringify(request && inputs);
  const [last, setLast] = useState<{ question?: string; answer?: T; problem?: string }>({});
  useLayoutEffect(() => {
    if (!request) return setLast({});
    let isWanted = true;
    const ask = () =>
      request().then(
        (answer) => isWanted && setLast({ question, answer }),
        (error) => isWanted && setLast({ question, problem: problemOf(error).message }),
      );
    const timer = setTimeout(ask, pause);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [question]);
  return request ? { ...last, isPending: last.question !== question } : { isPending: false };
}

interface AnswerProps<T> {
  to: Inquiry<T>;
  waiting: string;
  children(answer: T): ComponentChildren;
}

/** An outdated answer stays, so that nothing jumps, but is faded and cannot be acted on. */
export function Answer<T>({ to, waiting, children }: AnswerProps<T>) {
  if (to.answer !== undefined) {
    return (
      <div class="stack answer" inert={to.isPending}>
        {children(to.answer)}
      </div>
    );
  }
  return to.isPending ? <p class="muted">{waiting}</p> : <Alert>{to.problem ?? ""}</Alert>;
}
