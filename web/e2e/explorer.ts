/** The fixtures and gestures that the browser tests share. */

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Server, startServer } from "./programs";

export class Explorer {
  constructor(readonly page: Page) {}

  button(name: string, within: Page | Locator = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  group(operator: string) {
    return this.page.getByRole("group", { name: `${operator} group` });
  }

  get results() {
    return this.page.getByRole("list", { name: "Results", exact: true });
  }

  get details() {
    return this.page.getByRole("region", { name: "Concepts", exact: true });
  }

  cells(name: string | RegExp) {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  /** A cell, once the view has come to rest. */
  async cell(name: string | RegExp) {
    await this.page.waitForTimeout(400);
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
    return this.cells(name).last();
  }

  async find(text: string, label: string) {
    await this.field("Search concepts").fill(text);
    await this.page.getByRole("option", { name: new RegExp(`^${label} \\w+:`) }).click();
    await this.button("Details").click();
    await expect(this.details.getByRole("heading")).toHaveText(label);
  }

  /** Press, move in steps and release, as a hand does. */
  async drag(source: Locator, target: Locator) {
    await source.hover();
    await this.page.mouse.down();
    const box = await target.boundingBox();
    if (!box) throw new Error("The target is not on the page.");
    await this.page.mouse.move(box.x + 12, box.y + 12, { steps: 8 });
    await this.page.mouse.up();
  }

  async upload(name: string, content: string) {
    await this.page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async download(menu: string, format: string) {
    await this.button(menu).click();
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("menuitem", { name: `Save as ${format}` }).click();
    return readFileSync(await (await started).path());
  }

  async checkAccessibility() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`),
    ).toEqual([]);
  }
}

export function scratch() {
  const home = mkdtempSync(join(tmpdir(), "ontoloupe-"));
  return { home, remove: () => rmSync(home, { recursive: true, force: true }) };
}

export const test = base.extend<
  { explorer: Explorer; restart: () => Promise<void> },
  { hpo: Server }
>({
  hpo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const { home, remove } = scratch();
      const server = await startServer(home, "serve", "--demo");
      await use(server);
      await server.stop();
      remove();
    },
    { scope: "worker" },
  ],

  /** Opens the page on an empty library. Calling it starts another server on the same library. */
  restart: async ({ page }, use) => {
    const { home, remove } = scratch();
    let server: Server | undefined;
    const start = async () => {
      const address = new URL(page.url()).search;
      await page.goto("about:blank");
      await server?.stop();
      server = await startServer(home, "serve");
      await page.goto(server.url + address);
    };
    await start();
    await use(start);
    await page.goto("about:blank");
    await server?.stop();
    remove();
  },

  explorer: async ({ page }, use) => {
    const explorer = new Explorer(page);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()))
        faults.push(`a request to ${request.url()}`);
    });
    await use(explorer);
    expect(faults).toEqual([]);
  },
});
