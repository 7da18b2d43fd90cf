import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/programs";

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath() },
  },
});
