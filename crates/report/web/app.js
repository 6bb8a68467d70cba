// Starts the page.

import { byId, onKeys } from "./dom.js";
import { showExplanation } from "./explanation.js";
import { showFindings } from "./findings.js";
import { showHeader } from "./header.js";
import { loadState, startLoading } from "./loading.js";
import { showObjects } from "./objects.js";
import { showPictureTools } from "./picture-tools.js";
import { showPicture } from "./picture.js";
import { showSamples } from "./samples.js";
import { showTrace } from "./trace.js";
import { followUrl } from "./url.js";
import { showVerdict } from "./verdict.js";
import { showWorldTools } from "./world-tools.js";
import { showWorld } from "./world.js";

const PANES = ["findings", "picture", "samples", "events", "world"];

followUrl();
await loadState();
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
startLoading();
