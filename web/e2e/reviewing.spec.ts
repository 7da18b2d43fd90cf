import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, type Page } from "@playwright/test";
import { scratch, test } from "./explorer";
import { CORPUS, ontoloupe, startServer } from "./programs";

const heading = (page: Page) => page.getByRole("article").getByRole("heading", { level: 2 });
const tally = (page: Page) => page.getByRole("complementary", { name: "Queue" }).locator("footer");

/** Press a key, and wait until the queue has moved on. Gives the item that was left. */
async function press(page: Page, key: string) {
  const before = await heading(page).innerText();
  await page.keyboard.press(key);
  await expect(heading(page)).not.toHaveText(before);
  return before;
}

test("curating HPO, from a run to its exports", async ({ page, explorer, hpo }) => {
  test.setTimeout(400_000);
  await page.goto(hpo.url);
  await explorer.button("Curate").click();
  await explorer.button("Suggest missing parents").click();
  await expect(heading(page)).toContainText("is a", { timeout: 300_000 });
  await explorer.checkAccessibility();
  await explorer.field("Reviewer").fill("0000-0002-1825-0097");
  await page.keyboard.press("Enter");
  await press(page, "a");
  const rejected = await press(page, "r");
  const slip = await press(page, "a");
  await press(page, "u");
  await expect(heading(page)).toHaveText(slip);
  await page.keyboard.press("c");
  await page.keyboard.type("=ask, first");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Has a comment")).toBeVisible();
  await press(page, "s");

  await explorer.button("Curate").click();
  await explorer.field("Score an axiom").fill("Elbow pain is a Pain");
  await expect(page.getByRole("dialog")).toContainText("It is entailed");
  await explorer.field("Place a new term").fill("Painful left elbow");
  await explorer.button("Review these parents").click();
  await expect(heading(page)).toHaveText("Painful left elbow is a Elbow pain");
  await press(page, "a");
  await explorer.field("Filter the queue").fill("");
  await explorer.button("Rejected").click();
  await expect(heading(page)).toHaveText(rejected);
  await expect(page.getByRole("article")).toContainText("0000-0002-1825-0097");

  const { home, remove } = scratch();
  writeFileSync(join(home, "accepted.owl"), await explorer.download("Export", "OWL"));
  expect(ontoloupe(home, "info", join(home, "accepted.owl")).axioms).toMatchObject({
    SubClassOf: 2,
  });
  expect(String(await explorer.download("Export", "a ROBOT"))).toContain("Painful left elbow");
  expect(String(await explorer.download("Export", "a table"))).toContain("'=ask, first");
  remove();

  await explorer.button("Show where").click();
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Likely or accepted");
  await explorer.find("Long middle phalanx of finger", "Long middle phalanx of finger");
  await explorer.button("Suggest parents").click();
  await expect(explorer.details.locator("summary").first()).toContainText("Long phalanx of finger");
});

test("placing an ontology, up to a query on the merge", async ({ page, explorer, restart }) => {
  const dolce = join(CORPUS, "alignment/top-level/dolce-lite.owl");
  test.skip(!existsSync(dolce), "no corpus");
  test.setTimeout(300_000);
  const itsm = fileURLToPath(new URL("../../examples/itsm.ttl", import.meta.url));
  await explorer.upload("dolce.owl", readFileSync(dolce, "utf8"));
  await expect(explorer.button("Close dolce")).toBeVisible();
  await explorer.button("Library").click();
  await explorer.upload("itsm.ttl", readFileSync(itsm, "utf8"));
  await expect(page.getByPlaceholder("Search itsm")).toBeVisible();
  await explorer.button("Align").click();
  await explorer.button("Place under a top level").click();
  await explorer.checkAccessibility();
  await explorer.button("Start").click();
  await expect(heading(page)).toContainText("is a", { timeout: 200_000 });
  await explorer.button("Embeddings").click();
  await expect(page.getByRole("img", { name: "The plot of the embeddings" })).toBeVisible();

  const add = async (subject: string, object: string) => {
    await explorer.button("Add").click();
    await explorer.field("Relation").selectOption("is a");
    for (const [field, name] of Object.entries({ Subject: subject, Object: object })) {
      await explorer.field(field).fill(name);
      await page.getByRole("option", { name: new RegExp(`^${name} \\S+:`) }).click();
    }
  };
  await add("incident", "event");
  await explorer.button("Accept this").click();
  await expect(tally(page)).toContainText("1 accepted");
  await add("incident", "physical-object");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("unsatisfiable");
  await explorer.button("Close").click();

  await restart();
  await expect(tally(page)).toContainText("1 accepted");
  await explorer.button("Merge").click();
  await expect(page.locator("mark", { hasText: "incident" })).toBeVisible({ timeout: 60_000 });
  await explorer.checkAccessibility();
  await explorer.button("Open in a tab").click();
  await explorer.field("Query text").fill("perdurant and not process");
  await expect(explorer.results).toContainText("event");
  await explorer.field("Query text").fill("event and incident");
  await expect(explorer.results).toContainText("exact");
});

