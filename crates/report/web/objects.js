// Hiding and isolating objects, from their list or after a click in the 3D view.

import { button, byId, fill, h, hint, onKeys } from "./dom.js";
import { counted } from "./format.js";
import { isShown, store, update, watch } from "./store.js";

const MOST_ROWS = 200;

/** @param {string} name */
function toggle(name) {
  const { hidden, isolated } = store;
  if (isShown(name)) return update({ hidden: [...hidden, name], object: "" });
  const joins = isolated.length > 0 && !isolated.includes(name);
  update({ hidden: hidden.filter((other) => other !== name), isolated: joins ? [...isolated, name] : isolated, object: "" });
}

/** @param {string} name */
function isolate(name) {
  const isAlone = store.isolated.length === 1 && store.isolated[0] === name && isShown(name);
  update({ isolated: isAlone ? [] : [name], hidden: store.hidden.filter((other) => other !== name), object: "" });
}

function showAll() {
  update({ hidden: [], isolated: [] });
}

/** What is left out of the 3D view, in words. */
function leftOut() {
  const { hidden, isolated } = store;
  if (isolated.length === 0) return hidden.length > 0 && `${hidden.length} hidden`;
  const shown = isolated.filter(isShown);
  return shown.length === 0 ? "All hidden" : `Only ${shown.length > 3 ? counted(shown.length, "object") : shown.join(", ")}`;
}

/** The object that was clicked, or else that of the chosen event. */
function atHand() {
  const { path, event, object } = store;
  return object || path?.vertices[path.events[(event ?? -1) - path.first]?.vertex ?? -1]?.object;
}

export function showObjects() {
  const [list, search] = [byId("object-list"), /** @type {HTMLInputElement} */ (byId("object-search"))];
  const tick = () => list.querySelectorAll("input").forEach((box) => (box.checked = isShown(box.value)));
  const fillObjects = () => {
    const all = store.model?.head.objects.map(({ name }) => name) ?? [];
    const names = all.filter((name) => name.toLowerCase().includes(search.value.toLowerCase()));
    const rows = names.slice(0, MOST_ROWS).map((name) => {
      const box = h("input", { type: "checkbox", value: name, onchange: () => toggle(name) });
      return h("li", "line", h("label", "grow", box, name), button("Isolate", () => isolate(name), "chip"));
    });
    fill(list, ...rows, names.length > MOST_ROWS && hint(`Search to find the other ${names.length - MOST_ROWS}.`));
    byId("objects").hidden = byId("xray").hidden = all.length === 0;
    tick();
  };
  search.oninput = fillObjects;
  byId("show-all").onclick = showAll;
  watch(["model"], fillObjects);
  watch(["hidden", "isolated"], tick);

  watch(["object", "hidden", "isolated"], () => {
    const [{ object }, away] = [store, leftOut()];
    const actions = object ? [button("Hide", () => toggle(object), "chip"), button("Isolate", () => isolate(object), "chip")] : [];
    fill(byId("object-bar"), (object || away) && h("span", "grow", object || away), ...actions, away && button("Show all", showAll, "chip"));
  });
  /** @param {(name: string) => void} act */
  const onObject = (act) => () => {
    const name = atHand();
    if (name) act(name);
  };
  onKeys(document.body, { h: onObject(toggle), i: onObject(isolate), a: showAll });
}
