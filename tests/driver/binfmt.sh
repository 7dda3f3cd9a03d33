# With the documented lines, the kernel starts Mach-O programs by itself. They are registered in a
# user namespace, so nothing outside the test sees them.
## needs: unshare --map-root-user --mount mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
cat > main.c <<'END'
#include <stdio.h>
int main(int count, char **words) {
    while (*words) printf("[%s]", *words++);
    puts("");
    return 7;
}
END
objrun cc main.c -o thin
objrun cc --arch arm64 main.c -o arm
llvm-lipo-19 -create arm thin -output universal
cp thin script.m
printf '\xca\xfe\xba\xbe\0\0\0\x2d' > Main.class
chmod +x universal Main.class
ln -s "$(which objrun)" objrun-run
grep '^:mach-o' "$ROOT/docs/command-line.md" | sed "s|/usr/bin|$PWD|" > objrun.conf

unshare --map-root-user --mount bash -eu <<'END'
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
while read -r line; do echo "$line" > /proc/sys/fs/binfmt_misc/register; done < objrun.conf
./thin 'a b' --help -- --native || echo $?
#> [./thin][a b][--help][--][--native]
#> 7
./universal --trace x || echo $?
#> [./universal][--trace][x]
#> 7
./script.m || echo $?
#> [./script.m]
#> 7
./arm || ./Main.class || true
#2> {{.*}}./arm: cannot execute binary file: Exec format error
#2> {{.*}}./Main.class: cannot execute binary file: Exec format error
END
