#!/usr/bin/env bash
# Checks each folder in ./submissions beside ./own-results. They are read as data, and never run.
set -euo pipefail
shopt -s nullglob dotglob

folders=(submissions/*/)
if [[ ${#folders[@]} == 0 ]]; then
  echo "There is no submission to check."
  exit
fi

# Names in a submission are printed, so GitHub must not take any line for a command.
token=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$token"
status=0
lgeneral-bench submit --dir own-results --check "${folders[@]}" || status=$?
echo "::$token::"
exit "$status"
