// The binary, folders and a file server. A helper that takes the test's context cleans up when that test ends.

import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("node:test").TestContext} TestContext */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** The binary that $PATHSCOPE names, or else a fresh build. */
export const PATHSCOPE = process.env.PATHSCOPE ? resolve(process.env.PATHSCOPE) : build();

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** @returns {string} */
function build() {
  execFileSync("cargo", ["build", "--quiet"], { cwd: ROOT, stdio: "inherit" });
  return resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug", "pathscope");
}

/**
 * Runs a command to its end. Exit status 2 throws.
 * @param {string} folder The working directory.
 * @param {...string} words
 * @returns {{status: number, stdout: string, stderr: string, json: () => any}}
 */
export function pathscope(folder, ...words) {
  const { status, stdout, stderr, error } = spawnSync(PATHSCOPE, words, { cwd: folder, encoding: "utf8" });
  if (status !== 0 && status !== 1) throw error ?? new Error(`pathscope ${words.join(" ")}: ${stderr}`);
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/**
 * @param {TestContext} t
 * @returns {string} An empty folder.
 */
export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "pathscope-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Serves the files of a folder on the loopback address.
 * @param {TestContext} t
 * @param {string} folder
 * @returns {Promise<string>} The address, with no slash at its end.
 */
export async function serve(t, folder) {
  const server = createServer((request, response) => {
    const name = readdirSync(folder).find((name) => request.url === `/${name}`);
    if (!name) return void response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(join(folder, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
