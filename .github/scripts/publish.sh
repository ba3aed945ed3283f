#!/usr/bin/env bash
# Joins the results folders given into ./results, and writes the job summary and ./site.
set -euo pipefail

lgeneral-bench merge "$@" --dir results
lgeneral-bench board --dir results --site site
cat results/LEADERBOARD.md >>"$GITHUB_STEP_SUMMARY"
