// The faces of link's tiles: built-in pictures, or the shop's own.

import { mix } from "../../common/colour.ts";
import type { Language } from "../game.ts";
import { back, fill, INK, type Pen, rounded, slab, stroke, WHITE } from "../paint.ts";
import { ARTS, type Art, drawArt } from "./art.ts";

/** Sprites are numbered as cells are, from 1 for pictures; these are the rest. */
export const WALL = -1;
export const BACK = -2;
export const SPRITES = [BACK, WALL, ...ARTS.map((_, index) => index + 1)];

/** A picture that takes longer than this must not keep the shopper from playing. */
const PATIENCE_MS = 8000;

function load(address: string): Promise<HTMLImageElement | undefined> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = address;
    setTimeout(() => resolve(undefined), PATIENCE_MS);
  });
}

export class Tiles {
  readonly ready: Promise<void>;
  private readonly accent: string;
  private photos: readonly (HTMLImageElement | undefined)[] = [];

  constructor(addresses: readonly string[], accent: string) {
    this.accent = accent;
    this.ready = Promise.all(addresses.map(load)).then((photos) => {
      this.photos = photos;
    });
  }

  name(picture: number, language: Language): string {
    if (!this.photos[picture - 1]) return this.art(picture)[language];
    return language === "zh" ? `图案${picture}` : `picture ${picture}`;
  }

  /** The colours of the sparks when a picture pops. */
  colours(picture: number): string[] {
    if (this.photos[picture - 1]) return [this.accent, "#ffcb1f"];
    const own = this.art(picture).layers.map(([colour]) => colour);
    return [...own.filter((colour) => colour !== INK), "#ffcb1f"];
  }

  paint(pen: Pen, sprite: number): void {
    const photo = this.photos[sprite - 1];
    if (sprite === BACK) back(pen, this.accent);
    else if (sprite === WALL) paintWall(pen);
    else if (photo) paintPhoto(pen, photo);
    else paintArt(pen, this.art(sprite));
  }

  private art(picture: number): Art {
    return ARTS[(picture - 1) % ARTS.length] as Art;
  }
}

function paintArt(pen: Pen, art: Art): void {
  slab(pen, art.tint, mix(art.tint, INK, 0.27));
  const sheen = pen.createLinearGradient(0, 0, 0, 80);
  sheen.addColorStop(0, mix(art.tint, WHITE, 0.75));
  sheen.addColorStop(1, art.tint);
  pen.fillStyle = sheen;
  pen.fill();
  pen.transform(0.76, 0, 0, 0.76, 12, 8.5);
  drawArt(pen, art);
}

/** Shows the whole photo: cropping could cut off what tells two products apart. */
function paintPhoto(pen: Pen, photo: HTMLImageElement): void {
  slab(pen, WHITE, mix(WHITE, INK, 0.27));
  rounded(pen, 9.5, 6, 81, 81, 13);
  pen.clip();
  const scale = 81 / Math.max(photo.naturalWidth, photo.naturalHeight);
  const [width, height] = [photo.naturalWidth * scale, photo.naturalHeight * scale];
  pen.imageSmoothingQuality = "high";
  pen.drawImage(photo, 50 - width / 2, 46.5 - height / 2, width, height);
}

function paintWall(pen: Pen): void {
  rounded(pen, 2, 2, 96, 96, 10);
  fill(pen, "#8f889e");
  pen.clip();
  pen.strokeStyle = "#6b647c";
  pen.lineWidth = 5;
  pen.stroke(new Path2D("M0 34h100M0 66h100M50 0v34M26 34v32m48 0V34M50 66v34"));
  stroke(pen, "#6b647c", 8);
}
