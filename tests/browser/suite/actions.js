// What a user sets out to do can be done.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import test from "node:test";
import { FAULTY, caseFile, openReport, openViewer, recording } from "../support/pages.js";
import { PATHSCOPE, pathscope, temporaryFolder } from "../support/programs.js";
import { eventually } from "../support/tab.js";

const SMALL = ["--size", "32x24", "--spp", "8"];
const CRACKED = [caseFile("cracked-room/faulty.xml"), "--sealed", ...SMALL];
const BLUE = [92, 200, 255];

/** Runs the page's replay command in a shell, as if it were pasted there. The input stands for a renderer's events. */
async function replay(tab, folder, input = "") {
  const { text } = await tab.see("#replay-command");
  const env = { ...process.env, PATH: dirname(PATHSCOPE) + delimiter + process.env.PATH };
  return execSync(text.replace(/^YOUR-RENDERER/, "cat"), { cwd: folder, env, encoding: "utf8", input });
}

test("a click in 3D chooses what is drawn, and not a wall that is left out", async (t) => {
  const folder = temporaryFolder(t);
  const corners = [-2, 2].flatMap((x) => [-2, 2].flatMap((y) => [-2, 2].map((z) => `v ${x} ${y} ${z}\n`)));
  writeFileSync(join(folder, "room.obj"), `${corners.join("")}f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n`);
  const objects = 'objects.room = {type = "mesh", file = "room.obj"}\nobjects.ball = {type = "sphere", radius = 0.8}';
  writeFileSync(join(folder, "room.toml"), `version = 1\ncamera = {position = [0, 0, 1.9], look_at = [0, 0, 0]}\n${objects}\n`);
  const tab = await openViewer(t, "room.toml --size 9x9 --spp 1 --max-depth 1".split(" "), { folder, fragment: "#pixel=4,4&event=0&large=paths&others=false" });
  await tab.see("#events", "surface_hit(ball)");
  await tab.see("#objects");
  // From the scene's camera, and then back through the wall behind it.
  await tab.press("c", "5", ..."------");
  await tab.drawn();
  const { x, y, width, height } = await tab.see("#world");
  await tab.page.mouse.click(x + width / 2 + 40, y + height / 2 + 40);
  await tab.see("#object-bar", /^ball/);
  await tab.click("#object-bar button", "Hide");
  await tab.urlHas("hidden=ball");
  await tab.page.mouse.click(x + width / 2 + 40, y + height / 2 + 40);
  await tab.see("#object-bar", /^room/);
});

test("a mesh that is made or repaired is loaded", async (t) => {
  const folder = temporaryFolder(t);
  const save = (name, text) => writeFileSync(join(folder, name), text);
  const scene = (file) => `version = 1\nobjects.ball = {type = "sphere"}\n${file ? `objects.shard = {type = "mesh", file = "${file}"}` : ""}\n`;
  const triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const isMended = () => eventually(async () => assert.deepEqual(await tab.texts("#problem"), []));
  save("scene.toml", scene());
  const tab = await openViewer(t, "scene.toml --size 8x8 --spp 1".split(" "), { folder });

  save("scene.toml", scene("parts/later.obj"));
  await tab.see("#problem", "later.obj");
  mkdirSync(join(folder, "parts"));
  save("parts/later.obj", triangle);
  await isMended();

  save("broken.obj", "v 0 0 0\nf 1 2 3\n");
  save("scene.toml", scene("broken.obj"));
  await tab.see("#problem", "broken.obj");
  save("broken.obj", triangle);
  await isMended();
  await eventually(async () => assert.match(await tab.page.$eval("#object-list", (it) => it.textContent), /shard/));
});

test("the offending event is in view after a click, a reload and a resize", async (t) => {
  const tab = await openViewer(t, CRACKED);
  const isInView = async () => {
    await tab.see("#replay-command");
    await tab.see(".label.offence", "leak");
    await tab.drawn();
    const [row, list] = [await tab.see("#events [aria-selected=true]", "leak:"), await tab.see("#events")];
    assert.ok(row.top >= list.top - 1 && row.bottom <= list.bottom + 1, `${row.top} to ${row.bottom} is outside ${list.top} to ${list.bottom}`);
    assert.ok(await tab.page.$eval("#events", (it) => it.scrollTop > 0), "the path is long enough to need scrolling");
  };
  await tab.click(".finding .line", "leak");
  await isInView();
  await tab.urlHas("event=");
  await tab.page.reload();
  await isInView();
  await tab.page.setViewport({ width: 1280, height: 620 });
  await eventually(isInView);
});

test("the replay command shows the marks of the page", async (t) => {
  const folder = temporaryFolder(t);
  const cases = [
    ["leak", CRACKED, "#finding=leak%3Droom"],
    ["energy", [caseFile("hot-albedo/faulty.xml"), ...SMALL], "#pixel=16,9&sample=5"],
    ["why-black", [caseFile("backwards-wall/faulty.xml"), ...SMALL], "#pixel=16,9&sample=5"],
  ];
  for (const [detector, words, fragment] of cases) {
    await t.test(detector, async (t) => {
      const tab = await openViewer(t, words, { folder, fragment });
      if (detector === "leak") await tab.click(".examples .chip");
      await tab.see("#events .mark", `${detector}:`);
      assert.match(await replay(tab, folder), new RegExp(`\\^ ${detector}:`));
    });
  }

  await t.test("of a pipe", async (t) => {
    const input = recording([1, 1], [{ event: "new", pixel: [0, 0], sample: 0 }, { event: "terminal", reason: "no_hit", radiance: ["nan", 0, 0] }]);
    const tab = await openViewer(t, ["--events", "-"], { folder, input, fragment: "#pixel=0,0" });
    await tab.see("#events .mark", "invalid-number:");
    await tab.see("#replay-command", /^YOUR-RENDERER \| pathscope/);
    assert.match(await replay(tab, folder, input), /\^ invalid-number:/);
  });
});

