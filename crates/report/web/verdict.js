// The outcome of a measurement, and the regions that it blames, in the place of findings.

import { byId, facts, fill, fillList, h } from "./dom.js";
import { choosePixel, store, watch } from "./store.js";

export function showVerdict() {
  watch(["state", "pixel"], () => {
    const verdict = store.state?.verdict;
    if (!verdict) return;
    const { word, severity, message, figures, spots } = verdict;
    byId("findings-title").textContent = "Aliasing";
    fill(byId("findings-head"), h("div", `verdict ${severity}`, h("strong", "", word), h("p", "", message), facts(figures)));
    const rows = spots.map(({ title, details, box }) =>
      h("li", `finding ${severity}`, h("div", "line", h("span", "badge", title), h("span", "grow figure end", `${box}`)), h("p", "", details)),
    );
    const chosen = spots.findIndex(({ pixel }) => `${pixel}` === store.pixel);
    fillList(byId("findings"), rows, chosen, (index) => choosePixel(spots[index].pixel));
  });
}
