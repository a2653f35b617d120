package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"

	"playoff/functions/internal/problem"
)

// maxAnimationPixels bounds the time to decode all the frames of an animation.
const maxAnimationPixels = 16 * maxPixels

var webpFormat = format{"WebP", webp.DecodeConfig, checkWebP}

// frame is the one picture of a still WebP, or one of an animation.
type frame struct {
	size   image.Config
	chunks []chunk
}

type chunk struct {
	id   string
	data []byte
}

// checkWebP decodes every frame as a file of its own, because the library does not read animations.
func checkWebP(data []byte, canvas image.Config) error {
	chunks, err := readChunks(data[8:], binary.LittleEndian.Uint32(data[4:]))
	if err != nil {
		return err
	}
	var frames []frame
	total := 0
	for _, c := range chunks {
		if c.id == "ANMF" {
			f, err := readFrame(c.data, canvas)
			if err != nil {
				return err
			}
			frames, total = append(frames, f), total+pixels(f.size)
		}
	}
	if frames == nil {
		frames = []frame{{canvas, chunks}}
	}
	if total > maxAnimationPixels {
		return problem.New(problem.TooLarge, "The animation's %d frames have %d million pixels, and can have %d million. Make it smaller or shorter.",
			len(frames), total/1e6, maxAnimationPixels/1_000_000).Because("animation_too_large")
	}
	for _, f := range frames {
		if err := decode(webp.Decode, f.file(), f.size, "WebP", 8); err != nil {
			return err
		}
	}
	return nil
}

// readChunks reads a RIFF list of the given size, which includes the four bytes that come before its chunks.
func readChunks(data []byte, size uint32) (chunks []chunk, err error) {
	if int64(size) > int64(len(data)) {
		return nil, io.ErrUnexpectedEOF
	}
	_, list, err := riff.NewListReader(size, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	for {
		id, _, content, err := list.Next()
		if errors.Is(err, io.EOF) {
			return chunks, nil
		} else if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(content)
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk{string(id[:]), data})
	}
}

// readFrame reads an ANMF chunk: four numbers that place the frame, four bytes about its timing, and its own chunks.
func readFrame(data []byte, canvas image.Config) (f frame, err error) {
	if len(data) < 16 {
		return f, errors.New("a frame has no header")
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:]) & 0xffffff) }
	left, top := 2*number(0), 2*number(3)
	f.size = image.Config{Width: number(6) + 1, Height: number(9) + 1}
	if left+f.size.Width > canvas.Width || top+f.size.Height > canvas.Height {
		return f, errors.New("a frame lies outside the picture")
	}
	f.chunks, err = readChunks(data[12:], uint32(len(data)-12))
	return f, err
}

// file wraps a frame's pixels in a header that states its size, to which the decoder holds them.
func (f frame) file() []byte {
	const hasAlpha = 1 << 4
	header := make([]byte, 11)
	binary.LittleEndian.PutUint32(header[4:], uint32(f.size.Width-1))
	binary.LittleEndian.PutUint32(header[7:], uint32(f.size.Height-1))
	var content []byte
	for _, c := range f.chunks {
		switch c.id {
		case "ALPH":
			header[0] = hasAlpha
			fallthrough
		case "VP8 ", "VP8L":
			content = append(content, c.bytes()...)
		}
	}
	return chunk{"RIFF", slices.Concat([]byte("WEBP"), chunk{"VP8X", header[:10]}.bytes(), content)}.bytes()
}

func (c chunk) bytes() []byte {
	size := binary.LittleEndian.AppendUint32(nil, uint32(len(c.data)))
	return slices.Concat([]byte(c.id), size, c.data, make([]byte, len(c.data)%2))
}
