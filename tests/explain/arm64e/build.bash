#!/bin/bash
# Usage: build.bash PATH-OF-LD64
#
# Rebuilds Signed.zip from the fuzz seeds' sources. It is kept because only Apple's linker links arm64e.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
. "$here/../support.bash"
seeds=$here/../../../tools/fuzz/seeds
cc=(objrun cc -w -O1 -arch arm64e --ld-path="$1" -mlinker-version=956 "${@:2}")
cd "$(mktemp -d)"
mkdir Signed.app
"${cc[@]}" -dynamiclib "$seeds/base.mm" -install_name @loader_path/libbase.dylib -o Signed.app/libbase.dylib
"${cc[@]}" "$seeds/client.m" Signed.app/libbase.dylib -o Signed.app/Signed

# Only Apple's clang signs a class's pointers, so their fixups are marked here: a diversity, mixed
# with the address, under key DA.
for file in Signed.app/*; do
    read -r size start < <(llvm-otool-19 -l "$file" | grep -A4 'sectname __objc_data' | awk '/size|offset/ { print $2 }' | xargs)
    for ((high = start + 4; high < start + size; high += 8)); do
        word=$(peek "$file" $high)
        ((word == 0)) || poke "$file" $high $((word | 1 << 31 | 2 << 17 | 1 << 16 | 27361))
    done
done
zip -qr9X - Signed.app >"$here/Signed.zip"
