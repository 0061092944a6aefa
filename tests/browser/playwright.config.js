import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { LAN_HOST } from "./support/server.js";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The headless shell comes first, since it opens pages much faster than the whole browser.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || candidates.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its full path.");
  return found;
}

export default defineConfig({
  outputDir: "../../test-results",
  projects: [
    { name: "chromium", testIgnore: ["engines.spec.js", "checker*.spec.js"] },
    // CI runs it beside the others, and each run empties its output folder.
    { name: "checker", testMatch: "checker*.spec.js", timeout: 240_000, outputDir: "../../target/checker/results" },
    { name: "engines", testMatch: "engines.spec.js", timeout: 240_000 },
  ],
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: findChromium(),
      args: [
        // Emulating a GPU is slower than drawing without one.
        "--disable-gpu",
        // One made-up name leads to the test's own server, and no other name leads anywhere.
        "--no-proxy-server",
        `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ],
    },
  },
});
