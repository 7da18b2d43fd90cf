import { expect } from "@playwright/test";
import { test } from "./explorer";

const MARKUP = "=<img src=x onerror=alert(1)>";

function obo(version: string, ...stanzas: string[]) {
  const header = `format-version: 1.2\nontology: shed\ndata-version: ${version}\n`;
  const terms = ["name: tool", ...stanzas].map((stanza, n) => `\n[Term]\nid: S:${n}\n${stanza}\n`);
  return `${header}${terms.join("")}\n[Typedef]\nid: part_of\nname: part of\n`;
}

const SAW = "name: saw\nis_a: S:0";
const BLADE = "name: blade\nis_a: S:0\nrelationship: part_of S:1";

test("saved work survives a restart and a new release", async ({ page, explorer, restart }) => {
  await expect(page.getByRole("heading", { name: "Add your first ontology" })).toBeVisible();
  await explorer.checkAccessibility();
  await explorer.upload("shed.obo", obo("one", SAW, BLADE, "name: adze\nis_a: S:0"));
  await explorer.button("Collection").click();
  await explorer.field("Identifiers or names to add").fill("saw, S:3, spanner");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText('No concept is called "spanner"');

  await explorer.button("Add SOME group").click();
  await explorer.drag(await explorer.cell("saw"), explorer.group("SOME"));
  await expect(explorer.results.getByRole("listitem").first()).toContainText(/blade.*exact/);
  await explorer.button("Save the query").click();
  await explorer.field("Name of the query").fill("saw parts");
  await page.keyboard.press("Enter");
  await explorer.button("Remove saw", explorer.group("SOME")).click();

  await restart();
  await explorer.button("Library").click();
  const choosing = page.waitForEvent("filechooser");
  await explorer.button("Upload a new release of shed").click();
  const release = obo("two", SAW, BLADE, "name: obsolete adze\nis_obsolete: true");
  await (await choosing).setFiles({
    name: "next.obo",
    mimeType: "text/plain",
    buffer: Buffer.from(release),
  });
  await expect(explorer.field("Ontologies in the library")).toContainText("3 concepts · two");
  await explorer.button("Close the library").click();
  await explorer.button("Collection (2)").click();
  await expect(explorer.field("Collection")).toContainText(/saw.*adze.*obsolete/);
  await explorer.drag(explorer.button("saw parts"), explorer.group("AND"));
  await expect(explorer.field("Query text")).toHaveValue('"part of" some saw');

  await explorer.button("List").click();
  await explorer.field("Nest by part-of too").check();
  await (await explorer.cell("saw")).dblclick();
  await expect(explorer.cells("blade")).toHaveCount(2);
});

test("labels stay text in the page and in every export", async ({ page, explorer, restart: _ }) => {
  await explorer.upload(
    "shed.obo",
    obo("one", `name: ${MARKUP}\nis_a: S:0\nxref: javascript:alert(1)`),
  );
  await (await explorer.cell(MARKUP)).click();
  await expect(explorer.details.getByRole("heading")).toHaveText(MARKUP);
  await expect(explorer.details).toContainText("javascript:alert(1)");
  await expect(page.locator("main img, aside img, [href^=javascript]")).toHaveCount(0);

  await explorer.field("Query text").fill("tool");
  await explorer.button("Similarity stain").click();
  await expect(explorer.results).toContainText(MARKUP);
  expect(String(await explorer.download("Export the results", "CSV"))).toMatch(
    /,'=<img.*,shed,one,/,
  );
  expect(JSON.parse(String(await explorer.download("Export the results", "JSON"))).version).toBe(
    "one",
  );
  const svg = String(await explorer.download("Export the view", "SVG"));
  expect(svg).toContain("=&lt;img src=x");
  expect(svg).toContain("Best hit");
  expect((await explorer.download("Export the view", "PNG")).toString("latin1", 1, 4)).toBe("PNG");
});

test("every view reaches the last of 1,200 children", async ({ page, explorer, restart: _ }) => {
  const nails = Array.from({ length: 1200 }, (_, n) => `name: nail ${n + 1}\nis_a: S:0`);
  await explorer.upload("shed.obo", obo("one", ...nails));
  await (await explorer.cell("1,050 more")).click();
  await expect(explorer.field("Breadcrumb")).toContainText("151–300 of 1,200");
  await explorer.find("nail 1200", "nail 1200");
  await expect(await explorer.cell("nail 1200")).toBeVisible();

  await explorer.button("Top of the ontology").click();
  await explorer.button("Graph").click();
  await expect(await explorer.cell("nail 1")).toBeVisible();
  await (await explorer.cell(/^1,1\d\d more$/)).click();
  await expect(explorer.cells("nail 1")).toHaveCount(0);

  await explorer.button("List").click();
  await explorer.cell("nail 1");
  await page.getByRole("tree").press("End");
  await expect(await explorer.cell("nail 1200")).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
});

test("a bad upload names its cause, and a long one can be cancelled", async ({
  page,
  explorer,
  restart: _,
}) => {
  await explorer.upload("page.owl", "<!DOCTYPE html><html><body>Not found</body></html>");
  await expect(page.getByRole("alert")).toContainText("HTML");
  const many = Array.from({ length: 100_000 }, (_, n) => `name: part ${n}\nis_a: S:${n >> 3}`);
  await explorer.upload("shed.obo", obo("one", ...many));
  await expect(page.getByRole("progressbar", { name: "Indexing shed.obo" })).toBeVisible();
  await explorer.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "Add your first ontology" })).toBeVisible();
});

test("embeddings are built and uploaded in the page, and answer its queries", async ({
  page,
  explorer,
  restart: _,
}) => {
  await explorer.upload("shed.obo", obo("one", SAW, BLADE));
  await explorer.field("Query text").fill("saw");
  await explorer.button("Similarity stain").click();
  await explorer.button("Library").click();
  await explorer.button("Build an embedding").click();
  await explorer.field("Size").fill("40");
  await explorer.checkAccessibility();
  await explorer.button("Build").click();
  await expect(explorer.field("Embedding")).toHaveValue("alpha");

  const choosing = page.waitForEvent("filechooser");
  await explorer.button("Upload vectors").click();
  const buffer = Buffer.from("S:1,1,0\nS:2,0.6,0.8\nS:9,1,1\n");
  await (await choosing).setFiles({ name: "theirs.csv", mimeType: "text/csv", buffer });
  await expect(explorer.field("This tab")).toContainText(/Unknown.*S:9.*Missing.*S:0/);
  await explorer.button("Close the library").click();
  await expect(explorer.results).toHaveText(/^blade.*0\.60$/);
});
