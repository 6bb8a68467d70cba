// Starts a stock browser when the first test needs it, and opens pages in it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";
import { PATIENCE_MS, Tab } from "./tab.js";

const LAPTOP = { width: 1280, height: 720 };

/** Each has WebGL in software, and no traffic of its own. */
const BROWSERS = {
  chromium: async () => ({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      // It refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: async () => ({
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox-esr", "firefox"]),
    env: { ...process.env, ...(await display()) },
    extraPrefsFirefox: {
      "webgl.force-enabled": true,
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    },
  }),
};

let chosen = "";
/** @type {Promise<import("puppeteer-core").Browser> | undefined} */
let running;

/**
 * The program that an environment variable names, or else the first of these on the PATH.
 * @param {string} variable
 * @param {string[]} names
 */
function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`install ${names[0]}, or name its program in $${variable}`);
  return found;
}

/** On Linux, even a headless Firefox has WebGL only with a display. */
async function display() {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return {};
  const server = spawn(find("XVFB", ["Xvfb"]), ["-displayfd", "1", "-nolisten", "tcp", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
  process.once("exit", () => server.kill());
  // It writes the end of the line apart, and dies if the pipe is closed by then.
  const [number] = await once(createInterface(server.stdout), "line");
  server.stdout.destroy();
  server.unref();
  return { DISPLAY: `:${number}` };
}

/** @param {keyof typeof BROWSERS} name */
export function chooseBrowser(name) {
  chosen = name;
}

export async function closeBrowser() {
  await (await running)?.close();
}

/**
 * Opens an address. An uncaught error, an error on the console, or a request to any other origin fails the test.
 * @param {import("node:test").TestContext} t
 * @param {string} url
 * @param {() => void} [prepare] It runs in the page before the page's own code.
 */
export async function openTab(t, url, prepare) {
  running ??= BROWSERS[chosen]().then((options) => puppeteer.launch({ ...options, defaultViewport: LAPTOP, timeout: PATIENCE_MS }));
  const tab = new Tab(await (await running).newPage());
  t.after(() => tab.close());
  const isForeign = (address) => /^(http|ws)/.test(address) && new URL(address).origin !== new URL(url).origin;
  tab.page.setDefaultTimeout(PATIENCE_MS);
  tab.page.on("pageerror", (error) => tab.problems.push(error.message));
  tab.page.on("console", (message) => message.type() === "error" && tab.problems.push(message.text()));
  tab.page.on("request", (request) => isForeign(request.url()) && tab.problems.push(`the page asked for ${request.url()}`));
  if (prepare) await tab.page.evaluateOnNewDocument(prepare);
  await tab.page.goto(url);
  return tab;
}
