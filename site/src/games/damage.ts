// Redraws only what differs from the last frame. Without a GPU, drawing a whole board takes longer than a frame lasts.

import type { Pen } from "./paint.ts";

/** Whole device pixels. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A picture that fills an area. */
interface Stamp extends Area {
  readonly image: HTMLCanvasElement;
}

/** Anything else, within some areas. It is taken to differ in every frame. */
interface Sketch {
  readonly areas: readonly Area[];
  draw(): void;
}

export type Mark = Stamp | Sketch;

/** With more changed areas than this, clipping costs more than it saves. */
const MOST_AREAS = 48;

const overlap = (a: Area, b: Area) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const same = (a: Mark | undefined, b: Stamp) =>
  a &&
  "image" in a &&
  a.x === b.x &&
  a.y === b.y &&
  a.image === b.image &&
  a.width === b.width &&
  a.height === b.height;

/** The areas of the marks that are in only one of two frames, or have changed places in the order of drawing. */
function difference(before: readonly Mark[], after: readonly Mark[]): Area[] {
  const changed: Mark[] = [];
  let next = 0;
  for (const mark of after) {
    let at = "image" in mark ? next : before.length;
    while (at < before.length && !same(before[at], mark as Stamp)) at++;
    if (at === before.length) changed.push(mark);
    else {
      if (at > next) changed.push(...before.slice(next, at));
      next = at + 1;
    }
  }
  return changed.concat(before.slice(next)).flatMap<Area>((mark) => ("image" in mark ? mark : mark.areas));
}

/** Changes a canvas that shows `before` into one that shows `after`. */
export function repair(pen: Pen, before: readonly Mark[], after: readonly Mark[]): void {
  let damage = difference(before, after);
  if (damage.length === 0) return;
  if (damage.length > MOST_AREAS) damage = [{ x: 0, y: 0, width: pen.canvas.width, height: pen.canvas.height }];
  pen.save();
  pen.beginPath();
  for (const { x, y, width, height } of damage) {
    pen.clearRect(x, y, width, height);
    pen.rect(x, y, width, height);
  }
  pen.clip();
  for (const mark of after) {
    if (!("image" in mark)) mark.draw();
    else if (damage.some((area) => overlap(mark, area))) {
      // Smoothing is slow, and nobody sees it on a tile that is turning over.
      pen.imageSmoothingEnabled = mark.width === mark.height;
      pen.drawImage(mark.image, mark.x, mark.y, mark.width, mark.height);
    }
  }
  pen.restore();
}
