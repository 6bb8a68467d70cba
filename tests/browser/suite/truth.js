// What the page says is so, and agrees with the command line.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { openTab } from "../support/browser.js";
import { FAULTY, caseFile, openReport, openViewer, recording, startViewer } from "../support/pages.js";
import { pathscope, temporaryFolder } from "../support/programs.js";

const CAUSTIC = caseFile("caustic/scene.xml");
const CRACKED = [caseFile("cracked-room/faulty.xml"), "--sealed", "--spp", "8"];
const [RED, MAGENTA] = [[255, 84, 97], [255, 51, 230]];

/** Waits for this conclusion, and requires that it is not green. */
async function seeNoGreen(tab, conclusion) {
  await tab.see(".conclusion", conclusion);
  assert.deepEqual(await tab.texts(".clean"), []);
}

test("a tab that outlives its server shows the results of the next", async (t) => {
  const folder = temporaryFolder(t);
  let server = await startViewer(folder, FAULTY.filter((_, index) => index !== 1 && index !== 2));
  t.after(() => server.stop());
  const tab = await openTab(t, server.url);
  await tab.see(".conclusion.clean", "No defect found");
  await server.stop();
  await tab.see("#problem", "has stopped");
  await seeNoGreen(tab, "out of date");

  server = await startViewer(folder, [...FAULTY, "--port", new URL(server.url).port]);
  const { buggy_samples } = pathscope(folder, "check", ...FAULTY, "--json").json();
  await tab.see("#command", "f32-distance");
  await tab.see("#findings-count", `${buggy_samples.toLocaleString("en")} buggy of 11,520`);
  assert.ok(buggy_samples > 0);
  assert.deepEqual(await tab.texts(".conclusion"), []);
  // The console tells of each request that found no server.
  tab.problems = tab.problems.filter((problem) => !problem.includes("net::ERR_"));
  await tab.close();
});

test("green is only for a whole check that found no defect", async (t) => {
  const folder = temporaryFolder(t);

  await t.test("not for allowed defects", async (t) => {
    await seeNoGreen(await openReport(t, ["check", ...CRACKED, "--allow", "leak"]), "1 defect found, and allowed");
  });

  await t.test("not for a sound sample beside buggy ones", async (t) => {
    const { pixel } = pathscope(folder, "check", ...FAULTY, "--json").json().findings[0].examples[0];
    const trace = (sample) => ["trace", ...FAULTY, "--pixel", `${pixel}`, "--sample", `${sample}`];
    const sound = [0, 1, 2, 3, 4, 5, 6, 7].find((sample) => !pathscope(folder, ...trace(sample)).stdout.includes("^"));
    const tab = await openReport(t, trace(sound));
    await tab.see("#trace-title", `Trace #${sound}`);
    const buggy = await tab.texts("#samples .badge.defect");
    await tab.see("#findings-count", `${buggy.length} buggy of 8 samples`);
    await tab.see(".finding.defect");
    await seeNoGreen(tab, `pixel ${pixel}`);
  });

  await t.test("not for a recording with no path", async (t) => {
    await seeNoGreen(await openViewer(t, ["--events", "-"], { input: recording([4, 4], []) }), "no path to check");
  });

  await t.test("not for some detectors on some pixels", async (t) => {
    const tab = await openReport(t, "check cornell --size 8x8 --spp 1 --detector energy --crop 2,2,6,6".split(" "));
    await seeNoGreen(tab, /Only energy ran.*part of the frame/);
  });

  await t.test("not while the render goes on", async (t) => {
    const server = await startViewer(folder, "cornell --size 8x8 --spp 1000000000 --threads 1".split(" "));
    t.after(server.stop);
    const tab = await openTab(t, server.url);
    await seeNoGreen(tab, "still going");
    await tab.see("#readout", "so far");
    await tab.close();
  });
});

