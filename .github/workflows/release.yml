# Keeps a "Version packages" pull request up to date, and publishes the tarballs once it is merged.
name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  engine:
    # Publishing is off until the repository has this variable.
    if: vars.PUBLISH == 'true'
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libevent-dev libjansson-dev
          make -C engine
      # The archives are named, so that the program does not need Homebrew's libraries to run.
      - if: runner.os == 'macOS'
        run: |
          brew install libevent jansson
          lib="$(brew --prefix)/lib"
          make -C engine LIBRARY_LIBS="$lib/libevent.a $lib/libjansson.a"
      - run: make -C engine test
      - uses: actions/upload-artifact@v7
        with:
          name: engine-${{ matrix.os }}
          path: engine/bin

  release:
    needs: engine
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
      # Node 24 brings npm 11, which signs in with this job's identity and needs no stored token.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: .github/scripts/install.sh
      - uses: actions/download-artifact@v8
        with:
          pattern: engine-*
          path: engine/bin
          merge-multiple: true
      - run: chmod +x engine/bin/*/lgeneral-engine
      - uses: changesets/action@v1
        with:
          version: npm run changeset -- version
          publish: .github/scripts/release.sh
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
