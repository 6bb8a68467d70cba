// Starts the page.

import { IS_REPORT } from "./answers.js";
import { byId, explainCutText, keepChosenInView, onKeys } from "./dom.js";
import { showExplanation } from "./explanation.js";
import { chooseFinding, showFindings } from "./findings.js";
import { showHeader } from "./header.js";
import { loadFirst, startLoading } from "./loading.js";
import { showObjects } from "./objects.js";
import { showPictureTools } from "./picture-tools.js";
import { showPicture } from "./picture.js";
import { showSamples } from "./samples.js";
import { store, update } from "./store.js";
import { showTrace } from "./trace.js";
import { followUrl } from "./url.js";
import { showVerdict } from "./verdict.js";
import { showWorldTools } from "./world-tools.js";
import { showWorld } from "./world.js";

const PANES = ["findings", "picture", "samples", "events", "world"];

/** A report opens on the pixel that was asked about, or else on its first finding. */
function openOnSubject() {
  const [focus, first] = [store.state?.focus, store.findings?.findings[0]];
  if (focus) update({ pixel: `${focus.pixel}`, sample: focus.sample, large: "paths" });
  else if (IS_REPORT && first) chooseFinding(first);
}

await loadFirst();
followUrl(openOnSubject);
showHeader();
showFindings();
showVerdict();
showPicture();
showPictureTools();
showExplanation();
showSamples();
showTrace();
showWorld();
showWorldTools();
showObjects();
onKeys(document.body, {
  ...Object.fromEntries(PANES.map((id, index) => [index + 1, () => byId(id).focus()])),
  "?": () => byId("keys").togglePopover(),
});
document.querySelectorAll("[role=listbox]").forEach(keepChosenInView);
explainCutText();
startLoading();