test("a recording of three print statements shows its light, and what 3D would need", async (t) => {
  const folder = temporaryFolder(t);
  const path = (radiance, sample) => [{ event: "new", pixel: [0, 0], sample }, { event: "terminal", reason: "no_hit", radiance }];
  const save = (...values) => writeFileSync(join(folder, "run.jsonl"), recording([1, 1], values.flatMap(path)));
  save([900, 900, 900], [0, 0, 0]);
  const tab = await openViewer(t, ["--events", "run.jsonl"], { folder, fragment: "#pixel=0,0" });
  await tab.see("#samples-0", /^100%#0900 +900 +900no_hit$/);
  await tab.click("#samples-1", "no light");
  await tab.see("#trace-title", "Trace #1");
  const [hint, picture] = [await tab.see("#world-hint", /origin.*position on surface_hit/), await tab.see("#picture-pane")];
  assert.ok(picture.width > hint.width, "the picture keeps the centre");
  await tab.filter("C.*L");
  await tab.see("#filter-problem", "no contribution");

  save(undefined, undefined);
  await tab.see("#explanation", "Add terminal.radiance");
  await tab.follow("#pixel=0,0");
  await tab.see("#samples-0", "light not recorded");
});

test("the report of the brightest pixel", async (t) => {
  const [folder, scene] = [temporaryFolder(t), [CAUSTIC, "--seed", "2"]];
  const { pixel, value, lights, classes, top_samples: [heaviest] } = pathscope(folder, "explain", ...scene, "--brightest", "--json").json();
  const tab = await openReport(t, ["explain", ...scene, "--pixel", `${pixel}`]);
  await tab.see("#trace-title", `Trace #${heaviest.sample}`);

  await t.test("draws it with the value that it explains", async () => {
    assert.ok(heaviest.sample >= 16 && value[0] > 10, "the preview lacks the firefly");
    await tab.page.mouse.move(...(await tab.placeOf(pixel)));
    await tab.see("#readout", new RegExp(`^${pixel} +${Number(value[0].toPrecision(2))} [^p]*$`));
    const drawn = await tab.page.$eval("#layer-image", (it, [x, y]) => [...it.getContext("2d").getImageData(x, y, 1, 1).data], pixel);
    assert.deepEqual(drawn, [255, 255, 255, 255]);
    await tab.page.mouse.move(...(await tab.placeOf([5, 5])));
    await tab.see("#readout", "preview at 16 spp");
  });

  await t.test("says 100% only of the whole", async () => {
    assert.ok(lights[0].share > 0.995 && lights[0].share < 0.999);
    await tab.see("#explanation", lights.map(({ share, name }) => `${(100 * share).toFixed(1)}%${name}`).join(""));
  });

  await t.test("counts a class as find does", async () => {
    const crop = `${pixel},${pixel.map((at) => at + 1)}`;
    const counts = classes.slice(0, 3).map(({ lpe }) => pathscope(folder, "find", ...scene, "--crop", crop, "--lpe", lpe, "--json").json().matches);
    assert.ok(counts.some((count) => count > 32), "there are more than the report lists");
    for (const [index, count] of counts.entries()) {
      await tab.click("button.bar code", classes[index].lpe);
      await tab.see("button.bar.on", classes[index].lpe);
      await tab.see("#samples-count", new RegExp(`^${count} of 64 match`));
      assert.deepEqual(new Set(await tab.texts("#samples code")), new Set([classes[index].lpe]));
    }
  });
});

test("the viewer of a caustic", async (t) => {
  const tab = await openViewer(t, [CAUSTIC]);
  const { findings } = pathscope(temporaryFolder(t), "check", CAUSTIC, "--json").json();
  const firefly = findings.find(({ detector }) => detector === "firefly");
  const [, sample, pixel, luminance] = /sample (\d+) of pixel (\d+,\d+), whose luminance is (\d+)/.exec(firefly.message);

  await t.test("opens the firefly that the finding names, and shows its cause's code", async () => {
    await tab.click(".finding .line", `firefly on ${firefly.object}`);
    await tab.see("#replay-command", `--pixel ${pixel} --sample ${sample} `);
    await tab.see("#events .mark", `luminance of ${luminance}`);
    await tab.see(".cause-code", firefly.cause.code);
  });

  await t.test("marks another firefly without speaking of the first", async () => {
    const other = firefly.examples.find((example) => `${example.pixel}` !== pixel);
    await tab.follow(`#pixel=${other.pixel}`);
    await tab.see("#replay-command", `--pixel ${other.pixel} --sample ${other.sample} `);
    assert.doesNotMatch((await tab.see("#events .mark", "firefly")).text, /pixel \d|C</);
  });

  await t.test("warns of a filter that can match nothing", async () => {
    await tab.filter("CDL|CGL");
    await tab.see("#filter-problem", "can match no path");
    await tab.see("#samples-count", "0 of 64 match");
  });

  await t.test("names the class that matches in a filtered row", async () => {
    await tab.filter("CDD.*L");
    await tab.see("#samples-count", /^[1-9]\d* of 64 match|^0 of/);
    await tab.follow("#pixel=12,30&lpe=CD.%2BL");
    await tab.see("#pixel-title", "12,30");
    const rows = await tab.texts("#samples code");
    assert.ok(rows.length > 0 && !rows.includes("C<RD>L"), `${rows}`);
  });

  await t.test("says that the sky is seen through glass", async () => {
    await tab.follow("#pixel=32,12&lpe=C<TS><TS>L");
    await tab.see("#trace-head", /radiance of sky.*glass/);
  });
});

test("a leak is marked at the open edge, with the ray that passes it", async (t) => {
  const tab = await openReport(t, ["check", ...CRACKED]);
  await tab.see("#events .defect[aria-selected=true]", /terminal.*open edge/);
  await tab.see(".label.edge", "open edge");
  assert.deepEqual(await tab.texts(".label.normal"), [], "the last hit is not the place");
  assert.ok((await tab.countColor("#world", RED)) > 100, "the edge is drawn");
  assert.ok((await tab.countColor("#world", MAGENTA)) > 100, "the ray is drawn");

  // The crack is a sliver of the ceiling, along x = 2.
  const { marks, events, vertices } = await tab.page.evaluate(async () => (await import("#store.js")).store.path);
  const [x, y] = vertices[events.at(-1).vertex].position;
  assert.ok(Math.abs(x - 2) < 0.07 && Math.abs(y - 2) < 0.07, `it is ringed at ${x}, ${y}`);
  assert.deepEqual(marks.find(({ detector }) => detector === "leak").triangles, []);
});

test("the samples that a statistic counts are marked", async (t) => {
  for (const [name, detector, event] of [["hot-albedo", "energy", "diffuse_scatter"], ["backwards-wall", "why-black", "surface_hit(wall)"]]) {
    await t.test(detector, async (t) => {
      const tab = await openViewer(t, [caseFile(`${name}/faulty.xml`), "--size", "32x24", "--spp", "8"], { fragment: "#heat=advice&pixel=16,9" });
      await tab.see("#explanation .badge", new RegExp(`^${detector} on \\w+: 8 samples`));
      assert.deepEqual(await tab.texts("#samples .badge"), Array(8).fill(detector));
      assert.ok((await tab.see("#events [aria-selected=true]", `${detector}:`)).text.startsWith(event));
    });
  }
});
