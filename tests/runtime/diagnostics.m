// Mistakes that stop the program, each with Apple's message.
//# variants: opcodes native-O2
//# run: $RUN ./main instance
//2> objc[{{\d+}}]: -[Thing absent]: unrecognized selector sent to instance {{0x[0-9a-f]+}} (no message forward handler is installed)
//# signal: SIGABRT
//# run: $RUN ./main class
//2> objc[{{\d+}}]: +[Thing absent]: unrecognized selector sent to instance {{0x[0-9a-f]+}} (no message forward handler is installed)
//# signal: SIGABRT
//# run: $RUN ./main struct
//2> objc[{{\d+}}]: -[Thing absentStruct]: unrecognized selector sent to instance {{0x[0-9a-f]+}} (no message forward handler is installed)
//# signal: SIGABRT
//# run: $RUN ./main refused
//2> objc[{{\d+}}]: -[Thing init]: unrecognized selector sent to instance {{0x[0-9a-f]+}}
//# signal: SIGABRT
//# run: $RUN ./main required
//2> objc[{{\d+}}]: link error: class 'Absent' not found.
//# signal: SIGABRT
//# run: $RUN ./main weak
//2> objc[{{\d+}}]: Cannot form weak reference to instance ({{0x[0-9a-f]+}}) of class Thing. It is possible that this object was over-released, or is in the process of deallocation.
//# signal: SIGABRT
//# run: $RUN ./main pop-twice
//2> objc[{{\d+}}]: Invalid or prematurely-freed autorelease pool {{0x[0-9a-f]+}}.{{.*}}
//# signal: SIGABRT
//# run: $RUN ./main pop-elsewhere
//2> objc[{{\d+}}]: Invalid or prematurely-freed autorelease pool {{0x[0-9a-f]+}}.{{.*}}
//# signal: SIGABRT
//# run: OBJC_DEBUG_DONT_CRASH=YES $RUN ./main required
//2> objc[{{\d+}}]: link error: class 'Absent' not found.
//2> objc[{{\d+}}]: HALTED
//# exit: 1
//# run: OBJC_DEBUG_ZOMBIES=YES $RUN ./main message-freed
//2> objc[{{\d+}}]: {{.*}}-[Thing touch]: message sent to deallocated instance {{0x[0-9a-f]+}}
//# signal: SIGABRT
//# run: OBJC_DEBUG_ZOMBIES=YES $RUN ./main release-freed
//2> objc[{{\d+}}]: {{.*}}-[Thing release]: message sent to deallocated instance {{0x[0-9a-f]+}}
//# signal: SIGABRT
//# run: OBJC_DEBUG_ZOMBIES=YES OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main release-freed
//2> objc[{{\d+}}]: {{.*}}-[Thing release]: message sent to deallocated instance {{0x[0-9a-f]+}}
//# signal: SIGABRT
#include "check.h"

typedef struct { long a, b, c; } Triple;

@interface NSObject (Absent)
- (void)absent;
- (Triple)absentStruct;
@end

static bool weak_in_dealloc;

@interface Thing : NSObject
@end
@implementation Thing
- (void)touch {}
- (void)dealloc {
    id weak;
    if (weak_in_dealloc)
        objc_initWeak(&weak, self);
    [super dealloc];
}
@end

static void *pop(void *token) {
    objc_autoreleasePoolPop(token);
    return NULL;
}

#define MISTAKE(name) if (!strcmp(argv[1], name))

int main(int argc, char **argv) {
    Thing *thing = [Thing new];
    objc_autoreleasePoolPush();
    [[NSObject new] autorelease];
    void *pool = objc_autoreleasePoolPush();

    MISTAKE("instance") [thing absent];
    MISTAKE("class") [Thing absent];
    MISTAKE("struct") [thing absentStruct];
    MISTAKE("refused") [thing doesNotRecognizeSelector:@selector(init)];
    MISTAKE("required") objc_getRequiredClass("Absent");
    MISTAKE("weak") weak_in_dealloc = true;
    MISTAKE("pop-twice") pop(pool), pop(pool);
    MISTAKE("pop-elsewhere") on_another_thread(pop, pool);

    [thing touch];
    [thing release];
    // Without zombies, this would take the freed object's place.
    [Thing new];
    MISTAKE("message-freed") [thing touch];
    MISTAKE("release-freed") objc_release(thing);
}
