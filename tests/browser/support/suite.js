// Runs every file of ../suite in one browser process.

import { readdirSync } from "node:fs";
import { after, describe } from "node:test";
import { chooseBrowser, closeBrowser } from "./browser.js";

/** @param {"chromium" | "firefox"} browser */
export async function runSuite(browser) {
  const folder = new URL("../suite/", import.meta.url);
  chooseBrowser(browser);
  describe(browser, async () => {
    after(closeBrowser);
    for (const file of readdirSync(folder).sort()) await import(new URL(file, folder).href);
  });
}
