# What these tests share. Meant to be sourced.

# For its ways to edit an image. `library` and `program` are defined anew below.
source "$(dirname "${BASH_SOURCE[0]}")/../loader/support.bash"

LC_BUILD_VERSION=0x32 LC_REEXPORT_DYLIB=0x8000001f

# refused ARG...: prints why explain exits 2, which it must do within 512 MiB and 10 CPU-seconds.
refused() {
    local status=0
    (ulimit -d 524288 -t 10 && exec objrun explain "$@") 2>refusal || status=$?
    [ $status = 2 ] || echo "exit $status"
    sed 's/^objrun: //' refusal
}

# findings ARG...
findings() {
    objrun explain "$@" --json | jq -r '.findings[] | [.kind, .subject, .winner // empty, .images[]] | join(" | ")'
}

# steps ARG...
steps() {
    objrun explain "$@" --json | jq -r '.steps[] | "\(.image) \(.name)"'
}

# library NAME CC_ARG...
library() {
    $CC -w -include objc/NSObject.h -dynamiclib -install_name "@rpath/$1" "${@:2}" -o "$1"
}

# program CC_ARG...: links ./main, with its folder as a run path.
program() {
    echo 'int main(void) {}' >empty.c
    $CC -w empty.c "$@" -Wl,-rpath,@executable_path -o main
}

# set_platform FILE NUMBER: 2 is iOS, and 7 its simulator.
set_platform() {
    poke "$1" $(($(command_at "$1" $LC_BUILD_VERSION) + 8)) "$2"
}
