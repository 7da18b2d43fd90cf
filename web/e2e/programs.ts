/** Finding the browser, and running a real server on a library of its own. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PYTHON =
  process.env.ONTOLOUPE_PYTHON ?? fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));

/** Undefined leaves the choice to Playwright. */
export function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  return (
    process.env.CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}

export interface Server {
  url: string;
  stop(): Promise<unknown>;
}

export function startServer(home: string, ...options: string[]): Promise<Server> {
  const server = spawn(
    PYTHON,
    ["-m", "ontoloupe", "serve", "--port", "0", "--no-browser", ...options],
    {
      env: { ...process.env, ONTOLOUPE_HOME: home },
      stdio: ["ignore", "inherit", "pipe"],
    },
  );
  const exited = once(server, "exit");
  const stop = () => {
    server.kill();
    return exited;
  };
  let said = "";
  return new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => {
      said += text;
      const url = /http:\/\/\S+/.exec(said)?.[0];
      if (url) resolve({ url, stop });
    });
    exited.then(() => reject(new Error(`The server stopped: ${said}`)));
  });
}
