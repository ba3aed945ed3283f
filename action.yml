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

outputs:
  complete:
    description: "`true` if this shard owes no games. Otherwise run the job again to go on."
    value: ${{ steps.play.outputs.complete }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - run: '"$GITHUB_ACTION_PATH/.github/scripts/install.sh"'
      shell: bash
    - uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.dir }}
        key: lgeneral-bench:${{ inputs.name }}:${{ inputs.shard }}:${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: "lgeneral-bench:${{ inputs.name }}:${{ inputs.shard }}:"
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
    - if: always()
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.dir }}
        key: lgeneral-bench:${{ inputs.name }}:${{ inputs.shard }}:${{ github.run_id }}-${{ github.run_attempt }}
