// The chosen pixel's samples by weight, and the expression that filters them.

/** @import { PixelDetails, SampleRow } from "./types.js" */

import { IS_REPORT } from "./answers.js";
import { byId, fill, fillList, h, onKeys } from "./dom.js";
import { counted, percent, rgb, weight } from "./format.js";
import { NOT_HELD, canShowPath } from "./held.js";
import { showsValues, store, update, watch } from "./store.js";

/**
 * The class of a sample's light, or else as much as is known of it.
 * @param {SampleRow} sample
 */
function lightOf({ classes, value }) {
  if (classes.length > 0) return h("code", "", classes[0]);
  if (!store.state?.known.light) return h("span", "dim", "light not recorded");
  return value.every((channel) => channel === 0) ? h("span", "dim", "no light") : h("code", "", rgb(value));
}

/**
 * @param {string[]} detectors
 * @param {string} severity
 */
function badge(detectors, severity) {
  const more = detectors.length > 1 ? ` +${detectors.length - 1}` : "";
  return detectors.length > 0 && h("span", { className: `badge ${severity}`, title: detectors.join(", ") }, detectors[0] + more);
}

/**
 * @param {SampleRow} it
 * @param {PixelDetails} explanation
 */
function row(it, explanation) {
  const { sample, value, depth, end, defects, advice } = it;
  const share = weight(value) === 0 ? 0 : weight(value) / explanation.samples / weight(explanation.value);
  const [bounces, isHeld] = [store.state?.known.scatters && counted(depth, "bounce"), canShowPath(sample)];
  const title = [showsValues() && rgb(value, 4), bounces, end, !isHeld && NOT_HELD].filter(Boolean).join(", ");
  const element = h(
    "li",
    { className: isHeld ? "bar" : "bar absent", title },
    showsValues() && h("span", "figure", percent(share)),
    h("span", "index", `#${sample}`),
    h("span", "grow", lightOf(it)),
    badge(defects, "defect") || badge(advice, "advice"),
    h("span", "dim depth", bounces || end),
  );
  element.style.setProperty("--share", `${(showsValues() && (100 * weight(value)) / weight(explanation.top_samples[0].value)) || 0}%`);
  return element;
}

/** @param {PixelDetails} explanation */
function count({ matches, samples, top_samples: { length } }) {
  if (!store.isFiltered) return `${length} of ${samples}`;
  return `${matches} of ${samples} match${length < matches ? `, ${length} listed` : ""}`;
}

function listenToFilter() {
  const filter = /** @type {HTMLInputElement} */ (byId("lpe"));
  if (IS_REPORT) filter.placeholder = "Filter by class";
  filter.onchange = () => filter.value.trim() !== store.lpe && update({ lpe: filter.value.trim(), sample: null, event: null });
  // The box's own button, which clears it, commits nothing.
  filter.oninput = () => filter.value === "" && update({ lpe: "" });
  filter.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    filter.value = store.lpe;
    filter.blur();
    byId("samples").focus();
  };
  watch(["lpe"], () => (filter.value = store.lpe));
  watch(["filterProblem"], () => fill(byId("filter-problem"), store.filterProblem));
  onKeys(document.body, { "/": () => filter.focus() });
}

export function showSamples() {
  listenToFilter();
  watch(["explanation", "sample"], () => {
    const { explanation } = store;
    const samples = explanation?.top_samples ?? [];
    const rows = explanation ? samples.map((sample) => row(sample, explanation)) : [];
    const chosen = samples.findIndex(({ sample }) => sample === store.sample);
    fill(byId("samples-count"), explanation && count(explanation));
    fill(byId("classes"), ...(explanation?.classes ?? []).map((part) => part.lpe && h("option", { value: part.lpe })));
    fillList(byId("samples"), rows, chosen, (index) => update({ sample: samples[index].sample, event: null, large: "paths" }));
  });
}
