// The outcome of `alias`, and the regions that it blames, in the place of findings.

import { byId, facts, fill, fillList, h } from "./dom.js";
import { choosePixel, store, watch } from "./store.js";

/** @type {[string, string][]} */
const TERMS = [
  ["phases", "The frame was drawn several times, each time moved by a fraction of a pixel."],
  ["crawl", "How much a pixel changes between the phases. A smooth edge changes a little, and a jagged one flickers."],
  ["score", "The crawl, divided by that of the same phases after smoothing. Lower is better."],
  ["independent score", "The same, divided by the crawl of a separate reference, which is fairer to fine textures. The verdict rests on it."],
  ["good score, or floor", "The score of a well filtered render. A score passes up to a tolerance above it."],
  ["alias_rms", "The amount of detail that is too fine for the pixels."],
];

export function showVerdict() {
  const verdict = store.state?.verdict;
  if (!verdict) return;
  const { word, severity, message, figures, spots } = verdict;
  const terms = TERMS.filter(([term]) => term !== "independent score" || figures.some(([name]) => name === term));
  byId("findings-title").textContent = "Aliasing";
  fill(byId("findings-head"), h("div", `verdict ${severity}`, h("strong", "", word), h("p", "", message), facts(figures)));
  fill(byId("findings-foot"), h("dl", "terms", ...terms.flatMap(([term, meaning]) => [h("dt", "", term), h("dd", "", meaning)])));
  watch(["pixel"], () => {
    const rows = spots.map(({ title, details, box: [left, top, right, bottom] }) => {
      const place = h("span", "grow figure end", `pixels x ${left}–${right - 1}, y ${top}–${bottom - 1}`);
      return h("li", `finding ${severity}`, h("div", "line", h("span", "badge", title), place), h("p", "", details));
    });
    const chosen = spots.findIndex(({ pixel }) => `${pixel}` === store.pixel);
    fillList(byId("findings"), rows, chosen, (index) => choosePixel(spots[index].pixel));
  });
}
