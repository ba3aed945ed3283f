# Replays the results folders that a pull request puts under submissions/.
#
# `pull_request_target` takes this file and the verifier from the base branch, so that a submission
# can change neither. The pull request is checked out as data: nothing in it is installed or run.
name: Verify submissions

on:
  pull_request_target:
    paths: ["submissions/**"]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          path: verifier
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: verifier/.github/scripts/install.sh
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          path: submitted
          sparse-checkout: submissions
          persist-credentials: false
      - run: verifier/.github/scripts/verify-submissions.sh submitted/submissions
