import { signal } from "@preact/signals";
import { api, body, type Job, Refusal } from "../api/client";
import { upload } from "../api/upload";
import { report } from "./notices";

export interface Activity {
  id: string;
  title: string;
  step: string;
  done?: number | null;
  cancel(): void;
}

const POLL = 250;

/** The uploads and server jobs under way. */
export const activities = signal<Activity[]>([]);

function show(activity: Activity) {
  const others = activities.peek();
  activities.value = others.some(({ id }) => id === activity.id)
    ? others.map((other) => (other.id === activity.id ? activity : other))
    : [...others, activity];
}

function hide(id: string) {
  activities.value = activities.peek().filter((activity) => activity.id !== id);
}

/** Show a job until it ends. Gives its result, or null where it was cancelled. */
export async function follow(started: Job): Promise<string | null> {
  const request = { params: { path: { key: started.id } } };
  const cancel = () => body(api.DELETE("/api/jobs/{key}", request)).catch(report);
  let job = started;
  try {
    while (job.status === "running") {
      show({ id: job.id, title: job.title, step: job.step ?? "", done: job.done, cancel });
      await new Promise((resolve) => setTimeout(resolve, POLL));
      job = await body(api.GET("/api/jobs/{key}", request));
    }
  } finally {
    hide(job.id);
  }
  if (job.error) throw new Refusal({ message: job.error });
  return job.result ?? null;
}

/** Upload a file and follow the job on it. Gives its result, or null where it was cancelled. */
export async function sendFile(
  file: File,
  route: string,
  parameters: Record<string, string>,
): Promise<string | null> {
  const control = new AbortController();
  const id = `${file.name} ${performance.now()}`;
  const progress = (done: number) =>
    show({
      id,
      title: `Uploading ${file.name}`,
      step: "Sending",
      done,
      cancel: () => control.abort(),
    });
  progress(0);
  const job = await upload(file, route, parameters, progress, control.signal).finally(() =>
    hide(id),
  );
  return job && follow(job);
}
