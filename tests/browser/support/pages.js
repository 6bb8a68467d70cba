// Opens the viewer and reports.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openTab } from "./browser.js";
import { PATHSCOPE, ROOT, pathscope, temporaryFolder } from "./programs.js";

/** @typedef {import("node:test").TestContext} TestContext */

/** A fault that gives several findings, with paths through a medium. */
export const FAULTY = "subsurface --inject f32-distance --size 48x30 --spp 8".split(" ");

/** @param {string} name Such as `caustic/scene.xml`. */
export function caseFile(name) {
  return join(ROOT, "tests/cases", name);
}

/**
 * Starts `pathscope view`, which ends with this process at the latest.
 * @param {string} folder
 * @param {string[]} words
 * @param {string} [input] What comes down its pipe.
 */
export async function startViewer(folder, words, input = "") {
  const server = spawn(PATHSCOPE, ["view", "--no-open", "--json", ...words], { cwd: folder, stdio: ["pipe", "pipe", "ignore"] });
  const [kill, ended] = [() => server.kill("SIGKILL"), once(server, "exit")];
  process.once("exit", kill);
  server.stdin.end(input);
  const [line] = await Promise.race([once(server.stdout, "data"), ended.then(([status]) => [`view ended with ${status}`])]);
  const stop = async () => {
    process.off("exit", kill);
    kill();
    await ended;
  };
  return { url: JSON.parse(line).url, stop };
}

/**
 * Opens `pathscope view`, and waits for its render to end.
 * @param {TestContext} t
 * @param {string[]} words
 * @param {{folder?: string, fragment?: string, input?: string, prepare?: () => void}} [options]
 */
export async function openViewer(t, words, { folder = temporaryFolder(t), fragment = "", input, prepare } = {}) {
  const { url, stop } = await startViewer(folder, words, input);
  // Hooks run in order, so the server outlives the page, which would else report its end.
  const tab = await openTab(t, url + fragment, prepare).finally(() => t.after(stop));
  await tab.see("#status", /^(\d+ spp|Recording)$/);
  await tab.see("#findings-count", "buggy");
  return tab;
}

/**
 * Runs a command with `--report`, and opens the file.
 * @param {TestContext} t
 * @param {string[]} words
 * @param {{folder?: string, prepare?: () => void}} [options]
 */
export async function openReport(t, words, { folder = temporaryFolder(t), prepare } = {}) {
  pathscope(folder, ...words, "--report", "report.html");
  const tab = await openTab(t, pathToFileURL(join(folder, "report.html")).href, prepare);
  await tab.see("#status", "Report");
  return tab;
}

/**
 * JSON Lines, after a header for a frame of this size.
 * @param {number[]} size
 * @param {object[]} events
 */
export function recording([width, height], events) {
  return [{ format: "pathscope-events", version: 1, width, height }, ...events].map((line) => `${JSON.stringify(line)}\n`).join("");
}