test("a report", async (t) => {
  const { findings } = pathscope(temporaryFolder(t), "check", ...FAULTY, "--json").json();
  const [first] = findings[0].examples;
  const other = findings.flatMap(({ examples }) => examples).find(({ pixel }) => `${pixel}` !== `${first.pixel}`);
  const tab = await openReport(t, ["check", ...FAULTY]);
  await tab.see("#pixel-title", `Pixel ${first.pixel}`);

  await t.test("that was just opened has nothing to go back to", async () => {
    const steps = () => tab.page.evaluate(() => history.length);
    await tab.urlHas(`pixel=${first.pixel}&sample=`);
    const blank = await openReport(t, "check cornell --size 4x4 --spp 1 --detector energy".split(" "));
    const fewest = await blank.page.evaluate(() => history.length);
    await blank.close();
    await tab.page.bringToFront();
    assert.equal(await steps(), fewest);
  });

  await t.test("rings its pixels, and keeps its explanation after a click on another", async () => {
    await tab.press("e");
    assert.ok((await tab.countColor("#picture", BLUE)) > 20);
    await tab.clickPixel([1, 28]);
    await tab.see("#readout", "only where it is marked");
    await tab.see("#pixel-title", `Pixel ${first.pixel}`);
    await tab.clickPixel(other.pixel);
    await tab.see("#pixel-title", `Pixel ${other.pixel}`);
    await tab.press("Shift+ArrowDown", "Shift+ArrowDown", "ArrowLeft");
    await tab.see("#explanation .group");
    assert.deepEqual(await tab.texts(".problem"), []);
  });

  await t.test("keeps the pixel when a filter is beyond it", async () => {
    await tab.filter("CDS+L");
    await tab.see("#filter-problem", "only by the classes");
    await tab.see("#samples-count", /^8 of 8$/);
    await tab.see("#explanation .group");
    assert.doesNotMatch(await tab.page.$eval("#lpe", (box) => box.placeholder), /CDS/);
  });

  await t.test("does not invite a click on any pixel", async () => {
    await tab.follow("#pixel=1,28");
    await tab.see("#explanation .hint", /does not hold pixel 1,28.*ringed pixel/);
    assert.deepEqual(await tab.texts(".problem"), []);
  });
});

test("the viewer's controls", async (t) => {
  const tab = await openViewer(t, "cornell --size 16x16 --spp 8 --inject nan-cosine".split(" "));

  await t.test("zoom with no click first", async () => {
    const before = parseInt((await tab.see("#zoom", "%")).text);
    await tab.press("+");
    await eventually(async () => assert.ok(parseInt((await tab.see("#zoom")).text) > 1.5 * before));
    await tab.press("0");
  });

  await t.test("keep the pixel, and later ones, when a filter is malformed", async () => {
    await tab.clickPixel([8, 3]);
    await tab.filter("C(D");
    await tab.see("#filter-problem", "not filtered");
    await tab.clickPixel([9, 4]);
    await tab.see("#pixel-title", "Pixel 9,4");
    await tab.see("#samples-count", /^8 of 8$/);
  });

  await t.test("leave the filter box on Escape", async () => {
    await tab.press("/", "x", "Escape", "s");
    await tab.see("#shadows[aria-pressed=true]");
    assert.equal(await tab.page.$eval("#lpe", (box) => box.value), "C(D");
  });

  await t.test("take keys after the layer menu", async () => {
    await tab.page.focus("#layer");
    await tab.page.select("#layer", "normal");
    await tab.press("]", "o");
    await tab.urlHas(/layer=normal&exposure=0.5.*others=false/);
  });

  await t.test("go back through the samples of one pixel", async () => {
    const visited = [];
    for (const row of [1, 2, 3]) {
      await tab.click(`#samples-${row}`);
      visited.push((await tab.see(`#samples-${row}[aria-selected=true] .index`)).text.slice(1));
      await tab.urlHas(`sample=${visited.at(-1)}&`);
    }
    for (const sample of visited.slice(0, 2).reverse()) {
      await tab.page.evaluate(() => history.back());
      await tab.see("#replay-command", `--pixel 9,4 --sample ${sample} `);
    }
  });

  await t.test("add a ticked object to the isolated one", async () => {
    await tab.click("#objects");
    await tab.click("#object-list li:nth-child(1) button");
    await tab.click("#object-list li:nth-child(2) input");
    const ticked = () => tab.page.$$eval("#object-list input", (boxes) => boxes.map((box) => Number(box.checked)).join(""));
    assert.match(await ticked(), /^110+$/);
    await tab.click("#object-list li:nth-child(1) input");
    await tab.click("#object-list li:nth-child(2) input");
    assert.match(await ticked(), /^0+$/);
  });
});
