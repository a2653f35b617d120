// Till posts one checkout request every 20 ms, each on a new connection, and prints how long each answer took. It is a
// process of its own, so that it does not queue behind the goroutines of the flood that it measures.
//
// Usage: till URL KEY BODY DURATION
package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"
)

func main() {
	length, err := time.ParseDuration(os.Args[4])
	if err != nil {
		log.Fatal(err)
	}
	for end := time.Now().Add(length); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		request, err := http.NewRequest(http.MethodPost, os.Args[1], strings.NewReader(os.Args[3]))
		if err != nil {
			log.Fatal(err)
		}
		request.Header.Set("Authorization", "Bearer "+os.Args[2])
		request.Close = true
		began := time.Now()
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			log.Fatal(err)
		}
		answer, _ := io.ReadAll(response.Body)
		if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
			log.Fatalf("%s", answer)
		}
		fmt.Println(time.Since(began))
	}
}
