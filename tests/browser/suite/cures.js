// A tested cause comes with its fix, and with pictures before and after that.

import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { openReport, openViewer } from "../support/pages.js";
import { ROOT } from "../support/programs.js";

const IN_A_BALL = [join(ROOT, "tests/causes/camera-in-solid/scene.pbrt"), "--size", "32x24", "--spp", "4"];

/** The red in the middle of each picture of a cure. */
async function middles(tab, pane) {
  await tab.see(`${pane} .cure figcaption`, "With the fix");
  return tab.page.$$eval(`${pane} .cure canvas`, (all) => all.map((it) => it.getContext("2d").getImageData(it.width / 2, it.height / 2, 1, 1).data[0]));
}

test("the viewer shows the cure of a finding and of a dark pixel", async (t) => {
  const tab = await openViewer(t, IN_A_BALL);
  await tab.click("#findings-0");
  await tab.see(".fix", "-D objects.sphere.enabled=false");
  await tab.clickPixel([5, 5]);
  await tab.see("#explanation .cause-code", "camera/inside-solid");
  assert.deepEqual(await middles(tab, "#explanation"), [0, 255]);
});

test("a report holds the cure of a finding", async (t) => {
  const tab = await openReport(t, ["check", ...IN_A_BALL]);
  await tab.click("#findings-0");
  assert.deepEqual((await middles(tab, "body")).slice(0, 2), [0, 255]);
});
