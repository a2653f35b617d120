// The faces of link's tiles: built-in pictures, or the shop's own.

import { mix } from "../../ui/colour.ts";
import { WALL } from "../kit/game.ts";
import { BRICKS, back, FACE, rounded, slab } from "../kit/layers.ts";
import type { Look, Photo } from "../kit/orders.ts";
import { drawLayers, INK, type Pen, WHITE } from "../kit/paint.ts";
import { ARTS, type Art, drawArt } from "./art.ts";

/** Sprites are numbered as cells are; this is the face-down one. */
export const BACK = -2;
export const SPRITES = [BACK, WALL, ...ARTS.map((_, index) => index + 1)];

export class Tiles {
  private readonly accent: string;
  private readonly photos: readonly Photo[];

  constructor({ accent, photos }: Look) {
    this.accent = accent;
    this.photos = photos;
  }

  /** The colours of the sparks when a picture pops. */
  colours(picture: number): string[] {
    if (this.photos[picture - 1]) return [this.accent, "#ffcb1f"];
    const own = this.art(picture).layers.map(([colour]) => colour);
    return [...own.filter((colour) => colour !== INK), "#ffcb1f"];
  }

  paint(pen: Pen, sprite: number): void {
    const photo = this.photos[sprite - 1];
    if (sprite === BACK) drawLayers(pen, back(this.accent));
    else if (sprite === WALL) drawLayers(pen, BRICKS);
    else if (photo) paintPhoto(pen, photo);
    else paintArt(pen, this.art(sprite));
  }

  private art(picture: number): Art {
    return ARTS[(picture - 1) % ARTS.length] as Art;
  }
}

function paintArt(pen: Pen, art: Art): void {
  drawLayers(pen, slab(art.tint, mix(art.tint, INK, 0.27)));
  const sheen = pen.createLinearGradient(0, 0, 0, 80);
  sheen.addColorStop(0, mix(art.tint, WHITE, 0.75));
  sheen.addColorStop(1, art.tint);
  pen.fillStyle = sheen;
  pen.fill(new Path2D(FACE));
  pen.transform(0.76, 0, 0, 0.76, 12, 8.5);
  drawArt(pen, art);
}

/** Shows the whole photo: cropping could cut off what tells two products apart. */
function paintPhoto(pen: Pen, photo: NonNullable<Photo>): void {
  drawLayers(pen, slab(WHITE, mix(WHITE, INK, 0.27)));
  pen.clip(new Path2D(rounded(9.5, 6, 81, 81, 13)));
  const scale = 81 / Math.max(photo.width, photo.height);
  const [width, height] = [photo.width * scale, photo.height * scale];
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 50 - width / 2, 46.5 - height / 2, width, height);
}
