# Builds small images, and edits them into what lld cannot make.

# library OUTPUT TEXT FLAG...: a dylib whose constructor prints TEXT.
library() {
    mkdir -p "$(dirname "$1")"
    echo "int puts(const char *); __attribute__((constructor)) static void say(void) { puts(\"$2\"); }" |
        $CC -dynamiclib "${@:3}" -x c - -o "$1"
}

# program OUTPUT FLAG...: an executable that prints "main".
program() {
    echo 'int puts(const char *); int main(void) { puts("main"); }' | $CC "${@:2}" -x c - -o "$1"
}

# peek FILE OFFSET: the 32-bit word there.
peek() { od -An -tu4 -j "$2" -N4 "$1" | tr -d ' '; }

# poke FILE OFFSET WORD...: overwrites 32-bit words.
poke() {
    local word bytes=
    for word in "${@:3}"; do
        bytes+=$(printf '\\x%02x' $((word & 255)) $((word >> 8 & 255)) $((word >> 16 & 255)) $((word >> 24 & 255)))
    done
    printf "$bytes" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# command_at FILE TYPE [N]: the offset of the Nth load command of that type.
command_at() {
    local offset=32 left=${3:-1}
    until (($(peek "$1" $offset) == $2 && --left == 0)); do
        offset=$((offset + $(peek "$1" $((offset + 4)))))
    done
    echo $offset
}

# address_of FILE SYMBOL
address_of() { echo $((0x$(llvm-nm-19 "$1" | awk -v name="$2" '$3 == name { print $1 }'))); }

# spare SIZE: a linker flag that makes an LC_RPATH of that size, to overwrite with another command.
spare() { printf -- "-Wl,-rpath,/%0$(($1 - 14))d" 0; }

# delay FILE NAME: makes its link to the library whose install name ends so a delayed one. That form of
# the command has one more field, which takes the place of the "././" that the name must start with.
delay() {
    local at n name
    for n in 1 2 3 4 5 6 7 8; do
        at=$(command_at "$1" $LC_LOAD_DYLIB $n)
        name=$(dd if="$1" bs=1 skip=$((at + 24)) count=$(($(peek "$1" $((at + 4))) - 24)) status=none | tr -d '\0')
        [[ $name == ././*"$2" ]] && break
    done
    poke "$1" $((at + 8)) 28 0x1a741800 0 0 8
}

# status COMMAND...: runs it, and prints its output and then its exit status.
status() { "$@" 2>&1 && echo "status 0" || echo "status $?"; }

LC_UNIXTHREAD=0x5 LC_LOAD_DYLIB=0xc LC_SEGMENT_64=0x19 LC_ROUTINES_64=0x1a LC_SOURCE_VERSION=0x2a
LC_ENCRYPTION_INFO_64=0x2c LC_RPATH=0x8000001c LC_DYLD_INFO_ONLY=0x80000022 LC_LOAD_UPWARD_DYLIB=0x80000023
LC_MAIN=0x80000028 LC_DYLD_EXPORTS_TRIE=0x80000033 LC_DYLD_CHAINED_FIXUPS=0x80000034
