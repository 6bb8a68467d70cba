// Why the chosen pixel has its value.

/** @import { Explanation, Tally } from "./types.js" */
/** @import { Child } from "./dom.js" */

import { button, byId, fill, h, hint } from "./dom.js";
import { counted, css, percent, rgb, srgb } from "./format.js";
import { store, update, watch } from "./store.js";

const MOST_ROWS = 3;

/**
 * @param {number | null} share
 * @param {Child[]} label
 * @param {() => unknown} [act]
 */
function bar(share, label, act) {
  const row = act ? button("", act, "bar") : h("div", "bar");
  fill(row, h("span", "figure", percent(share)), h("span", "grow", ...label));
  row.title = row.lastChild?.textContent ?? "";
  row.style.setProperty("--share", `${100 * Math.max(0, Math.min(share ?? 0, 1))}%`);
  return row;
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 */
function group(title, rows) {
  const rest = rows.slice(MOST_ROWS);
  const more = rest.length > 0 && h("details", "", h("summary", "", `${rest.length} more`), ...rest);
  return rows.length > 0 && h("div", "group", h("h3", "", title), h("div", "", ...rows.slice(0, MOST_ROWS), more));
}

/** @param {Explanation} explanation */
function parts({ lights, classes, blockers, fates, samples, dark_samples }) {
  const byLight = lights.map(({ name, share }) => bar(share, [name ?? "(unnamed)"]));
  const byClass = classes.map(({ lpe, description, share }) => {
    const filter = lpe === null ? undefined : () => update({ lpe: lpe === store.lpe ? "" : lpe, sample: null, event: null });
    const row = bar(share, [h("code", "", lpe), h("span", "dim", ` ${description}`)], filter);
    row.classList.toggle("on", lpe === store.lpe);
    return row;
  });
  /** @param {Tally} tally */
  const dark = ({ message, count, sample }) => bar(count / dark_samples, [message], () => update({ sample, event: null }));
  const isDark = 2 * dark_samples > samples;
  return [
    group("Light", byLight),
    group("Class", byClass),
    isDark && h("p", "dim", `${dark_samples} of ${counted(samples, "sample")} carry no light.`),
    isDark && group("Shadow", blockers.map(dark)),
    isDark && group("Fate", fates.map(dark)),
  ];
}

export function showExplanation() {
  watch(["explanation", "pixelProblem"], () => {
    const { explanation, pixelProblem } = store;
    const [body, value] = [byId("explanation"), byId("pixel-value")];
    byId("pixel-title").textContent = explanation ? `Pixel ${explanation.pixel}` : "Pixel";
    if (!explanation || explanation.samples === 0) {
      const problem = explanation ? "The recording has no sample of this pixel." : pixelProblem;
      fill(value);
      return fill(body, problem ? h("p", { className: "problem", role: "alert" }, problem) : hint("Choose a finding, or click any pixel, to see why it has its value."));
    }
    const { samples, spp } = explanation;
    const swatch = h("span", "swatch");
    swatch.style.background = css(explanation.value.map(Number).map(srgb));
    fill(value, swatch, rgb(explanation.value, 4));
    const hadFocus = body.contains(document.activeElement);
    const partial = samples < spp && h("p", "chips dim", `From the first ${samples} of ${spp} samples.`, button("Trace all", () => update({ all: true }), "chip"));
    fill(body, partial, ...parts(explanation));
    if (hadFocus) (body.querySelector("button.on") ?? body.querySelector("button"))?.closest("button")?.focus();
  });
}
