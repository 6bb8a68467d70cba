// The way from a finding to its path, in the viewer and in reports.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { FAULTY, openReport, openViewer, recording } from "../support/pages.js";
import { pathscope, temporaryFolder } from "../support/programs.js";
import { eventually } from "../support/tab.js";

/** The events on a page of a trace. */
const PAGE = 500;
const PURPLE = [153, 51, 230];
const HOSTILE = `</script><img src=//x.test/a onerror="window.pwned=1">{{imports}}&amp;`;

/** Clicks a finding, and holds what appears to what `check` and `trace` say. */
async function followFinding(t, tab) {
  const folder = temporaryFolder(t);
  const finding = pathscope(folder, "check", ...FAULTY, "--json").json().findings.find(({ detector }) => detector === "go-through");
  const [{ pixel, sample, event, replay }] = finding.examples;
  const { events } = pathscope(folder, "trace", ...FAULTY, "--pixel", `${pixel}`, "--sample", `${sample}`, "--json").json().samples[0];
  await tab.see("#findings-count", "of 11,520 samples");

  await tab.click(".finding .line", "go-through on floor");
  await tab.see("#pixel-title", `Pixel ${pixel}`);
  await tab.see("#samples [aria-selected=true]", `#${sample}`);
  await tab.see(`#events-${event % PAGE}.defect[aria-selected=true]`, /surface_hit\(floor\).*go-through:.*front_face false/);
  assert.deepEqual(await tab.texts("#replay-command"), [replay]);
  const names = (await tab.texts("#events .grow")).map((text) => text.split("(")[0]);
  assert.deepEqual(names, events.slice(event - (event % PAGE)).slice(0, PAGE).map((it) => it.event));
  await tab.see(".label.offence span", "go-through");
  await tab.see(".label.normal span", "normal");
  assert.ok((await tab.countColor("#world", PURPLE)) > 0, "the medium's segments are drawn");

  // A click on the offending vertex leads back from another event.
  await tab.click(`#events-${(event % PAGE) + 1}`);
  await tab.see(".label.chosen span", events[event + 1].event);
  await tab.drawn();
  const { x, y } = await tab.see(".label.offence", "go-through");
  await tab.page.mouse.click(x, y);
  await tab.see(".label.chosen span", "surface_hit(floor)");

  await tab.urlHas(`pixel=${pixel}&sample=${sample}&event=${event}&`);
  await tab.page.reload();
  await tab.see(`#events-${event % PAGE}[aria-selected=true]`, "go-through");
  await tab.see(".finding[aria-selected=true]", "Likely cause");
}

