// Redraws only what differs from the last frame. Without a GPU, drawing a whole board takes longer than a frame lasts.

import type { Canvas, Pen } from "./paint.ts";

/** Whole device pixels. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A picture that fills an area. */
interface Stamp extends Area {
  readonly image: Canvas;
}

/** Anything else, within some areas. It is taken to differ in every frame. */
interface Sketch {
  readonly areas: readonly Area[];
  draw(): void;
}

export type Mark = Stamp | Sketch;

/** With more changed areas than this, one round them all is quicker. */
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

const size = ({ width, height }: Area) => width * height;

function around(a: Area, b: Area): Area {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Covers the same pixels with fewer areas, by joining any two that are no larger as one. */
function join(areas: readonly Area[]): Area[] {
  const joined: Area[] = [];
  for (let area of areas) {
    for (let at = joined.length - 1; at >= 0; at--) {
      const other = joined[at] as Area;
      const both = around(area, other);
      if (size(both) > size(area) + size(other)) continue;
      area = both;
      joined.splice(at, 1);
      at = joined.length;
    }
    joined.push(area);
  }
  return joined;
}

/** Changes a canvas that shows `before` into one that shows `after`. */
export function repair(pen: Pen, before: readonly Mark[], after: readonly Mark[]): void {
  // Each area is redrawn by itself, since a clip of any shape but one rectangle makes all drawing slow.
  const damage = difference(before, after);
  for (const area of damage.length > MOST_AREAS ? [damage.reduce(around)] : join(damage)) {
    pen.save();
    pen.beginPath();
    pen.rect(area.x, area.y, area.width, area.height);
    pen.clip();
    pen.clearRect(area.x, area.y, area.width, area.height);
    for (const mark of after) {
      if (!("image" in mark)) {
        if (mark.areas.some((own) => overlap(own, area))) mark.draw();
      } else if (overlap(mark, area)) {
        // Smoothing is slow, and nobody sees it on a tile that is turning over.
        pen.imageSmoothingEnabled = mark.width === mark.height;
        pen.drawImage(mark.image, mark.x, mark.y, mark.width, mark.height);
      }
    }
    pen.restore();
  }
}
