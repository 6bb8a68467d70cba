// The viewer and the report, as a user works them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { PATHSCOPE, openPage, pathscope, temporaryFolder } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const FAULTY = "subsurface --inject f32-distance --size 96x60 --spp 8".split(" ");
/** The events on a page of a trace. */
const PAGE = 500;
const LAPTOP = { viewport: { width: 1280, height: 720 } };
const HOSTILE = `</script><img src=//x.test/a onerror="window.pwned=1">{{imports}}&amp;`;

/**
 * Opens `pathscope view`. The server outlives the page, which would else report its end.
 * @param {import("node:test").TestContext} t
 * @param {string} folder
 * @param {...string} words
 */
async function openViewer(t, folder, ...words) {
  const server = spawn(PATHSCOPE, ["view", "--no-open", "--json", ...words], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  process.once("exit", () => server.kill());
  server.unref();
  const failed = once(server, "exit").then(([status]) => [`view ended with ${status}`]);
  const [line] = await Promise.race([once(server.stdout, "data"), failed]);
  server.stdout.destroy();
  const page = await openPage(t, JSON.parse(line).url, LAPTOP);
  page.on("close", () => server.kill());
  await see(page, "#status", /^(\d+ spp|Recording)$/);
  return page;
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} folder
 * @param {...string} words
 */
function openReport(t, folder, ...words) {
  pathscope(folder, ...words, "--report", "report.html");
  return openPage(t, pathToFileURL(join(folder, "report.html")).href, { ...LAPTOP, offline: true });
}

/**
 * Waits until something visible has this text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
function see(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/**
 * The pixels of a pane that have about this colour on the screen.
 * @param {Page} page
 * @param {string} selector
 * @param {number[]} color
 */
async function countColor(page, selector, color) {
  const png = await page.screenshot({ clip: await page.locator(selector).boundingBox(), style: "#legend, #labels { display: none }" });
  const count = async ([bytes, color]) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    return data.filter((_, at) => at % 4 === 0 && color.every((level, channel) => Math.abs(data[at + channel] - level) < 20)).length;
  };
  return page.evaluate(count, [[...png], color]);
}

/**
 * Clicks a finding, and holds what appears to what `check` and `trace` say.
 * @param {Page} page
 * @param {string} folder
 */
async function followFinding(page, folder) {
  const { findings } = pathscope(folder, "check", ...FAULTY, "--json").json();
  const finding = findings.find(({ detector }) => detector === "go-through");
  const [{ pixel, sample, event, replay }] = finding.examples;
  const { events } = pathscope(folder, "trace", ...FAULTY, "--pixel", `${pixel}`, "--sample", `${sample}`, "--json").json().samples[0];
  const purple = [153, 51, 230];
  await see(page, "#findings-count", "of 46,080 samples");
  assert.equal(await countColor(page, "#world", purple), 0);

  await page.locator(".finding", { hasText: "go-through on floor" }).click();
  await see(page, "#pixel-title", `Pixel ${pixel}`);
  await see(page, "#samples [aria-selected=true]", `#${sample}`);
  await see(page, `#events-${event % PAGE}.defect[aria-selected=true]`, /surface_hit\(floor\).*go-through:.*front_face false/);
  assert.equal(await page.locator("#replay-command").textContent(), replay);
  const names = await page.locator("#events .grow").allTextContents();
  assert.deepEqual(names.map((text) => text.split("(")[0]), events.slice(event - (event % PAGE)).slice(0, PAGE).map((it) => it.event));
  await see(page, ".label.offence span", "go-through");
  await see(page, ".label.normal span", "normal");
  assert.ok((await countColor(page, "#world", purple)) > 0, "the medium's segments are drawn");

  // A click on the offending vertex leads back from another event.
  await page.locator(`#events-${(event % PAGE) + 1}`).click();
  await see(page, ".label.chosen span", events[event + 1].event);
  const { x, y } = await page.locator(".label.offence", { hasText: "go-through" }).evaluate((it) => it.getBoundingClientRect().toJSON());
  await page.mouse.click(x, y);
  await see(page, ".label.chosen span", "surface_hit(floor)");

  await page.waitForURL((url) => url.hash.includes(`pixel=${pixel}&sample=${sample}&event=${event}&`));
  await page.reload();
  await see(page, `#events-${event % PAGE}[aria-selected=true]`, "go-through");
  await see(page, ".finding[aria-selected=true]", "Likely cause");
}

