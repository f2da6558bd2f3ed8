#!/usr/bin/env bash
# Takes the fuzzer, the seconds for each target, and the targets, by default all.
# What it finds, and the inputs that it has grown, are kept beside the fuzzer.
set -euo pipefail
fuzzer=$1 seconds=$2 here=$(dirname "$0")
shift 2
work=$(dirname "$fuzzer")/work
mkdir -p "$work"
targets=("$@")
(($# > 0)) || mapfile -t targets < <(sed -n 's/^    { "\([a-z.]*\)",.*/\1/p' "$here/targets.c")
grep -rohE '"[A-Za-z_]{2,24}"' --include='*.c' "$here/../../engine" | LC_ALL=C sort -u >"$work/words.$$"
mv "$work/words.$$" "$work/words" # Another run may be reading it.

status=0
for target in "${targets[@]}"; do
  corpus=$work/$target
  mkdir -p "$corpus"
  cp "$here/game/$target" "$corpus"
  if FUZZ_TARGET=$target "$fuzzer" "$corpus" -max_total_time="$seconds" -max_len=8192 -timeout=30 \
    -dict="$work/words" -artifact_prefix="$work/$target-" >"$work/$target.log" 2>&1; then
    echo "ok   $target: $(grep -a '^Done' "$work/$target.log")"
  else
    echo "FAIL $target: $work/$target.log ends"
    tail -n 40 "$work/$target.log"
    status=1
  fi
done
exit "$status"
