package moto

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
)

// Strict adds two things that DynamoDB does and moto does not: it checks each request's signature, and it compresses
// an answer for a caller that accepts gzip. The checksum is then that of the compressed bytes.
func Strict(moto http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil || !signed(r, body) {
			http.Error(w, `{"__type":"com.amazon.coral.service#InvalidSignatureException"}`, http.StatusBadRequest)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		answer := httptest.NewRecorder()
		moto.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		body = answer.Body.Bytes()
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			body = compress(body)
			w.Header().Set("Content-Encoding", "gzip")
			w.Header().Del("Content-Length")
		}
		w.Header().Set("X-Amz-Crc32", fmt.Sprint(crc32.ChecksumIEEE(body)))
		w.WriteHeader(answer.Code)
		_, _ = w.Write(body)
	})
}

// signed signs again the headers that the request says were signed, as they arrived, and compares the results.
func signed(r *http.Request, body []byte) bool {
	given := r.Header.Get("Authorization")
	_, names, _ := strings.Cut(given, "SignedHeaders=")
	names, _, _ = strings.Cut(names, ",")
	again := &http.Request{Method: r.Method, URL: new(*r.URL), Host: r.Host, Header: http.Header{}, ContentLength: r.ContentLength}
	for name := range strings.SplitSeq(names, ";") {
		if name != "host" && name != "content-length" { // The signer takes these two from the request's fields.
			again.Header.Set(name, r.Header.Get(name))
		}
	}
	at, err := time.Parse("20060102T150405Z", r.Header.Get("X-Amz-Date"))
	if err == nil {
		key := aws.Credentials{AccessKeyID: AccessKey, SecretAccessKey: SecretKey}
		err = v4.NewSigner().SignHTTP(r.Context(), key, again, fmt.Sprintf("%x", sha256.Sum256(body)), "dynamodb", Region, at)
	}
	return err == nil && again.Header.Get("Authorization") == given
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write(data) // A buffer takes every write.
	_ = writer.Close()
	return packed.Bytes()
}
