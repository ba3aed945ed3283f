# Call this from your own workflow to play in shards and publish a leaderboard: see docs/ci.md.
name: Benchmark

on:
  workflow_call:
    inputs:
      bench-repository:
        description: The repository of LGeneral-bench, as OWNER/NAME.
        type: string
        required: true
      bench-ref:
        description: Its commit or tag.
        type: string
        required: true
      model: { description: "The models, separated by spaces.", type: string, default: "" }
      suite: { description: A suite file in your repository., type: string, default: "" }
      args: { description: Further flags of `lgeneral-bench run`., type: string, default: "" }
      name: { description: Keeps different runs apart., type: string, default: default }
      shards: { description: How many jobs play at once., type: number, default: 1 }
      minutes: { description: When each job stops and saves., type: number, default: 330 }
      afresh:
        {
          description: Play from the start if earlier games are gone.,
          type: boolean,
          default: false,
        }
      pages: { description: Deploy the site to GitHub Pages., type: boolean, default: true }
    secrets:
      keys:
        description: The models' keys, as one NAME=VALUE a line.
        required: false

concurrency: lgeneral-bench-${{ inputs.name }}

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      shards: ${{ steps.list.outputs.shards }}
    steps:
      - id: list
        run: echo "shards=[$(seq -s, "$SHARDS")]" >>"$GITHUB_OUTPUT"
        env:
          SHARDS: ${{ inputs.shards }}

  play:
    needs: plan
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      actions: read
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          repository: ${{ inputs.bench-repository }}
          ref: ${{ inputs.bench-ref }}
          path: .lgeneral-bench
          persist-credentials: false
      - uses: ./.lgeneral-bench
        with:
          model: ${{ inputs.model }}
          suite: ${{ inputs.suite }}
          args: ${{ inputs.args }}
          name: ${{ inputs.name }}
          shard: ${{ matrix.shard }}/${{ inputs.shards }}
          minutes: ${{ inputs.minutes }}
          afresh: ${{ inputs.afresh }}
          keys: ${{ secrets.keys }}

  publish:
    needs: play
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          repository: ${{ inputs.bench-repository }}
          ref: ${{ inputs.bench-ref }}
          path: .lgeneral-bench
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .lgeneral-bench/.github/scripts/install.sh
      - uses: actions/download-artifact@v8
        with:
          pattern: lgeneral-bench.${{ inputs.name }}.*-of-${{ inputs.shards }}
          path: shards
      # A single artifact is unpacked with no folder of its own.
      - run: .lgeneral-bench/.github/scripts/publish.sh ${{ inputs.shards == 1 && 'shards' || 'shards/*' }}
      - uses: actions/upload-artifact@v7
        with:
          name: results-${{ inputs.name }}
          path: results
          overwrite: true
      - if: inputs.pages
        uses: actions/upload-pages-artifact@v5
        with:
          name: pages-${{ github.run_attempt }}
          path: site

  deploy:
    needs: publish
    if: ${{ !cancelled() && inputs.pages && needs.publish.result == 'success' }}
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
        with:
          artifact_name: pages-${{ github.run_attempt }}
