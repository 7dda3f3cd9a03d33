# Rare load commands, poked into what lld makes: upward links, -init, resolvers and LC_UNIXTHREAD.
## variants: macho
## no-ld64: it edits lld's output
source "$ROOT/tests/loader/support.bash"

# Two libraries link each other. The upward link waits until the walk has ended.
library libtop.dylib top
library libbottom.dylib bottom libtop.dylib
library libtop.dylib top libbottom.dylib
poke libbottom.dylib "$(command_at libbottom.dylib $LC_LOAD_DYLIB)" $LC_LOAD_UPWARD_DYLIB
library libclient.dylib client libbottom.dylib
program main libclient.dylib
$RUN ./main | paste -sd' ' #> bottom client top main
# Once nothing else holds them, such a pair is unloaded.
echo '#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <stdio.h>
int main(void) {
    int before = _dyld_image_count();
    void *client = dlopen("libclient.dylib", 0), *top = dlopen("libtop.dylib", 0);
    dlclose(client), printf("%d\n", _dyld_image_count() - before);
    dlclose(top), printf("%d\n", _dyld_image_count() - before);
}' | $CC -x c - -o opener
$RUN ./opener | paste -sd' ' #> bottom client top 2 0

cat > rare.c <<'C'
int puts(const char *);
void routine(void) { puts("-init"); }
static void chosen(void) { puts("chosen"); }
void *resolver(void) { return puts("resolver"), chosen; }
void pick(void) { puts("stub"); }
static void end(void) { puts("terminator"); }
__attribute__((used, section("__DATA,__mod_term_func,mod_term_funcs"))) static void *terminators[] = {end};
C
library librare.dylib constructor rare.c "$(spare 72)"
echo 'void pick(void); int main(void) { pick(); pick(); }' | $CC -x c - -x none librare.dylib -o main
echo 'int puts(const char *); void pick(void); static void mine(void) { puts("replaced"); }
__attribute__((used, section("__DATA,__interpose"))) static void *pair[] = {mine, pick};' > replace.c
$CC -dynamiclib replace.c librare.dylib -o libreplace.dylib
poke librare.dylib "$(command_at librare.dylib $LC_RPATH)" $LC_ROUTINES_64 72 "$(address_of librare.dylib _routine)" 0
# A trie of one export: the edge "_pick" to offset 9, then flag 0x10 with two 2-byte addresses.
if [ "$VARIANT" = chained ]; then field=$(($(command_at librare.dylib $LC_DYLD_EXPORTS_TRIE) + 8)); else field=$(($(command_at librare.dylib $LC_DYLD_INFO_ONLY) + 40)); fi
uleb() { echo $(($1 & 127 | 128 | $1 >> 7 << 8)); }
stub=$(uleb "$(address_of librare.dylib _pick)") resolver=$(uleb "$(address_of librare.dylib _resolver)")
poke librare.dylib "$(peek librare.dylib $field)" 0x705f0100 0x006b6369 $((0x100509 | stub << 24)) $((stub >> 8 | resolver << 8))
$RUN ./main | paste -sd' '
#[chained]> -init constructor stub stub terminator
#[opcodes]> -init constructor resolver chosen chosen terminator
DYLD_INSERT_LIBRARIES=libreplace.dylib $RUN ./main | paste -sd' ' #> -init constructor replaced replaced terminator

cat > old.c <<'C'
#include <stdio.h>
#include <stdlib.h>
int NXArgc;
int main(void) { abort(); }
void begin(long *stack) {
    printf("%ld %d %s\n", stack[0], NXArgc, (char *)stack[2]);
    exit(0);
}
__asm__(".globl _start; _start: mov %rsp, %rdi; call _begin");
C
$CC old.c "$(spare 184)" -o old
thread=$(command_at old $LC_RPATH) start=$(address_of old _start)
poke old "$thread" $LC_UNIXTHREAD 184 4 42
poke old $((thread + 16 + 16 * 8)) $((start & 0xffffffff)) $((start >> 32))
poke old "$(command_at old $LC_MAIN)" $LC_SOURCE_VERSION
$RUN ./old word #> 2 2 word
