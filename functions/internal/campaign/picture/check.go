package picture

import (
	"bytes"
	"errors"
	"image"
	"io"
	"net/http"
	"runtime"
	"strings"
	"sync"

	"playoff/functions/internal/problem"
)

const (
	maxSide   = 4096
	maxPixels = 2048 * 2048
	// maxMemory is what decoding a picture may take. A Worker has 128 MB for everything.
	maxMemory = 32 << 20
)

// format is a kind of file that is accepted. SVG is left out because it can carry scripts.
type format struct {
	name   string
	header func(io.Reader) (image.Config, error)
	// check decodes a file whose header is within the limits.
	check func(data []byte, header image.Config) error
}

var formats = map[string]format{"image/png": pngFormat, "image/jpeg": jpegFormat, "image/webp": webpFormat}

// decoding lets one picture be decoded at a time.
var decoding sync.Mutex

// check refuses anything but a whole picture within the limits. It reads the dimensions before it decodes.
func check(data []byte) error {
	if len(data) > MaxBytes {
		return problem.New(problem.TooLarge, "A picture can be at most %d KB.", MaxBytes>>10).Because("picture_too_heavy")
	}
	f, known := formats[http.DetectContentType(data)]
	if !known {
		return problem.New(problem.InvalidRequest, "A picture must be a PNG, JPEG or WebP file.").Because("not_a_picture")
	}
	header, err := f.header(bytes.NewReader(data))
	if err != nil {
		return f.explain(err)
	}
	if header.Width == 0 || header.Height == 0 {
		return f.explain(errors.New("it has no pixels"))
	}
	if max(header.Width, header.Height) > maxSide || pixels(header) > maxPixels {
		return problem.New(problem.TooLarge, "The picture is %d × %d pixels. It can be at most %d on a side, with no more pixels than 2048 × 2048.",
			header.Width, header.Height, maxSide).Because("picture_too_large")
	}
	decoding.Lock()
	defer decoding.Unlock()
	return f.explain(f.check(data, header))
}

func (f format) explain(err error) error {
	switch {
	case err == nil || problem.CodeOf(err) != "":
		return err
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return problem.New(problem.InvalidRequest, "The %s file is cut short. Save or download it again.", f.name).Because("picture_cut_short")
	case strings.Contains(err.Error(), "unsupported"):
		return problem.New(problem.InvalidRequest, "The %s file is of a rare kind (%v). Save it again as an ordinary %[1]s.", f.name, err).Because("picture_unsupported")
	}
	return problem.New(problem.InvalidRequest, "The %s file is damaged or cut short (%v). Save or download it again.", f.name, err).Because("picture_damaged")
}

func pixels(header image.Config) int { return header.Width * header.Height }

// decode runs a decoder that needs bytesPerPixel of memory, unless that comes to too much. kind names the file in the refusal.
func decode(decoder func(io.Reader) (image.Image, error), data []byte, header image.Config, kind string, bytesPerPixel float64) error {
	memory := bytesPerPixel * float64(pixels(header))
	if memory > maxMemory {
		return problem.New(problem.TooLarge, "The picture is %d × %d pixels, which is too large for this %s. Make it smaller, or save it as an ordinary one.",
			header.Width, header.Height, kind).Because("picture_needs_memory")
	}
	if memory > maxMemory/4 {
		// Otherwise the collector could let two large pictures pile up, and a Worker's memory never shrinks.
		defer runtime.GC()
	}
	_, err := decoder(bytes.NewReader(data))
	return err
}
