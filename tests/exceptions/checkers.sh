# AddressSanitizer and valgrind find nothing wrong with a throw, even one from unchecked code.
## variants: native-O0

cat > checked.m <<'END'
#include "errors.h"
void unchecked_throw(void);
__attribute__((noinline)) void guarded_frame(void) {
    char small[8];
    __asm__ volatile("" ::"r"(small) : "memory");
    unchecked_throw();
}
// This lands on the red zones of the frame that the exception abandoned.
void unchecked_fill(void);
int main(void) {
    @try {
        guarded_frame();
    } @catch (Error *error) {
        unchecked_fill();
    }
    puts(notes);
}
END
cat > unchecked.m <<'END'
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <string.h>
void unchecked_throw(void) {
    id error = [objc_getClass("Error") new];
    *(const char **)((void **)error + 1) = "freed";
    @try { @throw error; } @finally { [error release]; }
}
void unchecked_fill(void) {
    char space[2048];
    void *(*volatile fill)(void *, int, size_t) = memset;
    fill(space, 0, sizeof space);
}
END
$CC -c unchecked.m
$CC -fsanitize=address -fsanitize-address-use-after-return=never checked.m unchecked.o -o sanitized
./sanitized #> freed

$CC checked.m unchecked.o -o plain
valgrind -q --error-exitcode=1 ./plain #> freed
