#!/usr/bin/env bash
# Verifies each results folder inside the folder given. They are read as data, and never run.
set -euo pipefail
shopt -s nullglob dotglob

if [[ -n $(find "$1" -type l) ]]; then
  echo "A submission must not hold symbolic links." >&2
  exit 1
fi
folders=("$1"/*/)
if [[ ${#folders[@]} == 0 ]]; then
  echo "There is no results folder in $1." >&2
  exit 1
fi

# Names in a submission are printed, so GitHub must not take any line for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
status=0
for folder in "${folders[@]}"; do
  echo "Verifying $folder"
  lgeneral-bench verify "$folder" || status=1
done
echo "::$token::"
exit "$status"
