/** Finding the browser, and running a real server on a library of its own. */

import { execFileSync, spawn } from "node:child_process";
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

export const CORPUS =
  process.env.ONTOLOUPE_CORPUS ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));

/** Run a command to its end, and give the JSON that it printed. */
export function ontoloupe(home: string, ...command: string[]) {
  const env = { ...process.env, ONTOLOUPE_HOME: home };
  const printed = execFileSync(PYTHON, ["-m", "ontoloupe", ...command, "--format", "json"], {
    env,
    stdio: "pipe",
  });
  return JSON.parse(printed.toString());
}

export interface Server {
  url: string;
  stop(signal?: NodeJS.Signals): Promise<unknown>;
}

export function startServer(home: string, ...command: string[]): Promise<Server> {
  const server = spawn(PYTHON, ["-m", "ontoloupe", ...command, "--port", "0", "--no-browser"], {
    env: { ...process.env, ONTOLOUPE_HOME: home },
    stdio: ["ignore", "inherit", "pipe"],
  });
  const exited = once(server, "exit");
  const stop = (signal?: NodeJS.Signals) => {
    server.kill(signal);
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
