// A cause with its fix, and pictures of the scene before and after that.

/** @import { Cause, Thumbnail } from "./types.js" */
/** @import { Query } from "./answers.js" */

import { askJson, canAnswer } from "./answers.js";
import { fill, h } from "./dom.js";
import { srgb } from "./format.js";
import { store } from "./store.js";

const TONES = Array.from({ length: 256 }, (_, root) => 255 * srgb((root / 255) ** 2));

/**
 * @param {string} text
 * @param {Pick<Cause, "tested"> & {code: string | null}} cause
 * @param {string} flags
 */
export function causeLines(text, { tested, code }, flags) {
  return [
    h("p", "", h("b", "", tested ? "Tested cause: " : "Likely cause: "), text, " ", code && h("code", "cause-code", code), !tested && h("span", "dim", " An untested guess.")),
    flags && h("p", "", h("b", "", "Fix: "), h("code", "fix", flags)),
  ];
}

/**
 * @param {Thumbnail} thumbnail
 * @param {number} index
 */
function picture({ width, roots }, index) {
  const image = new ImageData(width, roots.length / 3 / width);
  image.data.set(image.data.map((_, at) => (at % 4 === 3 ? 255 : TONES[roots[at - Math.floor(at / 4)]])));
  const canvas = h("canvas", { width, height: image.height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return h("figure", "", canvas, h("figcaption", "dim", index === 0 ? "Before" : "With the fix"));
}

/**
 * A panel that fills itself when its answer comes. Asked the same again, it gives the same panel.
 * @param {boolean} namesCause Whether it gives the cause too, and not only the pictures.
 * @returns {(query: Query) => HTMLElement}
 */
export function curePanel(namesCause) {
  let [asked, panel, latest] = ["", h("div", "cure"), new AbortController()];
  return (query) => {
    const question = JSON.stringify([query, store.generation, store.checked]);
    if (question === asked) return panel;
    latest.abort();
    const own = h("div", "cure");
    [asked, panel, latest] = [question, own, new AbortController()];
    if (!canAnswer("cure", query)) return own;
    const { signal } = latest;
    askJson("cure", query, signal).then(
      (cure) => cure && fill(own, ...(namesCause ? causeLines(cure.cause.text, cure.cause, cure.flags) : []), h("div", "pair", ...cure.pictures.map(picture))),
      (error) => signal.aborted || fill(own, h("p", "problem", error.message)),
    );
    return own;
  };
}
