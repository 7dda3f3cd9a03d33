// An object that the program makes inside another has a count of its own, and touches nothing around it.
//# run: $RUN ./main
//> intact
//# run: OBJC_DISABLE_NONPOINTER_ISA=YES $RUN ./main
//> intact
#include "check.h"

enum { WORDS = 12 };

@interface Outer : NSObject {
@public
    void *words[WORDS];
}
@end
@implementation Outer
@end

int main(void) {
    for (int at = 0; at < WORDS; at++)
        for (int how = 0; how < 3; how++) {
            Outer *outer = [Outer new];
            id inner = (id)&outer->words[at], weak;
            void *expected[WORDS];
            // Each neighbour points at the inner object, as a real ivar might.
            for (int i = 0; i < WORDS; i++)
                outer->words[i] = i == at ? NULL : inner;
            if (how == 0)
                outer->words[at] = [NSObject class];
            else if (how == 1)
                object_setClass(inner, [NSObject class]);
            else
                objc_constructInstance([NSObject class], inner);
            memcpy(expected, outer->words, sizeof expected);

            CHECK([objc_retain([inner retain]) retainCount] == 3 && [outer retainCount] == 1);
            objc_initWeak(&weak, inner);
            CHECK(!memcmp(expected, outer->words, sizeof expected));
            [inner release];
            objc_release(inner);
            objc_destructInstance(inner);
            CHECK(!weak && !memcmp(expected, outer->words, sizeof expected));
            [outer release];
        }
    puts("intact");
}
