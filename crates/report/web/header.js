// The top of the page: the subject, the render's progress, and what went wrong.

import { IS_REPORT } from "./answers.js";
import { byId, fill, h } from "./dom.js";
import { store, watch } from "./store.js";

function status() {
  const progress = store.state?.progress;
  if (IS_REPORT) return "Report";
  if (!store.isConnected) return "Stopped";
  if (!progress) return "Recording";
  return progress.is_busy ? `Rendering ${progress.spp} of ${progress.of} spp` : `${progress.spp} spp`;
}

/**
 * Leaves the same text alone, which may be selected.
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function showHeader() {
  watch(["state", "isConnected", "failures"], () => {
    const { state, isConnected } = store;
    if (!state) return;
    document.title = `${state.title} · Pathscope`;
    say("title", state.title);
    say("command", state.command);
    [byId("title").title, byId("command").title] = [state.title, state.command];
    say("status", status());
    byId("progress").style.width = state.progress?.is_busy ? `${100 * state.progress.share}%` : "0";
    const problems = new Set([state.problem, ...Object.values(store.failures)].filter(Boolean));
    say("problem", isConnected ? [...problems].join("\n") : "pathscope view has stopped. Start it again on this port to go on.");
    document.body.classList.toggle("no-paths", !state.frame);
  });
  watch(["generation", "model", "findings"], () => {
    const skipped = store.findings?.skipped.map(({ detector, reason }) => `Skipped ${detector}: ${reason}`);
    const notes = [store.state?.notes, store.model?.head.notes, skipped].flatMap((list) => list ?? []);
    byId("notes").hidden = notes.length === 0;
    say("note-count", `Notes (${notes.length})`);
    fill(byId("note-list"), ...notes.slice(0, 1000).map((note) => h("li", "", note)));
  });
  watch(["large", "generation", "hasWebGl"], () => {
    const has3d = store.hasWebGl && (store.state?.has_model || store.state?.known.positions);
    document.body.classList.toggle("no-3d", !has3d);
    document.body.dataset.large = has3d && store.large === "paths" ? "paths" : "picture";
  });
}
