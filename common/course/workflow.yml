# Shows where each push stands, with the graders of this copy. The instructor's own run decides the grade.
name: Grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: grade-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # Saved by a step of its own, since an unfinished lab fails the job.
      - id: tools
        uses: actions/cache/restore@v4
        with:
          path: .deps
          key: tools-${{ hashFiles('common/setup/**', 'labs/*/tasks.txt') }}

      - name: Grade the labs
        shell: bash
        run: make check BACKEND=sim 2>&1 | tee "$RUNNER_TEMP/feedback.txt"

      - name: Show the feedback
        if: ${{ !cancelled() }}
        run: sed 's/^/    /' "$RUNNER_TEMP/feedback.txt" >>"$GITHUB_STEP_SUMMARY"

      - if: ${{ !cancelled() && steps.tools.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v4
        with:
          path: .deps
          key: ${{ steps.tools.outputs.cache-primary-key }}

      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: build/report