test("the viewer", async (t) => {
  const folder = temporaryFolder(t);
  const page = await openViewer(t, folder, ...FAULTY);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await t.test("a finding leads to its path and its trace", () => followFinding(page, folder));

  await t.test("nothing sticks out at laptop width", async () => {
    const sticksOut = (it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().bottom > innerHeight;
    for (const key of ["e", "e"]) {
      await press(key);
      for (const part of await page.locator("body, section, header, footer").all()) assert.ok(!(await part.evaluate(sticksOut)));
    }
  });

  await t.test("a click on the picture explains that pixel", async () => {
    await press("u", "e");
    const { x, y, width, height } = await page.locator("#picture.stage").boundingBox();
    const scale = (width - 20) / 96;
    await page.mouse.click(x + 10 + 3.5 * scale, y + height / 2 - 27.5 * scale);
    await see(page, "#pixel-title", "Pixel 3,2");
    await see(page, "#explanation", /100%sky/);
    await see(page, "#readout", /3,2\s+0\.8\s+0\.9\s+1\.05/);
  });

  await t.test("the keyboard does it all", async () => {
    await press("1", "Home");
    await see(page, "#findings-0[aria-selected=true]", "Examples");
    // The first example is near the top of a ball, so this is well inside it.
    const [x, y] = (await page.locator("#findings .chip.on").textContent()).split(/[, ]/).map(Number);
    await press("2", "Shift+ArrowDown", "ArrowRight");
    await see(page, "#pixel-title", `Pixel ${x + 1},${y + 10}`);
    await press("3", "End");
    const last = await page.locator("#samples-7 .index").textContent();
    await see(page, "#trace-title", `Trace ${last}`);
    await press("4", "Home", "ArrowDown", "ArrowDown", "ArrowDown");
    await see(page, "#events-3[aria-selected=true]", "surface_hit");

    await press("5", "v");
    const tip = () => page.locator(".label.normal").evaluate((it) => new Promise((done) => requestAnimationFrame(() => done(it.style.cssText))));
    const before = await tip();
    await press("ArrowRight", "ArrowUp");
    assert.notEqual(await tip(), before);
    await press("i");
    await see(page, "#object-bar", /Only \w+-ball/);
    await press("a", "h", "s", "l", "]");
    await see(page, "#object-bar", "1 hidden");
    await see(page, "#shadows[aria-pressed=true]", "Shadow rays");
    await page.waitForURL((url) => /layer=albedo&exposure=0.5&.*shadows=true&hidden=\w+-ball/.test(url.hash));

    await press("/", ..."CGL", "Enter");
    await see(page, "#samples-count", "0 of 8 match");
    await press("(", "Enter");
    await page.locator("#explanation .problem").waitFor();
  });
});

test("a report opened from disk leads from a finding to its path and its trace", async (t) => {
  const folder = temporaryFolder(t);
  await followFinding(await openReport(t, folder, "check", ...FAULTY), folder);
});

test("a scene that is saved is shown again, or its error is", async (t) => {
  const folder = temporaryFolder(t);
  const save = (name, rest = "") => {
    const lamp = `[objects.${JSON.stringify(name)}]\ntype = "sphere"\n[lights.sky]\ntype = "sky"\nradiance = 1\n`;
    writeFileSync(join(folder, "scene.toml"), `version = 1\n[camera]\nposition = [0, 0, 4]\nlook_at = [0, 0, 0]\n${lamp}${rest}`);
  };
  save("ball");
  const page = await openViewer(t, folder, "scene.toml", "--size", "16x16", "--spp", "2");
  await page.locator("#picture").click();
  await see(page, "#events", "surface_hit(ball)");
  save("ball", "[objects");
  await see(page, "#problem", /scene\.toml:10/);
  await page.keyboard.press("ArrowLeft");
  await see(page, "#events", "surface_hit(ball)");
  save(HOSTILE);
  await see(page, "#events", `surface_hit(${HOSTILE})`);
  assert.equal(await page.locator("#problem").textContent(), "");
  assert.equal(await page.evaluate(() => window.pwned), undefined);
});

test("a recording with hostile names, a huge frame and a huge path", async (t) => {
  const folder = temporaryFolder(t);
  const hit = (step) => ({ event: "surface_hit", object: HOSTILE, position: [Math.sin(step), step / 1e3, Math.cos(step)] });
  const bounce = (step) => [{ event: "bounce", throughput: [step === 3000 ? "nan" : 1, 1, 1] }, hit(step), { event: "diffuse_scatter" }];
  const lines = [
    { format: "pathscope-events", version: 1, width: 60000, height: 3 },
    { event: "new", pixel: [59999, 2], sample: 7, origin: [0, 0, 5] },
    ...Array.from({ length: 4000 }, (_, step) => bounce(step)).flat(),
    { event: "terminal", reason: "max_depth" },
  ];
  writeFileSync(join(folder, "run.jsonl"), lines.map((line) => JSON.stringify(line)).join("\n"));
  for (const open of [() => openViewer(t, folder, "--events", "run.jsonl"), () => openReport(t, folder, "check", "--events", "run.jsonl")]) {
    const page = await open();
    await page.locator(".finding", { hasText: "invalid-number" }).click();
    await see(page, "#trace-head", "Events 9000 to 9499 of 12002");
    await see(page, "#events [aria-selected=true]", "NaN");
    await see(page, "#events", `surface_hit(${HOSTILE})`);
    assert.equal(await page.evaluate(() => window.pwned), undefined);
    await page.close();
  }
});

test("the reports of explain and alias open on their subject", async (t) => {
  const folder = temporaryFolder(t);
  const pixel = ["cornell", "--size", "32x32", "--spp", "16", "--pixel", "16,28"];
  const { classes, top_samples: [heaviest] } = pathscope(folder, "explain", ...pixel, "--json").json();
  const explained = await openReport(t, folder, "explain", ...pixel);
  await see(explained, "#trace-title", `Trace #${heaviest.sample}`);
  await see(explained, "#findings-count", "0 buggy of 16 samples");
  await explained.locator("button.bar", { hasText: classes[1].lpe }).first().click();
  await see(explained, "#samples-count", "of 16 match");
  await explained.close();

  const graded = await openReport(t, folder, ..."alias shapes --shading preview --aa point --size 96x64 --spp 16".split(" "));
  await see(graded, ".verdict strong", "ALIASED");
  assert.equal(await graded.locator("#map-image").evaluate((image) => image.decode().then(() => image.naturalWidth)), 96);
  await graded.locator(".finding").first().click();
  await see(graded, "#events", "new");
});
