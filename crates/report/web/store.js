// All that the page shows. Each part of the page watches the keys that concern it.

/** @import * as Answer from "./types.js" */
/** @import { Packet } from "./answers.js" */

/** @typedef {Answer.PathPage & {pixel: Answer.Pixel}} Path */

/** What the user chose. The URL holds it. */
export const UNCHOSEN = {
  /** As `DETECTOR=OBJECT`. */
  finding: "",
  /** As `X,Y`. */
  pixel: "",
  sample: /** @type {number | null} */ (null),
  event: /** @type {number | null} */ (null),
  lpe: "",
  /** Whether to trace every sample of a pixel that has very many. */
  all: false,
  layer: "",
  heat: "defects",
  exposure: 0,
  large: "picture",
  shadows: false,
  others: true,
  xray: false,
  hidden: /** @type {string[]} */ ([]),
  /** If there are any, no other object is drawn. */
  isolated: /** @type {string[]} */ ([]),
};

export const store = {
  ...UNCHOSEN,
  state: /** @type {Answer.State | null} */ (null),
  isConnected: true,
  /** These change when the scene is loaded again, when findings come, and when the picture does. */
  generation: 0,
  checked: /** @type {number | null} */ (null),
  painted: 0,
  findings: /** @type {Answer.FindingList | null} */ (null),
  picture: /** @type {{layer: string, frame: Answer.Frame, values: Float32Array} | null} */ (null),
  heatMap: /** @type {{counts: Map<number, number>, isAdvice: boolean} | null} */ (null),
  model: /** @type {Packet<Answer.Geometry> | null} */ (null),
  explanation: /** @type {Answer.PixelDetails | null} */ (null),
  /** Whether `lpe` was applied to its samples. */
  isFiltered: false,
  filterProblem: "",
  pixelProblem: "",
  path: /** @type {Path | null} */ (null),
  pathProblem: "",
  /** Why other answers failed, by their topic. */
  failures: /** @type {Record<string, string>} */ ({}),
  hasWebGl: true,
  /** The object that was clicked in the 3D view. */
  object: "",
};

/** @typedef {keyof typeof store} Key */

/** @type {{keys: Key[], react: () => unknown}[]} */
const watchers = [];

/**
 * Calls `react` now, and whenever one of these keys changes.
 * @param {Key[]} keys
 * @param {() => unknown} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** @param {Partial<typeof store>} change */
export function update(change) {
  const changed = /** @type {Key[]} */ (Object.keys(change)).filter((key) => change[key] !== store[key]);
  Object.assign(store, change);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/** @returns {Answer.Pixel | null} */
export function chosenPixel() {
  const match = /^(\d{1,10}),(\d{1,10})$/.exec(store.pixel);
  return match && [Number(match[1]), Number(match[2])];
}

/** @param {Answer.Pixel} pixel */
export function choosePixel(pixel) {
  if (`${pixel}` !== store.pixel) update({ pixel: `${pixel}`, sample: null, event: null, all: false });
}

/**
 * Unlike its index, this stays as the render goes on.
 * @param {{detector: string, object: string | null}} finding
 */
export function keyOf({ detector, object }) {
  return object === null ? detector : `${detector}=${object}`;
}

export function chosenFinding() {
  return store.findings?.findings.find((finding) => keyOf(finding) === store.finding);
}

/** The object of a finding that has no path to show, such as one that no ray ever touched. */
export function objectOnTrial() {
  const finding = chosenFinding();
  return finding?.examples.length === 0 && !store.path ? finding.object : null;
}

/** @param {string} name That of an object. */
export function isShown(name) {
  return !store.hidden.includes(name) && (store.isolated.length === 0 || store.isolated.includes(name));
}

/** Whether the values of paths are known, and are those of the picture. */
export function showsValues() {
  return Boolean(store.state?.known.light) && !store.state?.verdict?.paths_note;
}

/** The chosen event, if it is on the page of the trace that is here. */
export function chosenEvent() {
  return store.event === null ? undefined : store.path?.events[store.event - store.path.first];
}
