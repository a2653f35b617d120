package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
)

// maxScans bounds the time to decode, since a scan of a few bytes can visit every pixel. Encoders write about ten.
const maxScans = 100

var (
	jpegFormat = format{"JPEG", jpeg.DecodeConfig, checkJPEG}

	progressiveFrame, startOfScan = []byte{0xff, 0xc2}, []byte{0xff, 0xda}
)

func checkJPEG(data []byte, header image.Config) error {
	if bytes.Count(data, startOfScan) > maxScans {
		return jpeg.UnsupportedError("too many scans")
	}
	// A sample takes a byte, and a progressive one four more. CMYK and RGB are then copied, at four bytes a pixel.
	bytesPerPixel := max(4, 5*progressiveSamples(data, header))
	if header.ColorModel == color.CMYKModel || header.ColorModel == color.RGBAModel {
		bytesPerPixel += 4
	}
	return decode(jpeg.Decode, data, header, "progressive JPEG", bytesPerPixel)
}

// progressiveSamples is how many samples a pixel of a progressive JPEG has, such as 1.5 for the usual 4:2:0, and is 0
// for a baseline JPEG. It takes the largest of all that could be the frame header, so a decoy cannot lower it.
func progressiveSamples(data []byte, header image.Config) (most float64) {
	const componentsAt = 8 // after the length, the precision, the height, the width and their number
	for {
		var found bool
		if _, data, found = bytes.Cut(data, progressiveFrame); !found || len(data) < componentsAt {
			return most
		}
		height, width, end := binary.BigEndian.Uint16(data[3:]), binary.BigEndian.Uint16(data[5:]), componentsAt+3*int(data[7])
		if int(height) != header.Height || int(width) != header.Width || end > len(data) {
			continue
		}
		all, finest := 0, 1
		for at := componentsAt + 1; at < end; at += 3 {
			samples := int(data[at]>>4) * int(data[at]&15)
			all, finest = all+samples, max(finest, samples)
		}
		most = max(most, float64(all)/float64(finest))
	}
}
