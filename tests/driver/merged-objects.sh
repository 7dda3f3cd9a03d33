# -r joins objects into one that links as they would have.
## variants: macho
cat > shared.h <<'END'
#import <objc/NSObject.h>
#include <stdexcept>
#include <stdio.h>
@protocol Named
- (const char *)name;
@end
@interface Base : NSObject <Named> @end
inline int &counter() { static int count; return count; }
template <class T> __attribute__((noinline)) T guarded(T (*call)(T)) { try { return call(1); } catch (std::exception &) { return -1; } }
extern thread_local int local;
extern "C" int tentative, hidden(void), from_archive(void);
int first(int), second(int);
END
cat > first.mm <<'END'
#import "shared.h"
@implementation Base
- (const char *)name { return "base"; }
@end
thread_local int local = 5;
static struct Early { Early() { counter()++; } } early;
__attribute__((visibility("hidden"))) int hidden(void) { return 3; }
int first(int n) {
    // Compact unwinding cannot describe this frame.
    __asm__(".cfi_escape 0");
    switch (n) { case 0: return puts("zero"); case 1: throw std::runtime_error("one"); case 2: return local; case 3: return counter(); case 4: return tentative; }
    return guarded(first);
}
END
cat > second.mm <<'END'
#import "shared.h"
@interface Base (More) <Named> @end
@implementation Base (More)
- (const char *)description2 { return self.name; }
@end
static struct Later { Later() { counter() *= 10; } } later;
static char zeros[1 << 16];
int second(int n) {
    __asm__(".cfi_escape 0");
    try { first(n); } catch (std::exception &error) {
        printf("%s %s %g %d\n", error.what(), [[Base new] description2], n * 2.5, guarded(first));
    }
    return ++zeros[n] + hidden() + from_archive();
}
END
echo 'int tentative; int from_archive(void) { return ++tentative; }' > used.c
echo 'int absent(void); int unused(void) { return absent(); }' > unused.c
echo '#import "shared.h"
int main() { int sum = second(1); printf("%d %d %d %d %d\n", sum, first(2), counter(), first(4), guarded(first)); }' > main.mm
$CC -w -fcommon -c first.mm main.mm used.c unused.c
$AR rcs libparts.a used.o unused.o

$CC -w -r first.o second.mm -L. -lparts -o some.o
$CC -r main.o some.o -o all.o
$CC all.o -lc++ -dead_strip -o main && $RUN ./main
#> one base 2.5 -1
#> 5 5 10 1 -1

# Private symbols go out of reach, and so do those that a list leaves out.
echo 'int hidden(void); int main(void) { return hidden(); }' > pries.c
links() { $CC -r first.o used.o "$@" -o part.o; $CC pries.c part.o -lc++ 2> /dev/null && echo links || echo fails; }
links                       #> fails
links -keep_private_externs #> links
$CC -r used.o -Wl,-exported_symbol,'_tent*' -o listed.o
$CC main.o first.o second.mm listed.o -w -lc++ 2>&1 | grep -c 'undefined symbol: from_archive' || true #> 1

$CC -r used.o used.c || true #2> objrun: {{.*}}.o: duplicate symbol: _from_archive
$CC -r -flto used.c || true  #2> objrun: {{.*}}: -r takes only x86-64 Mach-O objects, built without -flto
