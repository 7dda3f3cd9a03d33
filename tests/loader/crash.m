// A crash prints a backtrace with function and method names, and still dies by its signal.
//# variants: macho
//# no-valgrind: it crashes on purpose
//# env: OBJRUN_BACKTRACE=1
//# flags: -O0 -fno-builtin
//# run: $RUN ./main
//2> objrun: main crashed with SIGSEGV at address 0x8
//2> 0 {{ *}}main {{ *0x[0-9a-f]+}} -[Crasher(Risky) read:] + {{\d+}}
//2> 1 {{ *}}main {{ *0x[0-9a-f]+}} provoke + {{\d+}}
//2> 2 {{ *}}main {{ *0x[0-9a-f]+}} main + {{\d+}}
//# signal: SIGSEGV
//# run: llvm-strip-19 main -o stripped && exec $RUN ./stripped
//2> objrun: stripped crashed with SIGSEGV at address 0x8
//2> 0 {{ *}}stripped {{ *0x[0-9a-f]+}} -[Crasher(Risky) read:] + {{\d+}}
//2> 1 {{ *}}stripped {{ *0x[0-9a-f]+ 0x[0-9a-f]+}} + {{\d+}}
//2> ...
//# signal: SIGSEGV
//# run: $RUN ./main abort
//2> objrun: main crashed with SIGABRT
//2> ...
//2> {{\d+ +}}main {{ *0x[0-9a-f]+}} provoke + {{\d+}}
//2> ...
//# signal: SIGABRT
//# run: $RUN ./main overflow
//2> objrun: main crashed with SIGSEGV at address {{.*}}
//2> ...
//2> 9 {{ *}}main {{ *0x[0-9a-f]+}} provoke + {{\d+}}
//2> ...
//# signal: SIGSEGV
//# run: $RUN ./main handled
//# exit: 11
//# run: OBJRUN_BACKTRACE=0 $RUN ./main
//# signal: SIGSEGV
#include <objc/NSObject.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

@interface Crasher : NSObject
@end
@implementation Crasher
@end

@implementation Crasher (Risky)
- (long)read:(long *)words { return words[1]; }
@end

static long provoke(char how) {
    if (how == 'a')
        abort();
    if (how == 'h' && signal(SIGSEGV, _exit) != SIG_DFL)
        return 0;
    return how == 'o' ? provoke(how) + 1 : [[Crasher new] read:NULL];
}

int main(int argc, char **argv) { return provoke(argc > 1 ? *argv[1] : 0); }