test("the viewer", async (t) => {
  const tab = await openViewer(t, FAULTY);
  assert.equal(await tab.countColor("#world", PURPLE), 0);

  await t.test("a finding leads to its path and its trace", (t) => followFinding(t, tab));

  await t.test("nothing sticks out at laptop width", async () => {
    const sticksOut = (parts) => parts.filter((it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().bottom > innerHeight).map((it) => it.outerHTML);
    for (const key of ["e", "e"]) {
      await tab.press(key);
      assert.deepEqual(await tab.page.$$eval("body, section, header, footer", sticksOut), []);
    }
  });

  await t.test("a click on the picture explains that pixel", async () => {
    await tab.press("u", "e");
    await tab.clickPixel([3, 1]);
    await tab.see("#pixel-title", "Pixel 3,1");
    await tab.see("#explanation", /100%sky/);
    await tab.see("#readout", /3,1\s+0\.8\s+0\.9\s+1\.05/);
  });

  await t.test("the keyboard does it all", async () => {
    await tab.press("1", "Home");
    await tab.see("#findings-0[aria-selected=true]", "Examples");
    // The first example is near the top of a ball, so this is inside it.
    const [x, y] = (await tab.see("#findings .chip.on")).text.split(/[, ]/).map(Number);
    await tab.press("2", "Shift+ArrowDown", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowRight");
    await tab.see("#pixel-title", `Pixel ${x + 1},${y + 7}`);
    await tab.press("3", "End");
    await tab.see("#samples-7[aria-selected=true]");
    const { text: last } = await tab.see("#samples-7 .index");
    await tab.see("#replay-command", `--pixel ${x + 1},${y + 7} --sample ${last.slice(1)} `);
    await tab.see("#trace-title", `Trace ${last}`);
    await tab.press("4", "Home", "ArrowDown", "ArrowDown", "ArrowDown");
    await tab.see("#events-3[aria-selected=true]", "surface_hit");

    await tab.press("5", "v");
    await tab.drawn();
    const before = await tab.see(".label.normal");
    await tab.press("ArrowRight", "ArrowUp");
    await eventually(async () => assert.notDeepEqual(await tab.see(".label.normal"), before));
    await tab.press("i");
    await tab.see("#object-bar", /Only \w+-ball/);
    await tab.press("a", "h", "s", "l", "]");
    await tab.see("#object-bar", "1 hidden");
    await tab.see("#shadows[aria-pressed=true]", "Shadow rays");
    await tab.urlHas(/layer=albedo&exposure=0.5&.*shadows=true&hidden=\w+-ball/);

    await tab.press("/", ..."CGL", "Enter");
    await tab.see("#samples-count", "0 of 8 match");
  });
});

test("a report opened from disk leads from a finding to its path and its trace", async (t) => {
  await followFinding(t, await openReport(t, ["check", ...FAULTY]));
});

test("a scene that is saved is shown again, or its error is", async (t) => {
  const folder = temporaryFolder(t);
  const save = (name, rest = "") => {
    const lamp = `[objects.${JSON.stringify(name)}]\ntype = "sphere"\n[lights.sky]\ntype = "sky"\nradiance = 1\n`;
    writeFileSync(join(folder, "scene.toml"), `version = 1\n[camera]\nposition = [0, 0, 4]\nlook_at = [0, 0, 0]\n${lamp}${rest}`);
  };
  save("ball");
  const tab = await openViewer(t, ["scene.toml", "--size", "16x16", "--spp", "2"], { folder });
  await tab.clickPixel([8, 8]);
  await tab.see("#events", "surface_hit(ball)");
  await tab.see(".conclusion.clean", "No defect found");
  save("ball", "[objects");
  await tab.see("#problem", /scene\.toml:10/);
  await tab.see(".conclusion:not(.clean)", "out of date");
  await tab.press("ArrowLeft");
  await tab.see("#replay-command", "--pixel 7,8");
  save(HOSTILE);
  await tab.see("#events", `surface_hit(${HOSTILE})`);
  assert.deepEqual(await tab.texts("#problem"), []);
  assert.equal(await tab.page.evaluate(() => window.pwned), undefined);
});

test("a recording with markup in its names, a huge frame and a huge path", async (t) => {
  const folder = temporaryFolder(t);
  const hit = (step) => ({ event: "surface_hit", object: HOSTILE, position: [Math.sin(step), step / 1e3, Math.cos(step)] });
  const bounce = (step) => [{ event: "bounce", throughput: [step === 3000 ? "nan" : 1, 1, 1] }, hit(step), { event: "diffuse_scatter" }];
  const events = [
    { event: "new", pixel: [59999, 2], sample: 7, origin: [0, 0, 5] },
    ...Array.from({ length: 4000 }, (_, step) => bounce(step)).flat(),
    { event: "terminal", reason: "max_depth" },
  ];
  writeFileSync(join(folder, "run.jsonl"), recording([60000, 3], events));
  for (const open of [() => openViewer(t, ["--events", "run.jsonl"], { folder }), () => openReport(t, ["check", "--events", "run.jsonl"], { folder })]) {
    const tab = await open();
    await tab.click(".finding .line", "invalid-number");
    await tab.see("#trace-head", "Events 9000 to 9499 of 12002");
    await tab.see("#events [aria-selected=true]", "NaN");
    await tab.see("#events", `surface_hit(${HOSTILE})`);
    assert.equal(await tab.page.evaluate(() => window.pwned), undefined);
    await tab.close();
  }
});

test("without WebGL 2 the other panes work", async (t) => {
  const prepare = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  };
  const tab = await openViewer(t, FAULTY, { prepare });
  await tab.click(".finding .line", "go-through on floor");
  await tab.see("#events .defect[aria-selected=true]", "go-through");
  await tab.see("#world-hint", "needs WebGL 2");
  await tab.see("[data-large=picture]");
  await tab.press(..."efvchixa");
  await tab.clickPixel([3, 1]);
  await tab.see("#explanation", /100%sky/);
});

test("an answer that fails is an error on the page", async (t) => {
  // No scene makes the program panic, so the page gets what the server sends then.
  const prepare = () => {
    const served = window.fetch;
    const panic = (address) => new Response(`panic: in ${address}; replay it with: pathscope trace`, { status: 500 });
    window.fetch = async (address, options) => (/^api\/(path|model|pixel\?x=1&)/.test(address) ? panic(address) : served(address, options));
  };
  const tab = await openViewer(t, "cornell --size 8x8 --spp 1".split(" "), { prepare, fragment: "#pixel=4,4" });
  await tab.see("#trace-head .problem", /panic: in api\/path.*replay it with/);
  await tab.see("#problem", "panic: in api/model");
  await tab.clickPixel([1, 1]);
  await tab.see("#explanation .problem", /panic: in api\/pixel.*replay it with/);
});
