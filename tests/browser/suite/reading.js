// The page can be read.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { openTab } from "../support/browser.js";
import { FAULTY, openReport } from "../support/pages.js";
import { pathscope, temporaryFolder } from "../support/programs.js";

const alias = (how) => `alias shapes --shading preview --aa ${how} --size 96x64 --spp 16`.split(" ");

/** The highest sum of red, green and blue in the map. */
function glow(tab) {
  return tab.page.$eval("#map-image", async (image) => {
    await image.decode();
    const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
    return data.reduce((most, red, at) => (at % 4 === 0 ? Math.max(most, red + data[at + 1] + data[at + 2]) : most), 0);
  });
}

/** The texts of the chosen rows whose contrast, as WCAG 2 defines it, is under 4.5. It runs in the page. */
function faintTexts() {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colors) => {
    for (const fillStyle of ["#000", ...colors]) Object.assign(pen, { fillStyle }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((level) => (level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  const backgrounds = (it) => (it ? [...backgrounds(it.parentElement), getComputedStyle(it).backgroundColor] : []);
  const contrast = (it) => {
    const pair = [luminance(backgrounds(it)), luminance([getComputedStyle(it).color])].map((level) => level + 0.05);
    return Math.max(...pair) / Math.min(...pair);
  };
  const texts = [...document.querySelectorAll("[aria-selected=true] *")].filter((it) => it.firstChild instanceof Text);
  return texts.filter((it) => contrast(it) < 4.5).map((it) => `${it.textContent}: ${contrast(it)}`);
}

test("the report of alias", async (t) => {
  const { worst_regions: [, { box }] } = pathscope(temporaryFolder(t), ...alias("point"), "--json").json();
  const tab = await openReport(t, alias("point"));
  await tab.see(".verdict strong", "ALIASED");

  await t.test("explains its words and its boxes", async () => {
    for (const term of ["crawl", "floor", "score", "phases"]) await tab.see(".terms dt", term);
    await tab.see("#findings-1", `x ${box[0]}–${box[2] - 1}, y ${box[1]}–${box[3] - 1}`);
  });

  await t.test("chooses a region by a click in its corner", async () => {
    await tab.clickPixel([box[0], box[1]]);
    await tab.see("#findings-1[aria-selected=true]");
    await tab.see("#events", "new");
  });

  await t.test("gives no path-traced value for a preview", async () => {
    await tab.see("#explanation", "preview shading");
    assert.deepEqual(await tab.texts("#pixel-value .swatch, #explanation .group, #samples .figure"), []);
  });

  await t.test("glows less for a pass", async (t) => {
    const failing = await glow(tab);
    const passed = await openReport(t, alias("sampled"));
    await passed.see(".verdict strong", "PASS");
    assert.ok((await glow(passed)) < failing / 2);
  });
});

test("the report of check", async (t) => {
  const tab = await openReport(t, ["check", ...FAULTY]);

  await t.test("opens on its first finding", async () => {
    await tab.see("#findings-0[aria-selected=true]", "Examples");
    await tab.see("#events .defect[aria-selected=true]");
  });

  await t.test("has enough contrast on chosen rows", async () => {
    await tab.see("#samples [aria-selected=true] .badge");
    assert.deepEqual(await tab.page.evaluate(faintTexts), []);
  });

  await t.test("keeps 3D labels off each other", async () => {
    await tab.click(".finding .line", "go-through on floor");
    await tab.see(".label.chosen span", "floor");
    for (const keys of [[], ["5", ..."--------"], ["c"]]) {
      await tab.press(...keys);
      await tab.drawn();
      const boxes = await tab.all("#labels span");
      const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.ok(boxes.length >= 3);
      assert.deepEqual(boxes.filter((a) => boxes.some((b) => overlap(a, b))), []);
    }
  });
});

test("many like findings are one row, and text that is cut off has a tooltip", async (t) => {
  const folder = temporaryFolder(t);
  const names = Array.from({ length: 40 }, (_, index) => `pebble-${index}-${"with-a-very-long-name-".repeat(3)}`);
  const pebbles = names.map((name, index) => `objects.${name} = {type = "sphere", radius = 0.01, center = [${index / 50 - 0.4}, 0, 0]}\n`);
  const stage = 'camera = {position = [0, 0, 4], look_at = [0, 0, 0]}\nlights.sky = {type = "sky", radiance = 1}';
  writeFileSync(join(folder, "scene.toml"), `version = 1\n${stage}\nobjects.rock = {type = "sphere"}\n${pebbles.join("")}`);
  const tab = await openReport(t, "check scene.toml --size 16x16 --spp 4".split(" "), { folder });
  await tab.see(".finding", "unseen on 40 objects");
  assert.equal((await tab.all(".finding")).length, 1);
  await tab.click(".members .chip", names[30]);
  await tab.see(".details > p > b", names[30]);
  await tab.press("1", "ArrowRight");
  const { x, y, height, text } = await tab.see(".members .chip.on", /pebble-(?!30-)/);
  await tab.page.mouse.move(x + 20, y + height / 2);
  assert.equal((await tab.see(".members .chip.on[title]")).title, text);
  assert.equal((await tab.see("#command")).title, (await tab.see("#command")).text);
});

test("a report works as the text of a frame, as a notebook shows it", async (t) => {
  const folder = temporaryFolder(t);
  pathscope(folder, ..."check cornell --size 32x24 --spp 2 --inject nan-cosine --report report.html".split(" "));
  const text = readFileSync(join(folder, "report.html"), "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  writeFileSync(join(folder, "notebook.html"), `<meta charset="utf-8"><iframe width="1100" height="720" srcdoc="${text}"></iframe>`);
  const tab = await openTab(t, pathToFileURL(join(folder, "notebook.html")).href);
  await tab.page.waitForFunction(() => document.querySelector("iframe").contentDocument.body?.innerText.includes("bounce("));
  assert.equal(await tab.page.evaluate(() => document.querySelector("iframe").contentDocument.querySelector("#problem").textContent), "");
});
