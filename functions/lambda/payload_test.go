//go:build cloud

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	operator "playoff/functions/internal/http/client"
	"playoff/functions/internal/store"
	"playoff/functions/internal/testkit/lambdatest"
	"playoff/functions/internal/testkit/moto"
	"playoff/functions/internal/testkit/must"
)

const codeFiles = "/api/v1/admin/code-files"

type codeFile struct {
	Codes []struct{ Code string }
}

func TestCodeFilesOnLambda(t *testing.T) {
	stack := lambdatest.Start(t)
	commands, err := operator.New(stack.URL, stack.AdminKey)
	must.Succeed(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("code\r\n春季AB12\r\n")
	must.Succeed(t, err)

	t.Run("the console sends a file's own bytes", func(t *testing.T) {
		const path = "/api/v1/admin/campaigns/spring"
		asAdmin(t, stack).send(http.MethodPut, path, []byte(strings.Replace(campaign, `"stock": 3`, `"codes": "pool"`, 1)), http.StatusOK)
		browser := exec.CommandContext(t.Context(), "node", "testdata/upload.ts", stack.URL, stack.AdminKey, "spring")
		browser.Stdin = strings.NewReader(utf16)
		if out, err := browser.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		var pool strings.Builder
		if rows, err := commands.Export(t.Context(), &pool, "spring", "codes", "", func(int) {}); rows != 1 || !strings.Contains(pool.String(), "春季AB12,gold") {
			t.Errorf("the pool holds %q: %v", &pool, err)
		}
	})

	t.Run("a file that is not UTF-8 is read whole or refused", func(t *testing.T) {
		gbk, err := simplifiedchinese.GBK.NewEncoder().String("券码\r\n春季AB12\r\n")
		must.Succeed(t, err)
		asText := asAdmin(t, stack).with("Content-Type", "text/csv")
		for _, file := range []string{gbk, utf16} {
			if answer, _ := asText.send(http.MethodPost, codeFiles, []byte(file), http.StatusBadRequest); !bytes.Contains(answer, []byte("application/octet-stream")) {
				t.Errorf("the refusal does not say what to do: %s", answer)
			}
		}
		asBytes := asAdmin(t, stack).with("Content-Type", "application/octet-stream")
		for file, sender := range map[string]client{utf16: asBytes, "code\r\n春季AB12\r\n": asText} {
			if answer, _ := sender.send(http.MethodPost, codeFiles, []byte(file), http.StatusOK); !bytes.Contains(answer, []byte(`"春季AB12"`)) {
				t.Errorf("%q gave %s", file, answer)
			}
		}
	})

	t.Run("a large file gets its codes or Playoff's own refusal", func(t *testing.T) {
		// Listed in full, these files' codes would take about 2.8, 4.7 and 5.5 MiB.
		for lines, mayRefuse := range map[int]bool{35_000: false, 59_000: true, 68_000: true} {
			var file bytes.Buffer
			for i := range lines {
				fmt.Fprintf(&file, "LONG-%s-%07d\n", strings.Repeat("X", 47), i)
			}
			var got codeFile
			err := commands.Once(t.Context(), http.MethodPost, "/code-files", operator.Raw(file.Bytes()), &got)
			if refusal, ok := errors.AsType[*operator.Error](err); ok && mayRefuse && refusal.Code == "too_large" {
				continue
			}
			if err != nil || len(got.Codes) != lines {
				t.Errorf("%d lines gave %d codes: %v", lines, len(got.Codes), err)
			}
		}
	})
}

func TestABackupLargerThanAPayloadMovesBetweenStacks(t *testing.T) {
	from, to := lambdatest.Start(t), lambdatest.Start(t)
	source, random := moto.Store(t, from.Table), rand.NewChaCha8([32]byte{})
	pictures := make([]store.Record, 20)
	for i := range pictures {
		pictures[i] = store.Record{Key: store.Key{PK: fmt.Sprint("picture#", i), SK: "picture"}, Version: 1, Data: make([]byte, 256<<10)}
		_, _ = random.Read(pictures[i].Data)
		must.Succeed(t, source.Commit(t.Context(), store.Write{Record: pictures[i]}))
	}

	commands, err := operator.New(from.URL, from.AdminKey)
	must.Succeed(t, err)
	backup, err := commands.BeginBackup(t.Context(), true)
	must.Succeed(t, err)
	var file bytes.Buffer
	_, err = backup.Write(t.Context(), &file, func(int) {})
	must.Succeed(t, err)

	commands, err = operator.New(to.URL, to.AdminKey)
	must.Succeed(t, err)
	_, err = commands.Restore(t.Context(), bytes.NewReader(file.Bytes()), func(int) {})
	must.Succeed(t, err)
	target := moto.Store(t, to.Table)
	for _, want := range pictures {
		if got, err := target.Get(t.Context(), want.Key); err != nil || !bytes.Equal(got.Data, want.Data) {
			t.Errorf("%s came back with %d other bytes: %v", want.PK, len(got.Data), err)
		}
	}
}
