#!/usr/bin/env bash
# Builds the Worker in DIR, which holds a Go main and a wrangler.jsonc, without using the network or an account:
#   build/main.wasm, build/wasm_exec.js   the program, and the glue of the same Go release
#   build/assets                          the static files, if DIR has an assets command to write them
#   build/bundle                          what a deploy would upload, from a dry run of wrangler
# Usage: scripts/build-worker.sh [DIR]
set -euo pipefail
worker=$(cd "$(dirname "$0")/../functions/worker" && pwd)
cd "${1:-$worker}"
rm -rf build/assets build/bundle
mkdir -p build

GOOS=js GOARCH=wasm go build -trimpath -ldflags='-s -w' -o build/main.wasm .
{
  # The constants shadow the globals of the same names, so Go's file is used unchanged.
  echo 'export function loadGo(timers) { const { setTimeout, clearTimeout, performance } = timers;'
  cat "$(go env GOROOT)/lib/wasm/wasm_exec.js"
  echo 'return globalThis.Go; }'
} >build/wasm_exec.js

if [ -d assets ]; then go run ./assets build/assets; fi
node --env-file="$worker/offline.env" "$worker/node_modules/wrangler/bin/wrangler.js" deploy --dry-run --outdir build/bundle
