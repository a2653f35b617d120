import assert from "node:assert/strict";
import { test } from "node:test";
import { repair } from "../../src/games/kit/damage.ts";
import { below, seeded } from "../../src/games/kit/random.ts";

const SIDE = 24;
const whole = { x: 0, y: 0, width: SIDE, height: SIDE };
const covers = ({ x, y, width, height }, at: number) =>
  at % SIDE >= x && at % SIDE < x + width && at >= y * SIDE && at < (y + height) * SIDE;

/** A canvas whose pixels each list what lies on them, so that a mark drawn twice or out of order shows. */
function canvas() {
  const pixels: string[] = Array(SIDE * SIDE).fill("");
  let path = [];
  let clip = whole;
  const change = (area, to: (pixel: string) => string) => {
    for (const [at, pixel] of pixels.entries()) if (covers(area, at) && covers(clip, at)) pixels[at] = to(pixel);
  };
  return {
    pixels,
    save() {},
    restore: () => (clip = whole),
    beginPath: () => (path = []),
    rect: (x, y, width, height) => path.push({ x, y, width, height }),
    clip() {
      assert.equal(path.length, 1, "Any clip but one rectangle makes drawing slow.");
      [clip] = path;
    },
    clearRect: (x, y, width, height) => change({ x, y, width, height }, () => ""),
    drawImage: (image, x, y, width, height) => change({ x, y, width, height }, (pixel) => `${pixel} ${image}`),
  };
}

test("after any changes, a repaired canvas is the same as one drawn afresh", () => {
  const source = seeded("da");
  const random = (n: number) => below(source, n);
  const area = () => ({ x: random(SIDE) - 2, y: random(SIDE) - 2, width: 1 + random(6), height: 1 + random(6) });
  const pen = canvas();
  let target = pen;
  const stamp = () => ({ image: `tile${random(3)}`, ...area() });
  const sketch = () => {
    const areas = [area(), area()];
    return { areas, draw: () => areas.map(({ x, y, width, height }) => target.drawImage("line", x, y, width, height)) };
  };

  let before = [];
  for (let frame = 0; frame < 300; frame++) {
    const after = [...before];
    // Now and then so much changes that one area is redrawn round it all.
    for (let changes = frame % 20 ? random(5) : 60; changes > 0; changes--) {
      const [moved] = after.length > 30 || random(2) ? after.splice(random(after.length + 1), 1) : [];
      if (after.length < 30)
        after.splice(random(after.length + 1), 0, [moved ?? stamp(), stamp(), sketch()][random(3)]);
    }
    target = pen;
    repair(pen, before, after);
    target = canvas();
    for (const mark of after) mark.draw?.() ?? target.drawImage(mark.image, mark.x, mark.y, mark.width, mark.height);
    assert.deepEqual(pen.pixels, target.pixels, `frame ${frame}`);
    before = after;
  }
});
