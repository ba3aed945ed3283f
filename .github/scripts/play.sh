#!/usr/bin/env bash
# The Action's main step: plays one shard until it is done or its minutes are up.
set -euo pipefail

# xargs splits at spaces and honours quotes, but expands and runs nothing.
words() { xargs -r printf '%s\n' <<<"$1"; }

arguments=(${BENCH_SUITE:+"$BENCH_SUITE"} --dir "$BENCH_DIR" --shard "$BENCH_SHARD")
models=$(words "$BENCH_MODEL")
flags=$(words "$BENCH_ARGS")
[[ -z $models ]] || mapfile -t -O "${#arguments[@]}" arguments <<<"--model"$'\n'"$models"
[[ -z $flags ]] || mapfile -t -O "${#arguments[@]}" arguments <<<"$flags"
# An agent of the repository's own is another agent at each commit.
if grep -qE '^--command(=|$)' <<<"$flags" && ! grep -qE '^--agent-version(=|$)' <<<"$flags"; then
  arguments+=(${GITHUB_SHA:+--agent-version "${GITHUB_SHA:0:12}"})
fi

while read -r line; do
  [[ $line != ?*=?* ]] || { echo "::add-mask::${line#*=}" && export "${line?}"; }
done <<<"${BENCH_KEYS//$'\r'/}"

status=0
timeout --foreground --signal=INT "${BENCH_MINUTES}m" lgeneral-bench run "${arguments[@]}" || status=$?
# It describes processes of this machine, and the next job runs on another.
rm -rf "$BENCH_DIR/live"

echo "complete=$([[ $status == 0 ]] && echo true || echo false)" >>"$GITHUB_OUTPUT"
[[ ! -f $BENCH_DIR/LEADERBOARD.md ]] || cat "$BENCH_DIR/LEADERBOARD.md" >>"$GITHUB_STEP_SUMMARY"
if [[ $status == 124 ]]; then
  echo "::notice::The time is up and games are still owed. Run this job again to go on."
else
  exit "$status"
fi
