# Every glibc function that libSystem finds on first use is one that the host has.
grep -rhoP '\b(host|look_up|user)!\(\K\w+(?=\()|(?<== host )\w+(?=;)|forwarded! \{ \w+: \K[\w, ]+(?= \})' \
    "$ROOT/crates/darwin/libsystem/src" | tr -s ', ' '\n' | sort -u > called
nm -D --defined-only -j "$(cc -print-file-name=libc.so.6)" | sed 's/@.*//' | sort -u > present
comm -23 called present
wc -l < called #> {{[0-9]{2,3}}}
