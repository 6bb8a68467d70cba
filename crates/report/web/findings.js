// The list of findings. Choosing one leads to its first example.

/** @import { Finding } from "./types.js" */

import { button, byId, fill, fillList, h, hint, onKeys } from "./dom.js";
import { counted, percent } from "./format.js";
import { chosenFinding, keyOf, store, update, watch } from "./store.js";

const MOST_ROWS = 500;
const MOST_TRIANGLES = 12;

/**
 * @param {Finding} finding
 * @param {number} [rank]
 */
function choose(finding, rank = 0) {
  const example = finding.examples[rank];
  const place = example ? { ...example, pixel: `${example.pixel}` } : { pixel: "", sample: null, event: null };
  update({ finding: keyOf(finding), lpe: "", all: false, large: "paths", ...place });
}

/** @param {Finding} finding */
function shownExample({ examples }) {
  return examples.findIndex(({ pixel, sample }) => `${pixel}` === store.pixel && sample === store.sample);
}

/** @param {Finding} finding */
function details(finding) {
  const { symptom, cause, follows, primitives, examples } = finding;
  const triangles = primitives.slice(0, MOST_TRIANGLES).join(", ") + (primitives.length > MOST_TRIANGLES ? ", …" : "");
  const chips = examples.map(({ pixel, sample }, rank) =>
    button(`${pixel} #${sample}`, () => choose(finding, rank), rank === shownExample(finding) ? "chip on" : "chip"),
  );
  return h(
    "div",
    "details",
    h("p", "", symptom),
    cause && h("p", "", h("b", "", "Likely cause: "), cause),
    follows && h("p", "dim", `It follows from ${follows}, which fired earlier on these paths.`),
    primitives.some((primitive) => primitive > 0) && h("p", "dim", `Triangles ${triangles}`),
    chips.length > 0 && h("p", "chips", h("span", "dim", "Examples"), ...chips),
  );
}

/** @param {Finding} finding */
function row(finding) {
  const { detector, object, severity, count } = finding;
  const share = `${counted(count, "sample")}, ${percent(count / (store.findings?.samples ?? 1))} of all`;
  return h(
    "li",
    `finding ${severity}`,
    h(
      "div",
      "line",
      h("span", "badge", severity),
      h("span", { className: "grow", title: object ?? "" }, h("b", "", detector), object !== null && h("span", "dim", " on "), object),
      count > 0 && h("span", { className: "figure", title: share }, count.toLocaleString("en")),
    ),
    finding === chosenFinding() && details(finding),
  );
}

export function showFindings() {
  const list = byId("findings");
  watch(["findings", "finding", "pixel", "sample", "generation"], () => {
    const { findings: found, state } = store;
    if (state?.verdict) return;
    const [findings, chosen] = [found?.findings.slice(0, MOST_ROWS) ?? [], chosenFinding()];
    fillList(list, findings.map(row), chosen ? findings.indexOf(chosen) : -1, (index) => choose(findings[index]));
    byId("findings-count").textContent = found ? `${found.buggy_samples.toLocaleString("en")} buggy of ${counted(found.samples, "sample")}` : "";
    fill(
      byId("findings-head"),
      !found && hint("The detectors speak after the first pass."),
      state?.focus && hint(`Only the paths of pixel ${state.focus.pixel} were checked.`),
      found?.findings.every(({ severity }) => severity !== "defect") && h("p", "clean", found.skipped.length > 0 ? "No defect found, but some detectors were skipped" : "No defect found"),
      found && found.findings.length > MOST_ROWS && hint(`The first ${MOST_ROWS} of ${found.findings.length} findings.`),
    );
  });
  /** @param {number} step */
  const nextExample = (step) => {
    const finding = chosenFinding();
    if (finding) choose(finding, Math.max(0, Math.min(shownExample(finding) + step, finding.examples.length - 1)));
  };
  onKeys(list, { ArrowLeft: () => nextExample(-1), ArrowRight: () => nextExample(1) });
  onKeys(document.body, { u: () => update({ finding: "", object: "" }) });
}
