package picture

import (
	"image"
	"image/png"
)

var pngFormat = format{"PNG", png.DecodeConfig, checkPNG}

// checkPNG decodes the first frame of an animated PNG, and verifies the checksums of the others.
func checkPNG(data []byte, header image.Config) error {
	const depthAt, interlaceAt = 24, 28 // in IHDR, which comes first
	if string(data[12:16]) != "IHDR" {
		return png.FormatError("the first chunk is not IHDR")
	}
	bytesPerPixel := 4.0
	if data[depthAt] == 16 {
		bytesPerPixel *= 2
	}
	if data[interlaceAt] != 0 {
		bytesPerPixel *= 2
	}
	return decode(png.Decode, data, header, "interlaced 16-bit PNG", bytesPerPixel)
}