test("an audit is reviewed by keyboard, in two tabs", async ({
  page,
  explorer,
  context,
  restart,
}) => {
  const pizza = join(CORPUS, "ontologies/pizza/pizza.owl");
  test.skip(!existsSync(pizza), "no corpus");
  await explorer.upload("pizza.owl", readFileSync(pizza, "utf8"));
  await explorer.button("Curate").click();
  const picker = page.getByRole("dialog").locator("input[type=file]");
  const buffer = Buffer.from("subject,type,object\nCajun,subclass,Food\nCajun,banana,Food\n");
  await picker.setInputFiles({ name: "candidates.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: "Show them" }).click({ timeout: 90_000 });
  await expect(heading(page)).toContainText("Row 3 could not be read");
  await expect(explorer.button("Accept")).toBeHidden();

  await explorer.button("Curate").click();
  await explorer.button("Audit").click();
  await expect(heading(page)).toContainText("is unsatisfiable", { timeout: 60_000 });
  await expect(page.getByRole("list", { name: "Items" })).not.toContainText("Cajun is a");
  await explorer.field("Order").focus();
  await explorer.field("Order").selectOption("worst");
  await expect(heading(page)).toContainText("should not be under");
  const rejected = await press(page, "r");
  await expect(page.getByText(`Rejected: ${rejected}`)).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Undo");
  await explorer.checkAccessibility();
  await page.keyboard.press("Escape");

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(tally(other)).toContainText("1 rejected");
  await press(other, "a");
  await press(page, "r");
  await expect(tally(page)).toContainText("1 accepted · 2 rejected");
  await restart();
  await expect(tally(page)).toContainText("1 accepted · 2 rejected");
});

test("a file of mappings keeps its decisions when the server is killed", async ({
  page,
  explorer,
}) => {
  const anatomy = join(CORPUS, "alignment/anatomy");
  test.skip(!existsSync(anatomy), "no corpus");
  const { home, remove } = scratch();
  const sides = ["mouse.owl.gz", "human.owl.gz"].map((name) => join(anatomy, name));
  const file = join(home, "mappings.tsv");
  const { mappings } = ontoloupe(home, "align", ...sides, "-o", file, "--no-model");
  const server = await startServer(home, "review", file);
  try {
    await page.goto(server.url);
    await page.getByRole("list", { name: "Items" }).hover({ position: { x: 50, y: 50 } });
    await page.mouse.wheel(0, 10 ** 6);
    await expect(page.getByRole("list", { name: "Items" })).toContainText(
      mappings.at(-1).subject_label,
    );
    await press(page, "r");
    await explorer.button("Accept many").click();
    await page.getByRole("button", { name: /^Accept 1,\d+ items/ }).click();
    await expect(tally(page)).toContainText(/1,\d+ accepted · 1 rejected/);
    const exported = await explorer.download("Export", "SSSOM");
    await page.goto("about:blank");
    await server.stop("SIGKILL");
    expect(readFileSync(file)).toEqual(exported);
    const merged = ontoloupe(
      home,
      "merge",
      ...sides,
      "--mappings",
      file,
      "-o",
      join(home, "m.ttl"),
    );
    expect(merged.counts.rejected).toBe(1);
    expect(merged.counts.added).toBeGreaterThan(1000);
  } finally {
    await server.stop();
    remove();
  }
});
