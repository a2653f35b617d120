// Loaded only when the camera is first used: the decoder is far larger than the rest of the page.
import { BarcodeDetector, prepareZXingModule } from "barcode-detector/ponyfill";
import decoder from "zxing-wasm/reader/zxing_reader.wasm";

// Left alone, the library fetches its decoder from a public CDN.
prepareZXingModule({ overrides: { locateFile: () => decoder } });

export const detector = new BarcodeDetector({ formats: ["qr_code", "code_128"] });
