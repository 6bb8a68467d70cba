// Keeps the user's choices in the URL's fragment, so that a link shows the same.

import { UNCHOSEN, store, update, watch } from "./store.js";

const KEYS = /** @type {(keyof typeof UNCHOSEN)[]} */ (Object.keys(UNCHOSEN));
/** Browsers refuse to change the URL very often. */
const PAUSE_MS = 120;

/** The fragment as it was last read or written. */
let known = "";

function read() {
  known = location.hash;
  const given = new URLSearchParams(location.hash.slice(1));
  /** @param {keyof typeof UNCHOSEN} key */
  const parse = (key) => {
    const [text, usual] = [given.get(key), UNCHOSEN[key]];
    if (text === null) return usual;
    if (Array.isArray(usual)) return given.getAll(key);
    if (usual === null) return /^\d{1,10}$/.test(text) ? Number(text) : null;
    if (typeof usual === "number") return Math.abs(Number(text)) <= 100 ? Number(text) : usual;
    return typeof usual === "boolean" ? text === "true" : text;
  };
  update(Object.fromEntries(KEYS.map((key) => [key, parse(key)])));
}

/**
 * Whether the Back button should stop between two fragments. The page itself fills in a sample, and that is no step.
 * @param {URLSearchParams} before
 * @param {URLSearchParams} after
 */
function isStep(before, after) {
  const differs = (/** @type {string} */ key) => before.get(key) !== after.get(key);
  return differs("pixel") || differs("finding") || (differs("sample") && before.has("sample"));
}

/** @param {boolean} mayStep */
function write(mayStep) {
  // In a notebook the page is the text of a frame, which has no URL to change.
  if (location.protocol === "about:") return;
  // The user has just gone elsewhere, and the event that says so is still to come.
  if (location.hash !== known) return;
  const [given, before] = [new URLSearchParams(), new URLSearchParams(location.hash.slice(1))];
  for (const key of KEYS.filter((key) => store[key] !== UNCHOSEN[key])) {
    for (const value of [store[key]].flat()) given.append(key, `${value}`);
  }
  const fragment = `#${given}`.replaceAll("%2C", ",");
  if (fragment !== (location.hash || "#")) history[mayStep && isStep(before, given) ? "pushState" : "replaceState"](null, "", fragment);
  known = location.hash;
}

/** @param {() => void} chooseFirst Makes the first choices, if the URL has none. */
export function followUrl(chooseFirst) {
  let timer = 0;
  known = location.hash;
  if (location.hash.slice(1)) read();
  else chooseFirst();
  write(false);
  addEventListener("hashchange", read);
  watch(KEYS, () => {
    clearTimeout(timer);
    timer = setTimeout(write, PAUSE_MS, true);
  });
}
