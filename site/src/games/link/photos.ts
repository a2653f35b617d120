// The shop's own pictures, which take the place of the first built-in ones.

import type { Photo } from "../kit/orders.ts";

/** A picture that takes longer than this must not keep the shopper from playing. */
const PATIENCE_MS = 8000;

export function loadPhoto(address: string): Promise<Photo> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = address;
    setTimeout(() => resolve(undefined), PATIENCE_MS);
  });
}
