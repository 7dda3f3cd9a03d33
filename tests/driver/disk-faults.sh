# A disk that is full, fills up or is read-only costs time, but never gives a wrong launch.
## needs: unshare --map-root-user --mount mount -t tmpfs none /tmp
## timeout: 120
echo 'int puts(const char *); int main(void) { puts("right"); }' > main.c
objrun cc main.c -o mach-o
mkdir disk
export XDG_CACHE_HOME=$PWD/disk XDG_DATA_HOME=$PWD/disk

# on OPTIONS COMMAND: runs it with a new disk of that kind for objrun's folders.
on() {
    TMPDIR=$(mktemp -d -p "$PWD") unshare --map-root-user --mount \
        bash -ec "mount -t tmpfs -o mode=700,$1 none disk; $2" | xargs
}
both='objrun run mach-o; objrun run --native main.c'

on ro "$both"                                                        #> right right
on size=4k "head -c 4096 /dev/zero > disk/filler; $both"             #> right right
on nr_inodes=4 "$both"                                               #> right right
# There is room for a part of the runtime, and that part does not stay.
on size=1m "$both; find disk -name '.partial*'"                      #> right right
# What was made before the disk became read-only is still used.
on size=1g "$both; mount -o remount,ro disk; $both; ls \$TMPDIR"     #> right right right right
