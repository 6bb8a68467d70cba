// The events of the chosen sample.

/** @import { PathEvent } from "./types.js" */
/** @import { Path } from "./store.js" */

import { button, byId, fill, fillList, h, hint, scrollTo } from "./dom.js";
import { css } from "./format.js";
import { NOT_HELD, canShowPath } from "./held.js";
import { showsValues, store, update, watch } from "./store.js";

const OPENERS = ["new", "bounce", "terminal"];

/**
 * The colour of the segment that each event belongs to.
 * @param {Path} path
 */
function colors({ lines, events, first }) {
  const legend = new Map(store.state?.legend.map(({ name, color }) => [name, css(color)]));
  const ends = lines.events.map((event, index) => ({ event, kind: lines.kinds[index] })).filter(({ kind }) => !kind.startsWith("shadow"));
  let color = legend.get("camera");
  return events.map(({ name }, index) => {
    if (name === "bounce") color = legend.get(ends.find(({ event }) => event > first + index)?.kind ?? "");
    return color ?? "transparent";
  });
}

/**
 * @param {Path} path
 * @param {PathEvent} event
 * @param {number} index In the whole path.
 */
function row(path, { name, summary, note, fields }, index) {
  const marks = path.marks.filter(({ event }) => event === index);
  const isChosen = index === store.event;
  return h(
    "li",
    `event ${OPENERS.includes(name) ? "opener" : ""} ${marks[0]?.severity ?? ""}`,
    h("div", "line", h("span", "grow", name, h("span", "summary", summary)), !isChosen && h("span", "note", note)),
    ...marks.map(({ detector, message }) => h("p", "mark", h("b", "", `${detector}: `), message)),
    isChosen && h("p", "fields", ...fields.map(([key, value]) => h("span", "", h("span", "dim", `${key} `), value))),
  );
}

/**
 * Where a long path's page is, and the way to the others.
 * @param {Path} path
 */
function pages({ sample, first, events, count }) {
  const end = first + events.length;
  /** @type {(label: string, event: number) => HTMLElement | false} */
  const link = (label, event) => canShowPath(sample, event) && button(label, () => update({ event }), "chip");
  return h(
    "p",
    "chips dim",
    `Events ${first} to ${end - 1} of ${count}`,
    first > 0 && link("Earlier", first - 1),
    end < count && link("Later", end),
    end < count && link("Last", count - 1),
  );
}

/** What stands in the place of a path. */
function placeholder() {
  const { pathProblem, sample, event } = store;
  if (pathProblem) return h("p", { className: "problem", role: "alert" }, pathProblem);
  return hint(sample !== null && store.pixel && !canShowPath(sample, event ?? 0) ? NOT_HELD : "The events of the chosen sample appear here.");
}

export function showTrace() {
  const list = byId("events");
  // What surrounds the list comes first, since it decides how much of the list is in view.
  watch(["path", "pathProblem", "sample"], () => {
    const { path } = store;
    byId("trace-title").textContent = path ? `Trace #${path.sample}` : "Trace";
    const marks = path?.marks.map(({ detector, severity, event }) => button(detector, () => update({ event }), `badge ${severity}`));
    fill(byId("trace-marks"), ...(marks ?? []));
    fill(
      byId("trace-head"),
      !path && placeholder(),
      path?.reason && showsValues() && h("p", "dim", `Largest factor: ${path.reason}`),
      path && path.events.length < path.count && pages(path),
    );
    byId("replay").hidden = !path;
    byId("replay-command").textContent = path?.replay ?? "";
    byId("copy").textContent = "Copy";
  });
  watch(["path", "event"], () => {
    const { path, event } = store;
    if (!path) return fillList(list, [], -1, () => {});
    const rows = path.events.map((it, index) => row(path, it, path.first + index));
    colors(path).forEach((color, index) => rows[index].style.setProperty("--segment", color));
    const chosen = event !== null && rows[event - path.first] ? event - path.first : -1;
    const isNew = list.dataset.path !== path.replay;
    list.dataset.path = path.replay;
    fillList(list, rows, chosen, (index) => update({ event: path.first + index, large: "paths" }));
    if (isNew) scrollTo(rows[Math.max(chosen, 0)], "center");
  });
  byId("copy").onclick = async () => {
    getSelection()?.selectAllChildren(byId("replay-command"));
    // Where the clipboard is closed to the page, the command is at least selected.
    const isCopied = await navigator.clipboard?.writeText(store.path?.replay ?? "").then(() => true, () => false);
    if (isCopied) byId("copy").textContent = "Copied";
  };
}
