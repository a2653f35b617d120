// Package workers runs an http.Handler on Cloudflare Workers. It knows nothing of Playoff.
//
// The Go half, built for js/wasm, is Serve and Transport. The JavaScript half is in host/. They exchange messages
// and share nothing else, because one Go instance serves all the requests of an isolate, while Workers let each request
// touch only the streams and timers that it made itself.
package workers
