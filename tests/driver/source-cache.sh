# `objrun run` builds sources once, and again whenever anything that they read has changed.
export XDG_CACHE_HOME=$PWD/cache
mkdir 'my sources' far
cd 'my sources'
cat > main.m <<'END'
#include <stdio.h>
#include "word.h"
#warning built
const char *other(void);
int main(int argc, char **argv) {
    printf("%s %s arc=%d", WORD, other(), __has_feature(objc_arc));
    while (*++argv) printf(" [%s]", *argv);
    puts("");
    return STATUS;
}
END
echo 'const char *other(void) { return "one"; }' > other.c
echo '#define WORD "far"' > ../far/word.h
run() {
    objrun run main.m other.c -I../far -DSTATUS=0 "$@" 2> ../log
    grep -q 'warning: built' ../log && echo built || echo cached
}
show() { run "$@" | xargs -d '\n'; }

show                                              #> far one arc=1 built
show -- 'a b' -- --native x.m                     #> far one arc=1 [a b] [--] [--native] [x.m] cached
touch output.txt && show                          #> far one arc=1 cached
# The same size and modification time, but other contents.
cp -p ../far/word.h ../stamp && echo '#define WORD "FAR"' > ../far/word.h
touch -r ../stamp ../far/word.h && show           #> FAR one arc=1 built
echo '#define WORD "near"' > word.h && show       #> near one arc=1 built
sed -i s/one/two/ other.c && show                 #> near two arc=1 built
show -fno-objc-arc                                #> near two arc=0 built
show --native                                     #> near two arc=1 built
truncate -s 100 ../cache/objrun/programs/*/main
show                                              #> near two arc=1 built
truncate -s 10 ../cache/objrun/manifests/*/manifest
show                                              #> near two arc=1 built

objrun run main.m other.c -w -DSTATUS=7 > /dev/null || echo "status $?"   #> status 7
objrun run main.m other.c 2> /dev/null || echo "status $?"                #> status 1
objrun run main.m input.txt || true
#2> objrun: input.txt: no such file (the program's arguments go after `--`)
