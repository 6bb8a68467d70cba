// The controls above the picture.

import { byId, fill, h, onKeys } from "./dom.js";
import { chosenMap } from "./picture.js";
import { store, update, watch } from "./store.js";

export function showPictureTools() {
  const [layer, heat] = ["layer", "heat"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
  const exposure = /** @type {HTMLInputElement} */ (byId("exposure"));
  layer.onchange = () => update({ layer: layer.value });
  heat.onchange = () => update({ heat: heat.value, finding: "" });
  exposure.oninput = () => update({ exposure: Number(exposure.value) });

  watch(["generation", "layer"], () => {
    const { verdict, frame } = store.state ?? {};
    const names = [...(verdict?.maps.map(({ name }) => name) ?? []), ...(frame?.layers ?? [])];
    fill(layer, ...names.map((name) => h("option", { value: name, selected: name === store.layer }, name)));
    byId("exposure-tool").hidden = Boolean(chosenMap());
  });
  watch(["heat", "exposure", "checked"], () => {
    heat.value = store.heat;
    heat.hidden = store.checked === null && !store.state?.progress;
    exposure.value = `${store.exposure}`;
    byId("stops").textContent = `${store.exposure >= 0 ? "+" : "−"}${Math.abs(store.exposure).toFixed(1)}`;
  });

  const swap = () => update({ large: store.large === "paths" ? "picture" : "paths" });
  for (const element of document.querySelectorAll(".swap")) element.addEventListener("click", swap);
  onKeys(document.body, {
    e: swap,
    "[": () => update({ exposure: store.exposure - 0.5 }),
    "]": () => update({ exposure: store.exposure + 0.5 }),
    l: () => update({ layer: layer.options[(layer.selectedIndex + 1) % layer.length].value }),
    m: () => update({ heat: store.heat === "off" ? "defects" : "off" }),
  });
}
