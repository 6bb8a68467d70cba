// Why the chosen pixel has its value.

/** @import { PixelDetails, PixelFinding } from "./types.js" */
/** @import { Child } from "./dom.js" */

import { HELD_PIXELS, IS_REPORT } from "./answers.js";
import { curePanel } from "./cure.js";
import { button, byId, fill, h, hint } from "./dom.js";
import { counted, css, percent, rgb, srgb } from "./format.js";
import { canShowPath } from "./held.js";
import { chosenPixel, keyOf, showsValues, store, update, watch } from "./store.js";

const MOST_ROWS = 3;
/** No brighter pixel is asked about. The server decides which of the others are dark. */
const DIM = 0.5;

const cureOf = curePanel(true);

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

/** @param {PixelDetails} explanation */
function parts({ lights, classes, blockers, fates, samples, dark_samples }) {
  const byLight = lights.map(({ name, share }) => bar(share, [name ?? "(unnamed)"]));
  const byClass = classes.map(({ lpe, description, share }) => {
    const filter = lpe === null ? undefined : () => update({ lpe: lpe === store.lpe ? "" : lpe, sample: null, event: null });
    const row = bar(share, [h("code", "", lpe), h("span", "dim", ` ${description}`)], filter);
    row.classList.toggle("on", lpe === store.lpe);
    return row;
  });
  /** @param {{message: string, count: number, sample: number}} tally */
  const dark = ({ message, count, sample }) =>
    bar(count / dark_samples, [message], canShowPath(sample) ? () => update({ sample, event: null }) : undefined);
  const isDark = 2 * dark_samples > samples;
  return [
    group("Light", byLight),
    group("Class", byClass),
    isDark && h("p", "dim", `${dark_samples} of ${counted(samples, "sample")} carry no light.`),
    isDark && group("Shadow", blockers.map(dark)),
    isDark && group("Fate", fates.map(dark)),
  ];
}

/** @param {PixelFinding} finding */
function findingChip(finding) {
  const { detector, object, severity, count } = finding;
  const label = `${detector}${object === null ? "" : ` on ${object}`}: ${counted(count, "sample")}`;
  return button(label, () => update({ finding: keyOf(finding) }), `badge ${severity}`);
}

/** What stands in the place of an explanation. */
function placeholder() {
  if (store.pixelProblem) return h("p", { className: "problem", role: "alert" }, store.pixelProblem);
  if (store.explanation) return hint("The recording has no sample of this pixel.");
  if (!IS_REPORT) return hint("Choose a finding, or click any pixel, to see why it has its value.");
  const lack = chosenPixel() ? `This report does not hold pixel ${store.pixel}. ` : "";
  const offer = HELD_PIXELS.length > 0 ? "Choose from the list, or click a ringed pixel." : "This report holds no paths.";
  return hint(`${lack}${offer} pathscope view explains any pixel.`);
}

export function showExplanation() {
  watch(["explanation", "pixelProblem", "pixel"], () => {
    const { explanation, state } = store;
    const [body, value] = [byId("explanation"), byId("pixel-value")];
    byId("pixel-title").textContent = explanation ? `Pixel ${explanation.pixel}` : "Pixel";
    fill(value);
    if (!explanation || explanation.samples === 0) return fill(body, placeholder());
    const { samples, spp, findings } = explanation;
    const flagged = findings.length > 0 && h("p", "chips", ...findings.map(findingChip));
    const noLight = "The recording has no light. Add terminal.radiance or contribution.radiance.";
    if (!showsValues()) return fill(body, flagged, hint(state?.verdict?.paths_note ?? noLight));
    const swatch = h("span", "swatch");
    swatch.style.background = css(explanation.value.map(Number).map(srgb));
    fill(value, swatch, rgb(explanation.value, 4));
    const hadFocus = body.contains(document.activeElement);
    const partial = samples < spp && h("p", "chips dim", `From the first ${samples} of ${spp} samples.`, button("Trace all", () => update({ all: true }), "chip"));
    const [x, y] = explanation.pixel;
    const cure = explanation.value.every((part) => Number(part) < DIM) && cureOf({ x, y });
    fill(body, partial, flagged, cure, ...parts(explanation));
    if (hadFocus) (body.querySelector("button.on") ?? body.querySelector("button"))?.closest("button")?.focus();
  });
}
