// A page as a user works it. Nothing here waits for a fixed time: each step waits for what it needs.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

/** Only a failure takes so long, even on a loaded machine. */
export const PATIENCE_MS = Number(process.env.PATHSCOPE_PATIENCE_MS ?? 120_000);
const RETRY_MS = 30;

/**
 * Tries until nothing is thrown.
 * @template T
 * @param {() => T | Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(RETRY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/**
 * @param {string} text
 * @param {string | RegExp} wanted
 */
function has(text, wanted) {
  return typeof wanted === "string" ? text.includes(wanted) : wanted.test(text);
}

export class Tab {
  /** @type {string[]} */
  problems = [];

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
  }

  async close() {
    const problems = this.problems.splice(0);
    if (!this.page.isClosed()) await this.page.close();
    assert.deepEqual(problems, []);
  }

  /** Waits until the page has drawn what it knows. */
  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true)))));
  }

  /**
   * The text and the box of each element that is displayed now.
   * @param {string} selector
   */
  all(selector) {
    const describe = (selector) =>
      [...document.querySelectorAll(selector)]
        .filter((it) => it.checkVisibility())
        .map((it) => ({ text: it.textContent, title: it.title, ...it.getBoundingClientRect().toJSON() }));
    return this.page.evaluate(describe, selector);
  }

  /** @param {string} selector */
  async texts(selector) {
    return (await this.all(selector)).map(({ text }) => text);
  }

  /**
   * Waits for an element with this text, and describes it.
   * @param {string} selector
   * @param {string | RegExp} [text]
   */
  see(selector, text = "") {
    return eventually(async () => {
      const all = await this.all(selector);
      return all.find((it) => has(it.text, text)) ?? assert.fail(`no ${selector} has ${text}: ${JSON.stringify(all.map((it) => it.text))}`);
    });
  }

  /**
   * Clicks the middle of an element, once it stands still and nothing covers it.
   * @param {string} selector
   * @param {string} [text]
   */
  async click(selector, text = "") {
    const aim = async (selector, text) => {
      const element = [...document.querySelectorAll(selector)].find((it) => it.checkVisibility() && it.textContent.includes(text));
      if (!element) throw new Error(`no ${selector} has ${text}`);
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      await new Promise(requestAnimationFrame);
      const middle = [x + width / 2, y + height / 2];
      if (!element.contains(document.elementFromPoint(...middle))) throw new Error(`${selector} has moved or is covered`);
      return middle;
    };
    await this.page.mouse.click(...(await eventually(() => this.page.evaluate(aim, selector, text))));
  }

  /**
   * Where the middle of a pixel of the picture is in the window.
   * @param {number[]} pixel
   */
  async placeOf([x, y]) {
    await this.see("#layer-image, #map-image");
    await this.drawn();
    const place = (x, y) => {
      const image = document.querySelector(":is(#layer-image, #map-image):not([hidden])");
      const { left, top, width } = image.getBoundingClientRect();
      const scale = width / (image.naturalWidth ?? image.width);
      return [left + (x + 0.5) * scale, top + (y + 0.5) * scale];
    };
    return this.page.evaluate(place, x, y);
  }

  /** @param {number[]} pixel */
  async clickPixel(pixel) {
    await this.page.mouse.click(...(await this.placeOf(pixel)));
  }

  /** @param {...string} keys Such as `a`, `Enter` or `Shift+ArrowUp`. */
  async press(...keys) {
    const { keyboard } = this.page;
    for (const key of keys) {
      const isShifted = key.startsWith("Shift+");
      if (isShifted) await keyboard.down("Shift");
      await keyboard.press(key.replace(/^Shift\+/, ""));
      if (isShifted) await keyboard.up("Shift");
    }
  }

  /** @param {string} expression It replaces what the filter box holds. */
  async filter(expression) {
    await this.page.$eval("#lpe", (box) => [box.focus(), box.select()].length);
    await this.page.keyboard.type(expression);
    await this.press("Enter");
  }

  /** @param {string} fragment */
  async follow(fragment) {
    await this.page.evaluate((fragment) => void (location.hash = fragment), fragment);
  }

  /** @param {string | RegExp} part It waits until the URL's fragment has this. */
  urlHas(part) {
    return eventually(async () => {
      const fragment = await this.page.evaluate(() => location.hash);
      assert.ok(has(fragment, part), `${fragment} lacks ${part}`);
    });
  }

  /**
   * How many pixels of an element have about this colour on the screen.
   * @param {string} selector
   * @param {number[]} color
   */
  async countColor(selector, color) {
    const { x, y, width, height } = await this.see(selector);
    const texts = (visibility) => document.querySelectorAll("#legend, #labels").forEach((it) => (it.style.visibility = visibility));
    await this.page.evaluate(texts, "hidden");
    await this.drawn();
    const png = await this.page.screenshot({ clip: { x, y, width, height }, encoding: "base64", captureBeyondViewport: false });
    await this.page.evaluate(texts, "");
    const count = async (png, color) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      return data.filter((_, at) => at % 4 === 0 && color.every((level, channel) => Math.abs(data[at + channel] - level) < 20)).length;
    };
    return this.page.evaluate(count, png, color);
  }
}
