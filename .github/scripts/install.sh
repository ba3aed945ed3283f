#!/usr/bin/env bash
# Builds this checkout on a GitHub runner, and puts `lgeneral-bench` on the PATH of later steps.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

sudo apt-get update -qq
sudo apt-get install -y -qq libevent-dev libjansson-dev lgeneral-data
npm --prefix "$root" run build
bin=$(mktemp -d)
ln -s "$root/apps/cli/bin/lgeneral-bench.js" "$bin/lgeneral-bench"
echo "$bin" >>"$GITHUB_PATH"
