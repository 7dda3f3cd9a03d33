# What these tests share. Meant to be sourced.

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

# poke FILE OFFSET VALUE: overwrites a 32-bit word.
poke() {
    printf "$(printf '\\x%02x' $(($3 & 255)) $(($3 >> 8 & 255)) $(($3 >> 16 & 255)) $(($3 >> 24 & 255)))" |
        dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# peek FILE OFFSET
peek() {
    od -An -tu4 -j "$2" -N4 "$1" | tr -d ' '
}

# load_command FILE TYPE: the offset of the first of that type.
load_command() {
    local offset=32
    while (($(peek "$1" $offset) != $2)); do
        offset=$((offset + $(peek "$1" $((offset + 4)))))
    done
    echo $offset
}

# set_platform FILE NUMBER: 2 is iOS, and 7 its simulator.
set_platform() {
    poke "$1" $(($(load_command "$1" 0x32) + 8)) "$2"
}
