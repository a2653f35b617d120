#!/usr/bin/env bash
# Builds the release archives and their checksums in bin/release. They are named for the commit's tag, or else its hash.
# It publishes nothing, and goreleaser's snapshot mode is the one that needs neither a tag nor a remote.
# Usage: scripts/release.sh [CONFIG]
set -euo pipefail
cd "$(dirname "$0")/.."
VERSION=$(git describe --tags --always --dirty=+dirty)
COMMIT=$(git rev-parse HEAD)
export VERSION COMMIT
goreleaser release --snapshot --clean --config "${1:-packaging/goreleaser.yaml}"
