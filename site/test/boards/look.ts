// Reads a board as a player would: by its pixels, or by what a screen reader is told.
import type { Frame, Page } from "playwright-core";

type Scope = Page | Frame;

export const cell = (scope: Scope, index: number) => scope.locator(`[data-cell="${index}"]`);

/** What each cell is said to hold, in the board's own order. */
export const contents = (scope: Scope): Promise<string[]> =>
  scope.$$eval("[data-cell]", (cells) =>
    cells
      .sort((a, b) => Number(a.dataset.cell) - Number(b.dataset.cell))
      .map((each) => each.ariaLabel.split(/[,，]/)[0]),
  );

export const spoken = async (scope: Scope) => (await scope.textContent(".pg-announcer")).trim();

export const picture = (scope: Scope) => scope.$eval(".pg canvas", (canvas: HTMLCanvasElement) => canvas.toDataURL());

/** Waits until the canvas has stayed the same for a while, and returns it. */
export async function stillPicture(scope: Scope): Promise<string> {
  for (let last = ""; ; await scope.waitForTimeout(200)) {
    const current = await picture(scope);
    if (current === last) return current;
    last = current;
  }
}

/** The middle, on the screen, of the pixels of one colour in each quarter of the canvas that has any. */
export async function find(scope: Scope, colour: string): Promise<{ x: number; y: number }[]> {
  const canvas = scope.locator(".pg canvas");
  const shares = await canvas.evaluate((element: HTMLCanvasElement, colour) => {
    const { width, height } = element;
    const pixels = new DataView(element.getContext("2d").getImageData(0, 0, width, height).data.buffer);
    const wanted = Number.parseInt(`${colour.slice(1)}ff`, 16);
    const quarters = [0, 1, 2, 3].map(() => ({ x: 0, y: 0, count: 0 }));
    for (let at = 0; at < width * height; at++) {
      if (pixels.getUint32(4 * at) !== wanted) continue;
      const [x, y] = [(at % width) / width, Math.floor(at / width) / height];
      const quarter = quarters[Math.round(x) + 2 * Math.round(y)];
      quarter.x += x;
      quarter.y += y;
      quarter.count++;
    }
    return quarters.filter(({ count }) => count > 0).map(({ x, y, count }) => [x / count, y / count]);
  }, colour);
  const box = await canvas.boundingBox();
  return shares.map(([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height }));
}

/** How far apart two screenshots of one size are: 0 if they are the same, 1 for black against white. */
export function difference(page: Page, ...shots: [Buffer, Buffer]): Promise<number> {
  return page.evaluate(
    async (files) => {
      const images = await Promise.all(files.map((bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]))));
      const { width, height } = images[0];
      const [a, b] = images.map((image) => {
        const pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.drawImage(image, 0, 0);
        return pen.getImageData(0, 0, width, height).data;
      });
      return a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / (3 * 255 * width * height);
    },
    shots.map((shot) => [...shot]),
  );
}

/** Puts a real finger down, and drags it by `x` and `y`. Call the result to lift it. */
export async function drag(page: Page, x: number, y: number, scope: Scope = page): Promise<() => Promise<void>> {
  const box = await scope.getByRole("grid").boundingBox();
  const devtools = await page.context().newCDPSession(page);
  for (const share of [0, 0.5, 1]) {
    await devtools.send("Input.dispatchTouchEvent", {
      type: share ? "touchMove" : "touchStart",
      touchPoints: [{ x: box.x + box.width / 2 + share * x, y: box.y + box.height / 2 + share * y }],
    });
  }
  return async () => {
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await devtools.detach();
  };
}
