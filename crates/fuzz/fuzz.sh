#!/bin/bash
# Usage: crates/fuzz/fuzz.sh SECONDS [TARGET...]
#
# Fuzzes each target in turn with libFuzzer, for that long. What it learns is kept in target/fuzz.
# An input that crashes, takes 5 seconds or needs 1 GiB is saved in crates/fuzz/finds, where it is
# a failing test until the reader is mended.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
cd "$here/../.."
work=$PWD/target/fuzz
host=x86_64-unknown-linux-gnu

cargo build --package objrun
mkdir -p "$work/seeds"
(PATH=$PWD/target/debug:$PATH && cd "$work/seeds" && "$here/seeds/build.sh" && rm -r work)

coverage=$(printf -- '-Cllvm-args=-sanitizer-coverage-%s ' level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module $coverage -Cdebug-assertions" \
    cargo build --profile quick --package objrun-fuzz --features libfuzzer --target $host --target-dir "$work"

seconds=$1
shift
[ $# != 0 ] || set -- $(ls "$work/seeds")
for target; do
    mkdir -p "$work/corpus/$target" "$here/finds/$target"
    FUZZ_TARGET=$target "$work/$host/quick/libfuzzer" "$work/corpus/$target" "$work/seeds/$target" \
        -max_total_time="$seconds" -timeout=5 -rss_limit_mb=1024 \
        -artifact_prefix="$here/finds/$target/" -print_final_stats=1
done
