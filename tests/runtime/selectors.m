// One selector for each name, wherever the name came from.
#include "check.h"

@interface Thing : NSObject
@end
@implementation Thing
- (void)onlyInAMethodList {}
@end

enum { MANY = 70000 };
static SEL many[MANY];

int main(void) {
    char name[32] = "add:to:";
    CHECK(sel_registerName(name) == @selector(add:to:) && sel_getUid(name) == @selector(add:to:));
    CHECK(sel_isEqual(@selector(init), sel_registerName("init")) && !sel_isEqual(@selector(a), @selector(a:)));
    CHECK(class_respondsToSelector([Thing class], sel_registerName("onlyInAMethodList")));

    // The runtime keeps its own copy of a name.
    strcpy(name, "fresh");
    SEL fresh = sel_registerName(name);
    CHECK(sel_isMapped(fresh) && sel_isMapped(@selector(add:to:)) && !sel_isMapped((SEL)(void *)name));
    strcpy(name, "other");
    CHECK_TEXT(sel_getName(fresh), "fresh");
    CHECK(sel_registerName(name) != fresh);

    // Old code prints a selector as a string.
    CHECK_TEXT((void *)fresh, "fresh");
    CHECK_TEXT(sel_getName(NULL), "<null selector>");
    CHECK(sel_registerName(NULL) == NULL && !sel_isMapped(NULL));
    CHECK_TEXT(sel_getName(sel_registerName("")), "");
    CHECK_TEXT(sel_getName(sel_registerName("größe:")), "größe:");

    static char long_name[100000];
    memset(long_name, 'x', sizeof long_name - 1);
    CHECK_TEXT(sel_getName(sel_registerName(long_name)), long_name);

    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < MANY; i++) {
            snprintf(name, sizeof name, "selector%d", i);
            if (pass == 0)
                many[i] = sel_registerName(name);
            CHECK(many[i] == sel_registerName(name));
            CHECK_TEXT(sel_getName(many[i]), name);
        }
}
