#!/bin/bash
# Usage: tools/fuzz/fuzz.sh SECONDS [TARGET...]
#
# Fuzzes each target in turn with libFuzzer, for that long. What it learns is kept in target/fuzz.
# An input that crashes, takes 5 seconds or needs 1 GiB ends the run. It is saved in
# tools/fuzz/finds, and `cargo test --test damaged` replays it from then on.
set -euo pipefail
seconds=${1:?usage: fuzz.sh SECONDS [TARGET...]}
shift
here=$(dirname "$(realpath "$0")")
cd "$here/../.."
work=$PWD/target/fuzz
host=x86_64-unknown-linux-gnu

cargo build --locked --package objrun
rm -rf "$work/seeds"
mkdir -p "$work/seeds"
(PATH=${CARGO_TARGET_DIR:-$PWD/target}/debug:$PATH && cd "$work/seeds" && "$here/seeds/build.sh" && rm -r work)

coverage=$(printf -- '-Cllvm-args=-sanitizer-coverage-%s ' level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module $coverage -Cdebug-assertions" \
    cargo build --locked --profile quick --package objrun-fuzz --features libfuzzer --target $host --target-dir "$work"

[ $# != 0 ] || set -- $(ls "$work/seeds")
for target; do
    mkdir -p "$work/corpus/$target" "$here/finds/$target"
    time FUZZ_TARGET=$target "$work/$host/quick/libfuzzer" "$work/corpus/$target" "$work/seeds/$target" \
        -max_total_time="$seconds" -timeout=5 -rss_limit_mb=1024 \
        -artifact_prefix="$here/finds/$target/" -print_final_stats=1
done
