import { type Job, Refusal, UNREACHABLE } from "./client";

/** Send a file. This is not `fetch`, which cannot report an upload's progress. */
export function upload(
  file: File,
  route: string,
  parameters: Record<string, string>,
  onProgress: (done: number) => void,
  cancelled: AbortSignal,
): Promise<Job | null> {
  const query = new URLSearchParams({ ...parameters, filename: file.name });
  const request = new XMLHttpRequest();
  request.open("POST", `${route}?${query}`);
  request.responseType = "json";
  request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
  cancelled.onabort = () => request.abort();
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Refusal(request.response ?? { message: UNREACHABLE }));
    request.onload = () => (request.status === 202 ? resolve(request.response) : fail());
    request.onerror = fail;
    request.onabort = () => resolve(null);
    request.send(file);
  });
}
