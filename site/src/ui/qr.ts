import { encode } from "uqr";

/** A QR code as an SVG document: black on white, with the quiet zone that scanners need. It holds none of `text`. */
export function qrSvg(text: string): string {
  const { size, data } = encode(text, { ecc: "M", border: 4 });
  const path = data.map((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")).join("")).join("");
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">` +
    `<rect width="${size}" height="${size}" fill="#fff"/><path d="${path}"/></svg>`
  );
}

/** The same as an address, for an image or a download link. */
export const qrAddress = (text: string): string => `data:image/svg+xml,${encodeURIComponent(qrSvg(text))}`;
