// The page of `compare --report`.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { openTab } from "../support/browser.js";
import { pathscope, temporaryFolder } from "../support/programs.js";
import { eventually } from "../support/tab.js";

test("a comparison wipes between its pictures, exposes them and maps the change", async (t) => {
  const folder = temporaryFolder(t);
  for (const [side, ...flags] of [["a"], ["b", "--seed=1", "--exposure=-1"]]) {
    mkdirSync(join(folder, side));
    pathscope(folder, "render", "cornell", "--size=48x48", "--spp=16", ...flags, "-o", `${side}/<i>.png`, `${side}/also.exr`);
  }
  pathscope(folder, "compare", "a", "b", "--report", "report.html");
  const tab = await openTab(t, pathToFileURL(join(folder, "report.html")).href);
  await tab.see("details:first-of-type summary", "DIFFERENT <i>.png");

  /** The red and the blue of the back wall in one canvas, with the sliders at these values. */
  const wall = (canvas, values) =>
    tab.page.$eval("details:first-of-type", (pair, canvas, values) => {
      pair.querySelectorAll("input").forEach((input, index) => {
        input.value = values[index];
        input.dispatchEvent(new Event("input"));
      });
      const [red, , blue] = pair.querySelectorAll("canvas")[canvas].getContext("2d").getImageData(24, 16, 1, 1).data;
      return { red, blue };
    }, canvas, values);
  const [a, b, raised] = [await eventually(() => wall(0, [1, 0])), await wall(0, [0, 0]), await wall(0, [0, 1])];
  assert.ok(a.red > 1.2 * b.red && raised.red > 1.2 * b.red, JSON.stringify([a, b, raised]));
  const map = await wall(1, [0, 0]);
  assert.ok(map.blue > map.red + 100);
});
