#!/bin/sh
# usage: run.sh BUILD_DIR [SUITE[/PATTERN]]
# Runs the suites that `make test` has built, and adds up their results.
set -eu
. common/make/files.sh
build=$1 only=${2:-}
export TEST_BUILD_DIR="$build" TEST_ONLY="$only"

case $only in
*/*) filter=${only#*/} ;;
*) filter='*' ;;
esac

passed=0 failed=0
for folder in tests/self/*/; do
    suite=$(basename "$folder")
    set -- "$folder"*_test.c
    [ -f "$1" ] || continue
    [ -z "$only" ] || [ "${only%%/*}" = "$suite" ] || continue
    results=$build/self/$suite.tap
    : >"$results"
    started=$(date +%s) status=0
    # One job more than cores, since some tests mostly wait.
    "$build/self/$suite.suite" --tap="$results" --filter "$filter" --jobs "$(($(nproc) + 1))" || status=$?
    good=$(grep '^ok' "$results" | grep -vc '# SKIP' || :)
    bad=$(grep -c '^not ok' "$results" || :)
    # A suite that dies before it can report has failed too.
    [ "$status" -eq 0 ] || [ "$bad" -gt 0 ] || bad=1
    sed -n 's/^ok - \(.*\) # SKIP \(..*\)/skipped \1: \2/p' "$results" | grep -v 'test was skipped$' || :
    echo "$suite: $good passed, $bad failed, in $(($(date +%s) - started)) s"
    passed=$((passed + good)) failed=$((failed + bad))
done

[ $((passed + failed)) -gt 0 ] || die "ONLY=$only selects no test; it takes SUITE or SUITE/GROUP/PATTERN"
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
