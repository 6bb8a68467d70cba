// Fills the store with the answers that the user's choices call for.

/** @import { Explanation, Heat, Path, State } from "./types.js" */
/** @import { Key } from "./store.js" */

import { IS_REPORT, askJson, askPacket } from "./answers.js";
import { chosenFinding, chosenPixel, store, update, watch } from "./store.js";

const POLL_MS = 400;

/** @typedef {Partial<typeof store>} Change */

/**
 * The path that was loaded last, unless the scene or the findings have changed since.
 * @type {Path | null}
 */
let current = null;

/**
 * Loads again whenever a key changes. An answer that a later question has overtaken is dropped.
 * @param {Key[]} keys
 * @param {() => Promise<Change>} load
 * @param {(problem: string) => Change} fail
 */
function follow(keys, load, fail) {
  let latest = 0;
  watch(keys, async () => {
    const turn = ++latest;
    const change = await load().catch((error) => fail(error.message));
    if (turn === latest) update(change);
  });
}

/** @returns {Promise<Change>} */
async function loadPixel() {
  const [pixel, { lpe, all }] = [chosenPixel(), store];
  if (!pixel) return { explanation: null, pixelProblem: "" };
  const query = { lpe: IS_REPORT ? "" : lpe, all: all ? 1 : "" };
  /** @type {Explanation} */
  const explanation = await askJson("pixel", { x: pixel[0], y: pixel[1], ...query });
  if (IS_REPORT && lpe) {
    if (!explanation.classes.some((part) => part.lpe === lpe)) {
      throw new Error("A report filters by the classes of the pixel alone; pathscope view takes any expression.");
    }
    explanation.top_samples = explanation.top_samples.filter((row) => row.classes.includes(lpe));
    explanation.matches = explanation.top_samples.length;
  }
  const rows = explanation.top_samples;
  const sample = store.sample ?? (rows.find((row) => row.defects.length > 0) ?? rows[0])?.sample ?? null;
  return { explanation, pixelProblem: "", sample };
}

/** @returns {Promise<Change>} */
async function loadPath() {
  const [pixel, { sample, event, path: shown }] = [chosenPixel(), store];
  if (!pixel || sample === null) return { path: null, pathProblem: "" };
  const size = store.state?.page ?? 1;
  const page = Math.floor((event ?? 0) / size);
  const isHere = shown && shown === current && `${shown.pixel}` === `${pixel}` && shown.sample === sample && shown.first === page * size;
  /** @type {Path} */
  const path = isHere ? shown : { pixel, ...(await askJson("path", { x: pixel[0], y: pixel[1], sample, page })) };
  current = path;
  return { path, pathProblem: "", event: event ?? path.marks[0]?.event ?? null };
}

/** @returns {Promise<Change>} */
async function loadHeat() {
  const [{ findings, heat }, finding] = [store, chosenFinding()];
  if (!findings || heat === "off") return { heatMap: null };
  /** @type {Heat} */
  const { steps, counts } = await askJson("heat", { of: finding ? findings.findings.indexOf(finding) : heat });
  let cell = 0;
  const isAdvice = (finding?.severity ?? heat) === "advice";
  return { heatMap: { counts: new Map(steps.map((step, index) => [(cell += step), counts[index]])), isAdvice } };
}

/** @returns {Promise<Change>} */
async function loadPicture() {
  const frame = store.state?.frame;
  if (!frame?.layers.length) return {};
  const layer = frame.layers.includes(store.layer) ? store.layer : frame.layers[0];
  const { head, words } = await askPacket("picture", { layer });
  // The scene may have been saved with another size meanwhile.
  if (words.length !== 3 * frame.columns * frame.rows) return {};
  const bits = head.shift === 0 ? words : words.map((word) => word << head.shift);
  return { picture: { layer, frame, values: new Float32Array(bits.buffer) } };
}

/** Takes the next picture only once the last has come, and leaves most of the time to the rest. */
async function repaintForever() {
  for (let shown = ""; ; ) {
    const [start, now] = [performance.now(), `${store.generation} ${store.painted}`];
    if (now !== shown) {
      const { layer } = store;
      const change = await loadPicture().catch(() => /** @type {Change} */ ({}));
      if (change.picture) shown = now;
      if (layer === store.layer) update(change);
    }
    await pause(POLL_MS + 4 * (performance.now() - start));
  }
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export async function loadState() {
  /** @type {State} */
  const state = await askJson("state");
  const [generation, checked, painted] = [state.generation ?? 0, state.checked_samples ?? null, state.frame?.painted ?? 0];
  update({ state, isConnected: true, generation, checked, painted });
}

async function pollForever() {
  for (;;) {
    await pause(store.isConnected ? POLL_MS : 10 * POLL_MS);
    await loadState().catch(() => update({ isConnected: false }));
  }
}

export function startLoading() {
  const focus = store.state?.focus;
  if (focus && !location.hash.slice(1)) update({ pixel: `${focus.pixel}`, sample: focus.sample, large: "paths" });

  watch(["generation", "checked"], () => (current = null));
  follow(["pixel", "lpe", "all", "generation"], loadPixel, (pixelProblem) => ({ explanation: null, pixelProblem }));
  follow(["pixel", "sample", "event", "generation", "checked"], loadPath, (pathProblem) => ({ path: null, pathProblem }));
  follow(["layer", "generation"], loadPicture, () => ({}));
  follow(["findings", "finding", "heat"], loadHeat, () => ({ heatMap: null }));
  follow(["generation", "checked"], async () => ({ findings: store.checked === null ? null : await askJson("findings") }), () => ({}));
  follow(["generation"], async () => ({ model: store.state?.has_model ? await askPacket("model") : null }), () => ({}));
  if (IS_REPORT) return;
  pollForever();
  repaintForever();
}
