import { useSignal } from "@preact/signals";
import { problemOf } from "../api/client";

/** Runs work whose failure is shown in place, since a dialog covers the notices. */
export function useAttempt() {
  const problem = useSignal("");
  const attempt = async (work: () => Promise<unknown>) => {
    problem.value = "";
    await work().catch((error) => {
      problem.value = problemOf(error).message;
    });
  };
  const alert = problem.value && (
    <p class="problem" role="alert">
      {problem.value}
    </p>
  );
  return { attempt, alert };
}
