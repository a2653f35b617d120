#!/usr/bin/env bash
# Builds the Worker and deploys it to the Cloudflare account that wrangler is logged in to: see docs/operators/cloudflare.md.
# Usage: scripts/deploy-worker.sh [wrangler deploy flags]
set -euo pipefail
cd "$(dirname "$0")/../functions/worker"
[ -f secrets.json ] ||
  { echo "Copy functions/worker/secrets.example.json to secrets.json beside it, and fill it in." >&2; exit 1; }
[ -d node_modules ] || npm ci
../../scripts/build-worker.sh
node node_modules/wrangler/bin/wrangler.js deploy --secrets-file secrets.json "$@"
