# Checks the folders that a pull request puts under submissions/, and prints their scores.
#
# It runs with a read-only token and no secrets, so it needs no trust in the sender. A pull request
# can change this file, and so publish-board.yml checks everything again from the main branch.
name: Check submissions

on:
  pull_request:
    paths: ["submissions/**"]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          sparse-checkout: |
            submissions
            own-results
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: .checker
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .checker/.github/scripts/install.sh
      - run: .checker/.github/scripts/check-submissions.sh
