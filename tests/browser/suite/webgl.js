// Captures phases from WebGL as docs/aliasing.md says, and grades them.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { offsetProjection } from "../pages/rasteriser.js";
import { openTab } from "../support/browser.js";
import { ROOT, pathscope, serve, temporaryFolder } from "../support/programs.js";

const [WIDTH, HEIGHT, N] = [96, 64, 4];

test("phases from WebGL", async (t) => {
  const folder = temporaryFolder(t);
  const { page } = await openTab(t, `${await serve(t, join(ROOT, "tests/browser/pages"))}/rasteriser.html`);
  const { offsets } = pathscope(folder, "alias", "--offsets", "--phases", `${N}`, "--json").json();

  const capture = (offsets, antialias, size = [WIDTH, HEIGHT]) =>
    page.evaluate(
      async ([offsets, antialias, size]) => {
        const { samples, draw } = (await import("./rasteriser.js")).rasteriser(size, antialias);
        return { samples, frames: offsets.map(draw) };
      },
      [offsets, antialias, size],
    );
  const grade = (name, { frames }, ...flags) => {
    mkdirSync(join(folder, name));
    frames.forEach(({ png }, index) => writeFileSync(join(folder, name, `${index}.png`), png.split(",")[1], "base64"));
    return pathscope(folder, "alias", "--frames", name, "--json", ...flags).json();
  };

  await t.test("multisampling scores better than none", async (t) => {
    const [plain, smooth] = [await capture(offsets, false), await capture(offsets, true)];
    assert.ok(plain.samples === 0 && smooth.samples >= 4);
    const [off, on] = [grade("off", plain), grade("on", smooth, "--reference", "off")];
    t.diagnostic(`off: ${off.score.toFixed(3)}; ${smooth.samples} samples: ${on.score.toFixed(3)}`);
    assert.deepEqual([off.verdict, on.verdict], ["ALIASED", "PASS"]);
    assert.ok(on.score < 0.85 * off.score && on.alias_rms < 0.6 * off.alias_rms);
  });

  await t.test("only the manual's signs rebuild a frame that is drawn N times as large", async (t) => {
    const [large] = (await capture([[0, 0]], false, [N * WIDTH, N * HEIGHT])).frames;
    const wrongSamples = async ([signX, signY]) => {
      const { frames } = await capture(offsets.map(([x, y]) => [signX * x, signY * y]), false);
      const interleaved = (x, y) => frames[(y % N) * N + (x % N)].red[Math.floor(y / N) * WIDTH + Math.floor(x / N)];
      return large.red.filter((red, i) => red !== interleaved(i % (N * WIDTH), Math.floor(i / (N * WIDTH)))).length;
    };
    // A rasteriser rounds corners to a fraction of its own pixel, so a few samples differ anyway.
    const right = await wrongSamples([1, 1]);
    assert.ok(right < 0.001 * large.red.length, `${right} samples differ`);
    for (const signs of [[-1, 1], [1, -1], [-1, -1]]) {
      const wrong = await wrongSamples(signs);
      t.diagnostic(`${wrong} samples differ with the signs ${signs}, and ${right} with the right ones`);
      assert.ok(wrong > 0.01 * large.red.length);
    }
  });

  await t.test("a capture that ignores the offsets is SNAP", async () => {
    assert.equal(grade("still", await capture(offsets.map(() => [0, 0]), true)).verdict, "SNAP");
  });
});

test("the manual shows the function that is tested", () => {
  assert.ok(readFileSync(join(ROOT, "docs/aliasing.md"), "utf8").includes(offsetProjection.toString()));
});
