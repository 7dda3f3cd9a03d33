// A direct method is called like a function, from its own file and from others.
//# build: $CC -c counter.m
//# build: $CC main.m counter.o -o main
#include "check.h"
#include "counter.h"

int main(void) {
    CHECK([Counter start] == 10);
    Counter *counter = [Counter new], *volatile nothing = nil;
    counter.count = 5;
    CHECK([counter next] == 6 && [counter twice] == 15 && [nothing next] == 0);
    CHECK(![counter respondsToSelector:sel_registerName("next")]);
    [counter release];
}
