package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"playoff/functions/internal/problem"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/must"
	"playoff/functions/internal/testkit/storetest"
)

func samples(t testing.TB) map[string][]byte {
	paths, _ := filepath.Glob("testdata/*.*")
	files := map[string][]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must.Succeed(t, err)
		files[filepath.Base(path)] = data
	}
	return files
}

func TestWholePicturesAreKeptAndEveryShorterOneIsRefused(t *testing.T) {
	s := storetest.Open(t)
	for name, data := range samples(t) {
		for _, file := range [][]byte{data, slices.Concat(data, []byte("\r\n\x00trailing"))} {
			hash, err := Put(t.Context(), s, file)
			if got, _ := Get(t.Context(), s, hash); err != nil || !bytes.Equal(got, file) {
				t.Errorf("%s of %d bytes: %v", name, len(file), err)
			}
		}
		for size := range data {
			if err := check(data[:size]); problem.CodeOf(err) != problem.InvalidRequest || size > 16 && !strings.Contains(err.Error(), "cut short") {
				t.Fatalf("%s cut to %d bytes: %v", name, size, err)
			}
		}
	}
}

func TestAStoredPictureIsServedUnchecked(t *testing.T) {
	s, signature := storetest.Open(t), []byte("\x89PNG\r\n\x1a\n")
	must.Succeed(t, s.Commit(t.Context(), store.Write{Record: store.Record{Key: key("old"), Version: 1, Data: signature}}))
	if got, err := Get(t.Context(), s, "old"); !bytes.Equal(got, signature) {
		t.Errorf("%q, %v", got, err)
	}
}

func edited(data []byte, at int, with ...byte) []byte {
	data = bytes.Clone(data)
	copy(data[at:], with)
	return data
}

func pngSized(data []byte, width, height uint32) []byte {
	data = edited(data, 16, binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)...)
	return edited(data, 29, binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(data[12:29]))...)
}

func jpegSized(data []byte, marker byte, side uint16) []byte {
	return edited(data, bytes.Index(data, []byte{0xff, marker})+5, byte(side>>8), byte(side), byte(side>>8), byte(side))
}

func TestBadPicturesAreRefusedByCauseInLittleMemory(t *testing.T) {
	files := samples(t)
	palette, progressive, animated := files["palette.png"], files["progressive.jpg"], files["animated.webp"]
	lastFrame := bytes.LastIndex(animated, []byte("ANMF")) + 8
	largeSides := []byte{0xff, 7, 0, 0xff, 7, 0}
	largeFrame := chunk{"ANMF", edited(make([]byte, 16), 6, largeSides...)}.bytes()
	longAnimation := chunk{"RIFF", slices.Concat(edited(animated, 24, largeSides...)[8:30], bytes.Repeat(largeFrame, 17))}.bytes()
	for name, c := range map[string]struct {
		data []byte
		code problem.Code
		says string
	}{
		"nothing":               {nil, problem.InvalidRequest, "must be a PNG, JPEG or WebP"},
		"a GIF":                 {[]byte("GIF89a"), problem.InvalidRequest, "must be a PNG, JPEG or WebP"},
		"a signature":           {palette[:8], problem.InvalidRequest, "PNG file is cut short"},
		"a changed byte":        {edited(palette, len(palette)-20, 0x55), problem.InvalidRequest, "PNG file is damaged"},
		"a huge PNG":            {pngSized(palette, 30_000, 30_000), problem.TooLarge, "30000 × 30000"},
		"a long PNG":            {pngSized(palette, 4097, 1), problem.TooLarge, "4096 on a side"},
		"a row too many":        {pngSized(palette, 2048, 2049), problem.TooLarge, "2048 × 2048"},
		"a costly PNG":          {pngSized(files["interlaced-16.png"], 2048, 2048), problem.TooLarge, "interlaced 16-bit"},
		"a huge JPEG":           {jpegSized(progressive, 0xc2, 65_535), problem.TooLarge, "65535 × 65535"},
		"an empty JPEG":         {jpegSized(files["baseline.jpg"], 0xc0, 0), problem.InvalidRequest, "no pixels"},
		"a costly JPEG":         {jpegSized(files["progressive-444.jpg"], 0xc2, 1500), problem.TooLarge, "progressive JPEG"},
		"a costly CMYK JPEG":    {jpegSized(files["cmyk-progressive.jpg"], 0xc2, 1200), problem.TooLarge, "progressive JPEG"},
		"endless scans":         {slices.Concat(progressive, bytes.Repeat(startOfScan, maxScans)), problem.InvalidRequest, "too many scans"},
		"a huge WebP":           {edited(files["lossless.webp"], 21, 0xff, 0xff, 0xff, 0x0f), problem.TooLarge, "16384 × 16384"},
		"a WebP that lies":      {edited(files["alpha.webp"], bytes.Index(files["alpha.webp"], []byte("VP8 "))+14, 0xff, 0x3f, 0xff, 0x3f), problem.InvalidRequest, "WebP file is damaged"},
		"a frame outside":       {edited(animated, lastFrame+6, largeSides...), problem.InvalidRequest, "outside"},
		"a damaged last frame":  {edited(animated, lastFrame+16, 'J', 'U', 'N', 'K'), problem.InvalidRequest, "WebP file is damaged"},
		"a very long animation": {longAnimation, problem.TooLarge, "17 frames"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := check(c.data)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; problem.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.says) || used > 1<<20 {
			t.Errorf("%s: %v, in %d bytes", name, err, used)
		}
	}
}

func TestTheLargestPicturesAreAccepted(t *testing.T) {
	for _, size := range []image.Rectangle{image.Rect(0, 0, 2048, 2048), image.Rect(0, 0, 4096, 1024)} {
		var file bytes.Buffer
		must.Succeed(t, png.Encode(&file, image.NewGray(size)))
		must.Succeed(t, check(file.Bytes()))
	}
	if got := progressiveSamples(samples(t)["progressive.jpg"], image.Config{Width: 48, Height: 32}); got != 1.5 {
		t.Errorf("a usual progressive JPEG has %v samples a pixel", got)
	}
}

func FuzzCheck(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := check(data); err != nil && problem.CodeOf(err) == "" {
			t.Errorf("not a refusal: %v", err)
		}
	})
}
