// clang gives `a:b:` and `a_b:` one message reference, so they must not be sent through one.
//# variants: chained native-O2
#include <objc/NSObject.h>
#include <stdio.h>

@interface Twins : NSObject
@end

@implementation Twins
+ (const char *)a:(int)a b:(int)b { return "a:b:"; }
+ (const char *)a_b:(int)a { return "a_b:"; }
+ (const char *)end:(int)a { return "end:"; }
+ (const char *)end_ { return "end_"; }
@end

int main(void) {
    printf("%s %s\n", [Twins a:1 b:2], [Twins a_b:1]); //> a:b: a_b:
    printf("%s %s\n", [Twins end:1], [Twins end_]);    //> end: end_
}
