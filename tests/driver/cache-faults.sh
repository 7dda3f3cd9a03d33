# Races, kills and unusable folders cost time, but never give a wrong launch.
## timeout: 120
export TMPDIR=$PWD/tmp XDG_CACHE_HOME=$PWD/cache XDG_DATA_HOME=$PWD/data
mkdir -m 700 tmp
echo 'int puts(const char *); int main(void) { puts("right"); }' > main.c
run() { objrun run --native main.c; }
programs() { find "$1" -name main -type f | wc -l; }

for _ in 1 2 3 4 5 6; do run & done | uniq -c | xargs   #> 6 right

# Each run starts from what the one killed before it left.
rm -r cache
for delay in 0.002 0.005 0.01 0.02 0.05 0.1 0.15; do
    { timeout -s KILL $delay objrun run --native main.c || true; } &> /dev/null
done
run                                                     #> right

# A limit on the size of files kills it in the very middle of unpacking the runtime.
rm -rf cache data
{ (ulimit -f 512 && run) || kill -l $?; } 2> /dev/null  #> XFSZ
find . -name '.partial-*' | wc -l                       #> 1
run                                                     #> right
find . -name '.partial-*' | wc -l                       #> 0

# A folder that another user can write is neither read nor written.
printf '#!/bin/sh\necho planted\n' | tee cache/objrun/programs/*/main > /dev/null
chmod o+w cache/objrun
run                                                     #> right
programs tmp/objrun-*                                   #> 1

rm -r tmp/objrun-* && touch file
XDG_CACHE_HOME=$PWD/file/cache run                      #> right
rm -r tmp/objrun-*
env -u HOME -u XDG_CACHE_HOME -u XDG_DATA_HOME objrun run --native main.c   #> right

chmod o+w tmp/objrun-*
run || true
#2> objrun: no folder can hold objrun's files; set XDG_CACHE_HOME to a private one
#2>   {{.*}}/cache/objrun: another user can write to {{.*}}/cache/objrun
#2>   {{.*}}: another user can write to {{.*}}/tmp/objrun-{{\d+}}
