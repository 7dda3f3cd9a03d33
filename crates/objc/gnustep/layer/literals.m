// clang compiles `@[]` and `@{}` into loads of these.
#import "support.h"

id __NSArray0__, __NSDictionary0__;

AT_LOAD(makeEmptyLiterals) {
    __NSArray0__ = [NSArray new];
    __NSDictionary0__ = [NSDictionary new];
}
