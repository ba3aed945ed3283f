#!/usr/bin/env bash
# Adds to the results folder what earlier jobs saved as artifacts, which outlast the cache and any
# change in the number of shards. If there were games and none can be had, it fails: they were paid for.
set -euo pipefail

prefix="lgeneral-bench.$(tr -c '[:alnum:]_. -' _ < <(printf %s "$BENCH_NAME"))."
own="$prefix${BENCH_SHARD/\//-of-}"
echo "artifact=$own" >>"$GITHUB_OUTPUT"

lost() {
  [[ ! -d $BENCH_DIR/runs && $BENCH_AFRESH != true ]] || exit 0
  echo "::error::$1 To play every game from the start, set the input afresh to true."
  exit 1
}

if ! listed=$(gh api --paginate "repos/$GITHUB_REPOSITORY/actions/artifacts?per_page=100"); then
  [[ $GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT != 1.1 ]] || exit 0
  lost "The cache holds no earlier games, and the artifacts cannot be listed: give the job the permission actions: read."
fi

# The newest of this shard's, and then of each shard of another count. A fork's are not ours.
# shellcheck disable=SC2016
wanted='[.[].artifacts[]
  | select(.name == $own or (.name | startswith($prefix) and (ltrimstr($prefix) | test("^[0-9]+-of-[0-9]+$"))
      and (endswith("-of-" + $count) | not)))
  | select(.workflow_run | .head_repository_id == .repository_id and (.head_branch | IN($branch, $default)))]
  | group_by(.name) | map(max_by(.created_at)) | sort_by(.name != $own)[]
  | "\(.expired) \(.workflow_run.id) \(.name)"'
found=$(jq -rs --arg own "$own" --arg prefix "$prefix" --arg count "${BENCH_SHARD#*/}" \
  --arg branch "${GITHUB_HEAD_REF:-$GITHUB_REF_NAME}" --arg default "$BENCH_DEFAULT_BRANCH" "$wanted" <<<"$listed")
[[ -n $found ]] || exit 0

saved=$(mktemp -d)
trap 'rm -rf "$saved"' EXIT
while read -r expired run name; do
  [[ $expired == false ]] || continue
  gh run download "$run" --repo "$GITHUB_REPOSITORY" --name "$name" --dir "$saved/$name"
  lgeneral-bench merge "$saved/$name" --dir "$BENCH_DIR"
done <<<"$found"
lost "The games of earlier jobs have gone from the cache, and their artifacts have expired."
