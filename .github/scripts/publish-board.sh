#!/usr/bin/env bash
# Checks ./submissions, and makes ./site of them and of the maintainer's games in ./own-results.
set -euo pipefail
shopt -s nullglob
here=$(dirname "$0")

"$here/check-submissions.sh"
folders=(submissions/*/)
mkdir -p results
if [[ -d own-results ]]; then
  folders=(own-results "${folders[@]}")
  { cat own-results/board.json 2>/dev/null || echo '{"format": 1}'; } |
    jq '.maintainer_dir = "../own-results"' >results/board.json
fi
"$here/publish.sh" "${folders[@]}"
