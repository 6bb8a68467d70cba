// The chosen pixel's samples by weight, and the expression that filters them.

/** @import { Explanation, Sample } from "./types.js" */

import { byId, fill, fillList, h, onKeys } from "./dom.js";
import { counted, percent, rgb, weight } from "./format.js";
import { store, update, watch } from "./store.js";

/**
 * @param {Sample} sample
 * @param {Explanation} explanation
 */
function row({ sample, value, depth, end, classes, defects }, explanation) {
  const share = weight(value) === 0 ? 0 : weight(value) / explanation.samples / weight(explanation.value);
  const element = h(
    "li",
    { className: "bar", title: `${rgb(value, 4)}, ${counted(depth, "bounce")}, ${end}` },
    h("span", "figure", percent(share)),
    h("span", "index", `#${sample}`),
    h("span", "grow", classes.length > 0 ? h("code", "", classes[0]) : h("span", "dim", "no light")),
    defects.length > 0 && h("span", "badge defect", defects[0] + (defects.length > 1 ? ` +${defects.length - 1}` : "")),
    h("span", "dim depth", counted(depth, "bounce")),
  );
  element.style.setProperty("--share", `${(100 * weight(value)) / weight(explanation.top_samples[0].value) || 0}%`);
  return element;
}

export function showSamples() {
  const filter = /** @type {HTMLInputElement} */ (byId("lpe"));
  filter.onchange = () => update({ lpe: filter.value.trim(), sample: null, event: null });
  // The box's own button, which clears it, commits nothing.
  filter.oninput = () => filter.value === "" && update({ lpe: "" });
  watch(["lpe"], () => (filter.value = store.lpe));
  onKeys(document.body, { "/": () => filter.focus() });

  watch(["explanation", "sample"], () => {
    const { explanation, lpe } = store;
    const samples = explanation?.top_samples ?? [];
    const rows = explanation ? samples.map((sample) => row(sample, explanation)) : [];
    const chosen = samples.findIndex(({ sample }) => sample === store.sample);
    fillList(byId("samples"), rows, chosen, (index) => update({ sample: samples[index].sample, event: null, large: "paths" }));
    const count = explanation && (lpe ? `${explanation.matches} of ${explanation.samples} match` : `${rows.length} of ${explanation.samples}`);
    fill(byId("samples-count"), count);
    fill(byId("classes"), ...(explanation?.classes ?? []).map((part) => part.lpe && h("option", { value: part.lpe })));
  });
}
