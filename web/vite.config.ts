import { defineConfig } from "vitest/config";

export default defineConfig({
  build: {
    outDir: "../src/ontoloupe/server/page",
    emptyOutDir: true,
    // The content security policy allows no inlined data.
    assetsInlineLimit: 0,
    rolldownOptions: { input: ["index.html", "docs/index.html"] },
  },
  test: { include: ["src/**/*.test.ts"] },
});
