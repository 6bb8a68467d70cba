// Fills the store with the answers that the user's choices call for.

/** @import { PixelDetails } from "./types.js" */
/** @import { Key, Path } from "./store.js" */

import { IS_REPORT, askJson, askPacket, canAnswer } from "./answers.js";
import { weight } from "./format.js";
import { canShowPath, pageOf } from "./held.js";
import { chosenFinding, chosenPixel, store, update, watch } from "./store.js";

const POLL_MS = 400;

/** @typedef {Partial<typeof store>} Change */

/**
 * The path that was loaded last, unless the scene or the findings have changed since.
 * @type {Path | null}
 */
let current = null;

/**
 * Loads again whenever a key changes. A question that a later one has overtaken is called off.
 * @param {Key[]} keys
 * @param {(signal: AbortSignal) => Promise<Change>} load
 * @param {(problem: string) => Change} report Takes why it failed, or else nothing.
 * @param {Change} blank What replaces the last answer after a failure.
 */
function follow(keys, load, report, blank) {
  let latest = new AbortController();
  watch(keys, async () => {
    latest.abort();
    const { signal } = (latest = new AbortController());
    const { change, problem } = await load(signal).then(
      (change) => ({ change, problem: "" }),
      (error) => ({ change: blank, problem: error.message }),
    );
    if (!signal.aborted) update({ ...change, ...report(problem) });
  });
}

/**
 * Reports a failure at the top of the page.
 * @param {string} topic
 * @returns {(problem: string) => Change}
 */
function atTheTop(topic) {
  return (problem) => ({ failures: { ...store.failures, [topic]: problem } });
}

/**
 * A report cannot trace, but it knows each listed sample's light by class, and how many samples each class has.
 * @param {PixelDetails} whole
 * @param {string} lpe
 * @returns {PixelDetails}
 */
function filterByClass(whole, lpe) {
  if (!Object.hasOwn(whole.class_counts, lpe)) {
    throw new Error("A report filters only by the classes that this pixel lists; pathscope view takes any expression");
  }
  const rows = whole.top_samples.filter(({ classes }) => classes.includes(lpe));
  const narrowed = rows.map((row) => ({ ...row, classes: [lpe], value: row.class_values[row.classes.indexOf(lpe)] }));
  return { ...whole, matches: whole.class_counts[lpe] ?? 0, top_samples: narrowed.sort((a, b) => weight(b.value) - weight(a.value)) };
}

/**
 * A filter that cannot be applied is left out, and costs the user nothing else.
 * @param {AbortSignal} signal
 * @returns {Promise<Change>}
 */
async function loadPixel(signal) {
  const [pixel, { lpe, all }] = [chosenPixel(), store];
  const query = pixel && { x: pixel[0], y: pixel[1], all: all && !IS_REPORT ? 1 : "" };
  if (!query || !canAnswer("pixel", query)) return { explanation: null, filterProblem: "" };
  const whole = () => askJson("pixel", query, signal);
  const filter = async () => (IS_REPORT ? filterByClass(await whole(), lpe) : askJson("pixel", { ...query, lpe }, signal));
  const filtered = lpe ? await filter().catch((/** @type {Error} */ error) => `${error.message}. The samples are not filtered.`) : "";
  const isFiltered = typeof filtered !== "string";
  const explanation = isFiltered ? filtered : await whole();
  const [rows, detector] = [explanation.top_samples, chosenFinding()?.detector ?? ""];
  const telling = rows.find((row) => [...row.defects, ...row.advice].includes(detector)) ?? rows.find((row) => row.defects.length > 0);
  const sample = store.sample ?? (telling ?? rows[0])?.sample ?? null;
  return { explanation, sample, isFiltered, filterProblem: isFiltered ? (explanation.warning ?? "") : filtered };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Change>}
 */
async function loadPath(signal) {
  const [pixel, { sample, event, path: shown }] = [chosenPixel(), store];
  if (!pixel || sample === null || !canShowPath(sample, event ?? 0)) return { path: null };
  const page = pageOf(event ?? 0);
  const isHere = shown && shown === current && `${shown.pixel}` === `${pixel}` && shown.sample === sample && pageOf(shown.first) === page;
  const path = isHere ? shown : { pixel, ...(await askJson("path", { x: pixel[0], y: pixel[1], sample, page }, signal)) };
  current = path;
  const marks = path.marks.filter((mark) => canShowPath(sample, mark.event));
  const telling = marks.find(({ detector }) => detector === chosenFinding()?.detector) ?? marks[0];
  return { path, event: event ?? telling?.event ?? null };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Change>}
 */
async function loadHeat(signal) {
  const [{ findings, heat }, finding] = [store, chosenFinding()];
  const query = { of: finding && findings ? findings.findings.indexOf(finding) : heat };
  if (!findings || heat === "off" || !canAnswer("heat", query)) return { heatMap: null };
  const { steps, counts } = await askJson("heat", query, signal);
  let cell = 0;
  const isAdvice = (finding?.severity ?? heat) === "advice";
  return { heatMap: { counts: new Map(steps.map((step, index) => [(cell += step), counts[index]])), isAdvice } };
}

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Change>}
 */
async function loadPicture(signal) {
  const frame = store.state?.frame;
  if (!frame?.layers.length) return {};
  const layer = frame.layers.includes(store.layer) ? store.layer : frame.layers[0];
  const { head, words } = await askPacket("picture", { layer }, signal);
  // The scene may have been saved with another size meanwhile.
  if (words.length !== 3 * frame.columns * frame.rows) return {};
  const bits = head.shift === 0 ? words : words.map((word) => word << head.shift);
  return { picture: { layer, frame, values: new Float32Array(bits.buffer) } };
}

/**
 * @param {AbortSignal} [signal]
 * @returns {Promise<Change>}
 */
async function loadFindings(signal) {
  return { findings: store.checked === null ? null : await askJson("findings", {}, signal) };
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Change>}
 */
async function loadModel(signal) {
  return { model: store.state?.has_model ? await askPacket("model", {}, signal) : null };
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

async function loadState() {
  const state = await askJson("state");
  // Another process has the port now. Nothing of the last one holds, perhaps not even this page's code.
  if (store.state && store.state.instance !== state.instance) {
    location.reload();
    return new Promise(() => {});
  }
  const [generation, checked, painted] = [state.generation, state.checked_samples, state.frame?.painted ?? 0];
  const findings = generation !== store.generation ? { findings: null } : {};
  update({ state, isConnected: true, generation, checked, painted, ...findings });
}

async function pollForever() {
  for (;;) {
    await pause(store.isConnected ? POLL_MS : 3 * POLL_MS);
    await loadState().catch(() => update({ isConnected: false }));
  }
}

/** What the page needs to decide where it opens. */
export async function loadFirst() {
  await loadState();
  if (IS_REPORT) update(await loadFindings());
}

export function startLoading() {
  watch(["generation", "checked"], () => (current = null));
  follow(["pixel", "lpe", "all", "generation", "checked"], loadPixel, (pixelProblem) => ({ pixelProblem }), { explanation: null, filterProblem: "" });
  follow(["pixel", "sample", "event", "generation", "checked"], loadPath, (pathProblem) => ({ pathProblem }), { path: null });
  follow(["layer", "generation"], loadPicture, atTheTop("picture"), { picture: null });
  follow(["findings", "finding", "heat"], loadHeat, atTheTop("heat"), { heatMap: null });
  follow(["generation"], loadModel, atTheTop("model"), { model: null });
  if (IS_REPORT) return;
  follow(["generation", "checked"], loadFindings, atTheTop("findings"), { findings: null });
  pollForever();
  repaintForever();
}
