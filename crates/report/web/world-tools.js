// The 3D view's switches and its legend.

import { byId, fill, h, onKeys } from "./dom.js";
import { css } from "./format.js";
import { store, update, watch } from "./store.js";

const SWITCHES = /** @type {const} */ ([["shadows", "s"], ["others", "o"], ["xray", "x"]]);

/** Why the view shows no path, if it cannot. */
function lack() {
  const { hasWebGl, state, path } = store;
  if (!hasWebGl) return "The 3D view needs WebGL 2, which this browser does not offer. The other panes work without it.";
  const hasPlaces = state?.known.positions && path?.lines.kinds.length !== 0;
  return !hasPlaces && "There are no positions to draw. Record origin and direction on new, position on surface_hit, and direction on scatters.";
}

export function showWorldTools() {
  watch(["hasWebGl", "generation", "path"], () => fill(byId("world-hint"), lack()));
  for (const [name, key] of SWITCHES) {
    const toggle = () => update({ [name]: !store[name] });
    byId(name).onclick = toggle;
    onKeys(document.body, { [key]: toggle });
    watch([name], () => (byId(name).ariaPressed = `${store[name]}`));
  }
  watch(["generation", "shadows", "explanation"], () => {
    const used = new Set(store.explanation?.top_samples.flatMap(({ lines }) => lines.kinds));
    const kinds = store.state?.legend.filter(({ name }) => store.shadows || !name.startsWith("shadow")) ?? [];
    const items = kinds.map(({ name, color }) => {
      const item = h("li", used.has(name) ? name : `${name} unused`, name.replace("shadow_", ""));
      item.style.setProperty("--segment", css(color));
      return item;
    });
    fill(byId("legend"), ...items);
  });
}
