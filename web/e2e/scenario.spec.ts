import { expect } from "@playwright/test";
import { test } from "./explorer";

const VOICE = "Abnormality of the voice";
const IMMUNE = "Abnormality of the immune system";
const PHYSIOLOGY = "Abnormal nervous system physiology";

test("the FuzzyVis paper's usage scenario", async ({ page, explorer, hpo }) => {
  const collected = (name: string) =>
    explorer.button(name, page.getByRole("list", { name: "Collection" }));
  const crumb = page.locator("[aria-current=location]");
  await page.goto(hpo.url);

  await test.step("set up the view and the highlights", async () => {
    await explorer.field("Cell size").selectOption("equal");
    await explorer.field("Tiling").selectOption("wide");
    await page.getByRole("slider", { name: "Depth" }).fill("1");
    await explorer.button("Highlight").click();
    for (const word of ["voice", "speech", "swallowing"]) {
      await explorer.field("Rule value").fill(word);
      await explorer.button("Add rule").click();
      await expect(explorer.field("Legend")).toContainText(`Label contains ${word}`);
    }
    await explorer.checkAccessibility();
  });

  await test.step("drill in with focus mode, and collect two concepts", async () => {
    await (await explorer.cell("Phenotypic abnormality")).click();
    await explorer.button("Focus mode").click();
    await expect(explorer.cells("Dysphonia")).toHaveCount(0);
    await (await explorer.cell(VOICE)).hover();
    await expect(explorer.cells("Dysphonia")).toBeVisible();
    await explorer.drag(await explorer.cell(VOICE), explorer.details);
    await expect(collected(VOICE)).toBeVisible();
    await explorer.button("Focus mode").click();
    await explorer.drag(await explorer.cell(IMMUNE), explorer.details);
    await expect(collected(IMMUNE)).toBeVisible();
  });

  await test.step("search for speech, pin Slurred speech and see where it lies", async () => {
    await explorer.find("speech", "Slurred speech");
    await page.keyboard.press("p");
    await page.keyboard.press("c");
    await expect(explorer.button("Pins (1)")).toBeVisible();
    await explorer.button("View").click();
    await explorer.field("Depth numbers").check();
    await page.getByRole("slider", { name: "Depth" }).fill("6");
    await (await explorer.cell("Abnormality of the nervous system")).click();
    await expect(crumb).toHaveText("Abnormality of the nervous system");
    await page.getByRole("slider", { name: "Depth" }).fill("1");
  });

  await test.step("come upon Dysphagia, and read what it means", async () => {
    await (await explorer.cell(PHYSIOLOGY)).click();
    await (await explorer.cell("Dysphagia")).click({ button: "right" });
    await page.getByRole("menuitem", { name: "Select" }).click();
    await expect(explorer.details).toContainText("Difficulty in swallowing");
    await explorer.button("Collect").click();
    await explorer.button("Collection (4)").click();
  });

  await test.step("drag the first query together", async () => {
    await explorer.drag(collected("Slurred speech"), explorer.group("AND"));
    await explorer.drag(collected("Dysphagia"), explorer.group("AND"));
    await explorer.drag(explorer.button("Add NOT group"), explorer.group("AND"));
    await explorer.drag(collected(IMMUNE), explorer.group("NOT"));
    await expect(explorer.field("Query text")).toHaveValue(
      `"Slurred speech" and Dysphagia and not "${IMMUNE}"`,
    );
    for (const label of [
      "Pseudobulbar paralysis",
      "Pseudobulbar signs",
      "Abnormal esophagus physiology",
    ]) {
      await expect(
        explorer.button(label, explorer.results.locator("li:nth-child(-n+10)")),
      ).toBeVisible();
    }
  });

  await test.step("stain the view, and lock Pseudobulbar signs", async () => {
    await explorer.button("Similarity stain").click();
    await explorer.button("Focus mode").click();
    await expect(explorer.field("Legend")).toContainText("Best hit");
    await (await explorer.cell("Pseudobulbar signs")).hover();
    await expect(explorer.cells("Pseudobulbar paralysis")).toBeVisible();
    await page.keyboard.press("l");
    const locus = page.getByRole("region", { name: "Locus Pseudobulbar signs" });
    await explorer.button("Show as a graph", locus).click();
    await expect(locus.getByRole("treeitem", { name: "Pseudobulbar paralysis" })).toBeVisible();
    await explorer.button("Show as a card", locus).click();
    await expect(locus).toContainText("upper motor neuron");
    await explorer.checkAccessibility();
  });

  await test.step("exclude the voice too", async () => {
    await explorer.drag(collected(VOICE), explorer.group("NOT"));
    await expect(explorer.field("Query text")).toHaveValue(
      `"Slurred speech" and Dysphagia and not ("${IMMUNE}" or "${VOICE}")`,
    );
    await explorer.button("Show more").click();
    await expect(explorer.results.getByRole("listitem")).toHaveCount(60);
    const shown = await explorer.results.locator(".hit-name").allInnerTexts();
    const answer = await page.request.post(`${hpo.url}api/ontologies/hp/query`, {
      data: { text: `"${VOICE}"`, k: 5000, keep_operands: true },
    });
    const hits: { label: string; exact: boolean }[] = (await answer.json()).hits;
    const underVoice = hits.filter(({ exact }) => exact).map(({ label }) => label);
    expect(underVoice).toContain("Dysphonia");
    expect(shown).toContain("Pseudobulbar signs");
    expect(shown.filter((label) => underVoice.includes(label))).toEqual([]);
  });
});
