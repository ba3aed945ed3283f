name: LGeneral-bench
description: Plays a model or a suite, carries an unfinished run over to the next job, and writes the job summary.

inputs:
  model:
    description: The models, separated by spaces or lines. With no suite either, the reference players.
    default: ""
  suite:
    description: A suite file.
    default: ""
  args:
    description: Further flags of `lgeneral-bench run`, such as `--full --budget 20`.
    default: ""
  shard:
    description: The part to play, as I/N.
    default: 1/1
  minutes:
    description: When to stop and save. Keep it under the job's own time limit.
    default: "330"
  dir:
    description: The results folder.
    default: results
  name:
    description: Keeps the saved state of different runs in one repository apart.
    default: default
  keys:
    description: The models' keys, as one NAME=VALUE a line. The step's own `env` works too.
    default: ""
  afresh:
    description: "`true` to play from the start even though earlier games cannot be found."
    default: "false"

outputs:
  complete:
    description: "`true` if this shard owes no games. Otherwise run the job again to go on."
    value: ${{ steps.play.outputs.complete }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
    - run: '"$GITHUB_ACTION_PATH/.github/scripts/install.sh"'
      shell: bash
    - uses: actions/cache/restore@v5
      with:
        path: ${{ inputs.dir }}
        key: lgeneral-bench:${{ inputs.name }}:${{ inputs.shard }}:${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: "lgeneral-bench:${{ inputs.name }}:${{ inputs.shard }}:"
    - id: restore
      run: '"$GITHUB_ACTION_PATH/.github/scripts/restore.sh"'
      shell: bash
      env:
        GH_TOKEN: ${{ github.token }}
        BENCH_NAME: ${{ inputs.name }}
        BENCH_SHARD: ${{ inputs.shard }}
        BENCH_DIR: ${{ inputs.dir }}
        BENCH_AFRESH: ${{ inputs.afresh }}
        BENCH_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
    - id: play
      run: '"$GITHUB_ACTION_PATH/.github/scripts/play.sh"'
      shell: bash
      env:
        BENCH_MODEL: ${{ inputs.model }}
        BENCH_SUITE: ${{ inputs.suite }}
        BENCH_ARGS: ${{ inputs.args }}
        BENCH_SHARD: ${{ inputs.shard }}
        BENCH_MINUTES: ${{ inputs.minutes }}
        BENCH_KEYS: ${{ inputs.keys }}
        BENCH_DIR: ${{ inputs.dir }}
    - if: always() && steps.restore.outcome == 'success'
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.restore.outputs.artifact }}
        path: ${{ inputs.dir }}
        overwrite: true
    - if: always() && steps.restore.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ inputs.dir }}
        key: lgeneral-bench:${{ inputs.name }}:${{ inputs.shard }}:${{ github.run_id }}-${{ github.run_attempt }}
