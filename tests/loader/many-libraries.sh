# Among many libraries, some of whose exports are indexed, weak definitions still coalesce in order.
## variants: macho
source "$ROOT/tests/loader/support.bash"

cat > part.c <<'C'
__attribute__((weak)) const char *everywhere(void) { return "part000"; }
__attribute__((weak)) const char *groupAAA(void) { return "part000"; }
const char *ask(int which) { return which ? groupAAA() : everywhere(); }
C
$CC -O0 -dynamiclib part.c -install_name ./part000 -o template
echo '__attribute__((weak)) int other; const char *groupBBB(void) { return "strong"; }' | $CC -dynamiclib -x c - -o strong
groups=(AAA BBB CCC)
for i in $(seq 100 159); do
    sed "s/part000/part$i/g; s/AAA/${groups[i < 140 ? 0 : i < 150 ? 1 : 2]}/g" template > part$i
done
cat > main.c <<'C'
#include <dlfcn.h>
#include <stdio.h>
static void *load(const char *path, int mode) {
    void *library = dlopen(path, mode);
    const char *(*ask)(int) = dlsym(library, "ask");
    printf("%s %s\n", ask(0), ask(1));
    return library;
}
int main(void) {
    load("./part145", 0);
    load("./part150", RTLD_LOCAL);
    dlclose(load("./part151", 0));
    load("./part152", 0);
    load("./part153", RTLD_LOCAL);
    load("./part150", RTLD_GLOBAL);
    load("./part154", 0);
}
C
$CC main.c $(seq -f part%g 100 149) strong -o main
$RUN ./main
#> part100 strong
#> part100 part150
#> part100 part151
#> part100 part152
#> part100 part152
#> part100 part150
#> part100 part150
