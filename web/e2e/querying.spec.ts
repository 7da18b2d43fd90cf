import { expect } from "@playwright/test";
import { test } from "./explorer";

test("the text form completes names, and stays in step with the builder", async ({
  page,
  explorer,
  hpo,
}) => {
  await page.goto(hpo.url);
  const text = explorer.field("Query text");
  await text.pressSequentially("Fever and slurred sp");
  await expect(page.getByRole("option", { name: /^Slurred speech/ })).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await page.keyboard.press("Enter");
  await expect(text).toHaveValue('Fever and "Slurred speech" ');
  await explorer.button("Remove Slurred speech").click();
  await expect(text).toHaveValue("Fever");
  await page.keyboard.press("Control+z");
  await expect(explorer.button("Slurred speech", explorer.group("AND"))).toBeVisible();

  await text.fill("Fever and Disphagia");
  await text.blur();
  await page
    .getByRole("alert")
    .getByRole("button", { name: /^Dysphagia/ })
    .click();
  await expect(explorer.button("Dysphagia", explorer.group("AND"))).toBeVisible();
});

test("a query can be built by keyboard alone", async ({ page, explorer, hpo }) => {
  await page.goto(hpo.url);
  await explorer.cell("All");
  for (const [name, key] of [
    ["Seizure", "a"],
    ["Fever", "n"],
  ] as const) {
    await page.keyboard.press("/");
    await page.keyboard.type(name);
    await expect(page.getByRole("option", { name: new RegExp(`^${name} HP`) })).toHaveAttribute(
      "aria-selected",
      "true",
    );
    await page.keyboard.press("Enter");
    await expect(explorer.details.getByRole("heading")).toHaveText(name);
    await page.keyboard.press(key);
  }
  await expect(explorer.field("Query text")).toHaveValue("Seizure and not Fever");
  await explorer.button("Fever", explorer.group("NOT")).press("Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(explorer.field("Query text")).toHaveValue("Seizure and Fever");
});

test("the address holds the view and the query, and Back works", async ({
  page,
  explorer,
  hpo,
}) => {
  await page.goto(`${hpo.url}?ontology=hp&query=Seizure+and+Fever`);
  await explorer.button("Locate Complex febrile seizure").click();
  await expect(await explorer.cell("Complex febrile seizure")).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await explorer.button("List").click();
  await page.reload();
  await expect(
    page.getByRole("tree", { name: "List" }).getByRole("treeitem", { selected: true }),
  ).toBeInViewport();
  await expect(explorer.field("Query text")).toHaveValue("Seizure and Fever");
  await page.goBack();
  await expect(page.getByRole("tree", { name: "Treemap" })).toBeVisible();
  await page.goBack();
  await expect(page.locator("[aria-current=location]")).toHaveText("All");
});

test("going up by another parent", async ({ page, explorer, hpo }) => {
  await page.goto(`${hpo.url}?ontology=hp&at=HP:0012638&at=HP:0002015`);
  await explorer.button("Parents of Dysphagia").click();
  await page.getByRole("menuitem", { name: "Up to Abnormal esophagus physiology" }).click();
  await expect(page.locator("[aria-current=location]")).toHaveText("Abnormal esophagus physiology");
});

test("two queries side by side, and two logics in tabs", async ({ page, explorer, hpo }) => {
  await page.goto(`${hpo.url}?ontology=hp&query=Seizure+and+Fever`);
  await explorer.button("Compare with another query").click();
  await explorer.field("Query text").fill('"Hallux valgus" and Cataract');
  await expect(explorer.field("Set aside results")).toContainText("Simple febrile seizure");
  await expect(explorer.field("Comparison")).toContainText("0 hits in both");

  await explorer.button("Library").click();
  await explorer.button("Duplicate this tab").click();
  await explorer.field("Logic").selectOption("lukasiewicz");
  await explorer.checkAccessibility();
  await page.keyboard.press("Escape");
  await expect(explorer.field("Query")).toContainText("Under Łukasiewicz logic");
  await explorer.button("hp").click();
  await expect(explorer.field("Query")).toContainText("little in common");
});

test("every view, the tour and the API's page are accessible in the dark", async ({
  page,
  explorer,
  hpo,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`${hpo.url}?ontology=hp&selected=HP:0002373&query=Seizure+and+Fever&stain=true`);
  await explorer.button("Help").click();
  await expect(explorer.field("Controls")).toContainText("not a diagnostic tool");
  for (const view of ["Treemap", "List", "Graph"]) {
    await explorer.button(view).click();
    await explorer.cell("");
    await explorer.checkAccessibility();
  }
  await explorer.button("Take the tour").click();
  for (let stop = 1; stop < 5; stop++) await explorer.button("Next").click();
  await explorer.button("Done").click();
  await page.getByRole("link", { name: "The HTTP API" }).click();
  await expect(
    page.getByRole("heading", { name: "POST /api/ontologies/{name}/query" }),
  ).toBeVisible();
  await explorer.checkAccessibility();
});
