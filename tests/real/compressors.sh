# bzip2, xz and zstd: C, the last two with threads.
## large: it needs micromamba
## timeout: 300
mac=$("$ROOT/tests/real/fetch" xz-tools liblzma bzip2 zstd libzlib)

seq 200000 > numbers
for command in bzip2 'xz -T2' 'zstd -q -T2'; do
    objrun run "$mac"/bin/$command -k numbers
done
for packed in bzip2:bz2 xz:xz zstd:zst; do
    objrun run "$mac/bin/${packed%:*}" -dc "numbers.${packed#*:}" | cmp - numbers
done
ls numbers.* | xargs #> numbers.bz2 numbers.xz numbers.zst
