#!/usr/bin/env bash
# Installs the Python package in both of the ways that users do, and tests, lints and type-checks it.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m pip install --quiet --root-user-action=ignore --target "$work/uv" uv
uv() { "$work/uv/bin/uv" --quiet "$@"; }
for name in wheel git; do uv venv --python "$(command -v python3)" "$work/$name"; done

npm run --silent pack >/dev/null
uv pip install --python "$work/wheel" --group dev "$(echo dist/*.whl)[inspect,plot]"

# A repository of the files as they stand. What this checkout has built is not built again.
git init --quiet --bare "$work/repository"
snapshot() { git --git-dir "$work/repository" --work-tree . -c user.name=test -c user.email=test@example.com "$@"; }
snapshot add --all
snapshot commit --quiet --message Test
TURBO_CACHE_DIR=$PWD/.turbo/cache uv pip install --python "$work/git" pytest \
  "lgeneral-bench[verifiers] @ git+file://$work/repository"

# The tests find no program but those that were just installed, and so no other Node.
test_in() { PATH=$work/$1/bin pytest --quiet -p no:cacheprovider --basetemp "$work/$1-files" "${@:2}"; }
test_in git python/tests/test_verifiers.py &
verifiers=$!
test_in wheel --ignore python/tests/test_verifiers.py
wait "$verifiers"

PATH=$work/wheel/bin:$PATH
ruff check --no-cache
ruff format --no-cache --check
ty check --error-on-warning --python "$work/wheel" python/lgeneral_bench python/hatch_build.py
ty check --error-on-warning --python "$work/git" python/lgeneral_verifiers.py
