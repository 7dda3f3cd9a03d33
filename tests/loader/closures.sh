# A closure is used only while nothing that shaped it has changed, and no fault in the cache shows.
## no-valgrind: it takes away the temporary folder and the file writes that valgrind needs
source "$ROOT/tests/loader/support.bash"

# Both versions have the same size, and `name` at different addresses.
versioned() { echo "char $2, $3;" | $CC -dynamiclib -x c - -install_name @rpath/libx.dylib -o "$1"; }
mkdir first second
versioned second/libx.dylib "name = 'a'" "other = 'x'"
versioned new.dylib "other = 'x'" "name = 'b'"
echo 'extern char name; int putchar(int); int main(void) { putchar(name); putchar(10); }' |
    $CC -x c - -x none second/libx.dylib -Wl,-rpath,@loader_path/first,-rpath,@loader_path/second -o main

export XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/temporary
launch() { env "$@" DYLD_PRINT_STATISTICS=1 $RUN ./main 2>&1 | sed -n 's/ *launch closure: //p; /^.$/p' | paste -sd' '; }
closures=cache/objrun/closures

sleep 1.1
launch #> built and stored a
launch #> used a
launch DYLD_USE_CLOSURES=0 #> off a
stat -c %a $closures $closures/* | paste -sd' ' #> 700 600

# Damage of any kind.
closure=$(echo $closures/*)
RANDOM=1
for _ in {1..20}; do
    offset=$((RANDOM % ($(stat -c %s "$closure") - 4)))
    poke "$closure" $offset $(($(peek "$closure" $offset) ^ 1 << RANDOM % 32))
    launch
done | uniq -c #> {{ *}}20 built and stored a
truncate -s 40 "$closure"
launch #> built and stored a
chmod 666 "$closure"
launch #> built and stored a
rm "$closure" && mkfifo "$closure"
launch #> built and stored a

# Many launches at once on an empty cache.
rm -r cache
for _ in {1..12}; do $RUN ./main & done | sort | uniq -c #> {{ *}}12 a
ls $closures | wc -l #> 1

# A cache that is full, that is no folder, or that others can write.
rm "$closure"
(ulimit -f 0 && launch) | cat #> none, since the cache cannot be written a
launch XDG_CACHE_HOME="$PWD/main" TMPDIR="$PWD/main" #> none, since the cache cannot be written a
launch #> built and stored a
chmod 777 $closures
launch TMPDIR="$PWD/main" #> none, since the cache cannot be written a
chmod 700 $closures

# The cache is bounded, and what a killed writer left goes with the oldest.
rm "$closure" && touch -d yesterday $closures/{1..300}.partial
launch #> built and stored a
ls $closures | wc -l #> 256

# A file that was absent appears.
ln -s ../new.dylib first/libx.dylib
launch #> built and stored b
rm first/libx.dylib
launch #> used a

# A file is rewritten in place, with its size and modification time as before.
touch -r second/libx.dylib new.dylib
cat new.dylib > second/libx.dylib
touch -r new.dylib second/libx.dylib
launch #> none, since a file changed a moment ago b
sleep 1.1
launch #> built and stored b
