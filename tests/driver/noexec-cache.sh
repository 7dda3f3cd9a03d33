# Programs cannot run from a noexec mount, so the cache goes elsewhere.
## needs: unshare --mount true
echo 'int puts(const char *); int main(void) { puts("ran"); }' > main.c
mkdir -m 700 cache tmp
export XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/tmp
unshare --mount bash -e <<'END'
mount -t tmpfs -o noexec,mode=700 tmpfs cache
objrun run main.c && objrun run --native main.c
objrun doctor | grep ' cache '
mount -t tmpfs -o noexec,mode=700 tmpfs tmp
objrun doctor | grep ' cache '
END
#> ran
#> ran
#> ok       cache           {{.*}}/tmp/objrun-{{\d+}}
#> missing  cache           {{.*}} is on a noexec mount; set XDG_CACHE_HOME to a folder that is not
