import assert from "node:assert/strict";
import { test } from "node:test";
import { catalogues } from "../../catalogues.mjs";
import { fit } from "../../src/games/kit/fit.ts";
import { below, seeded } from "../../src/games/kit/random.ts";
import { ARTS } from "../../src/games/link/art.ts";

test("any board fits any room, clear of its controls and on whole device pixels", () => {
  const source = seeded("0123456789abcdef0123456789abcdef");
  const pick = (least: number, most: number) => least + below(source, most - least + 1);
  for (let round = 0; round < 5000; round++) {
    const shape = {
      rows: pick(1, 12),
      cols: pick(2, 16),
      margin: 0.3,
      turnBelow: pick(0, 99),
      controls: round % 2 > 0,
    };
    const [width, height, ratio] = [pick(240, 1600), pick(200, 1000), pick(8, 28) / 8];
    const { left, top, across, down, cell, controls } = fit(shape, width, height, ratio);
    const [right, bottom] = [left + across * cell, top + down * cell];
    const example = JSON.stringify({ shape, width, height, ratio });
    assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height, example);
    for (const length of [left, top, cell])
      assert.ok(Math.abs(length * ratio - Math.round(length * ratio)) < 1e-6, example);
    if (!shape.controls) continue;
    assert.ok(controls[0] >= right || controls[1] >= bottom, example);
    assert.ok(controls[0] + controls[2] <= width + 1e-6 && controls[1] + controls[3] <= height + 1e-6, example);
  }
});

test("a wide board turns in portrait, unless its shape matters and its tiles are large enough", () => {
  const wide = { rows: 7, cols: 12, margin: 0.3, turnBelow: Number.POSITIVE_INFINITY, controls: false };
  assert.equal(fit(wide, 360, 600, 2).turned, true);
  assert.equal(fit(wide, 600, 360, 2).turned, false);
  assert.equal(fit({ ...wide, cols: 9, turnBelow: 30 }, 360, 600, 2).turned, false);
});

test("each letter of a map has a picture with names and a tint of its own", () => {
  const names = Object.values(catalogues).map(({ games }) => games.link.pictureNames.split(","));
  for (const all of [ARTS.map(({ tint }) => tint), ...names]) {
    assert.deepEqual([all.length, new Set(all).size], [26, 26]);
  }
});
