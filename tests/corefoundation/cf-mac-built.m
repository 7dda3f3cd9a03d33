// What Apple's compiler and headers put in a program: constant literals, and a 20-byte NSDecimal.
//# variants: macho
#import <Foundation/Foundation.h>
#import <objc/objc-internal.h>
#include <dlfcn.h>

#define CLASS(name) extern char name##Class __asm__("_OBJC_CLASS_$_" #name)
CLASS(NSConstantIntegerNumber);
CLASS(NSConstantDoubleNumber);
CLASS(NSConstantArray);
CLASS(NSConstantDictionary);
extern char __NSArray0__struct, __kCFBooleanTrue;

static const struct { void *isa; const char *type; long value; } seven = {&NSConstantIntegerNumberClass, "i", -7};
static const struct { void *isa; double value; } half = {&NSConstantDoubleNumberClass, 0.5};
static const void *const items[] = {&seven, &half, &__kCFBooleanTrue, &__NSArray0__struct};
static const struct { void *isa; long count; const void *items; } array = {&NSConstantArrayClass, 4, items};
static const void *const keys[] = {@"a", @"b"}, *const values[] = {&array, @"text"};
static const struct { void *isa; long options, count; const void *keys, *values; } table = {&NSConstantDictionaryClass, 1, 2, keys, values};

int main(void) {
    @autoreleasepool {
        NSDictionary *constant = objc_retain((id)&table), *built = @{@"b" : @"text", @"a" : @[ @-7, @0.5, @YES, @[] ]};
        printf("%d %d %d\n", [constant isEqual:built], [built isEqual:constant], [(id)&seven hash] == @(-7).hash); //> 1 1 1
        NSData *json = [NSJSONSerialization dataWithJSONObject:constant options:NSJSONWritingSortedKeys error:NULL];
        printf("%.*s\n", (int)json.length, (char *)json.bytes); //> {"a":{{ ?}}[-7,{{ ?}}0.5,{{ ?}}true,{{ ?}}[]],{{ ?}}"b":{{ ?}}"text"}
        printf("%d\n", [[NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:constant]] isEqual:built]); //> 1
        printf("%s %g\n", [[constant[@"a"] firstObject] stringValue].UTF8String, ((NSRect *)dlsym(RTLD_DEFAULT, "NSZeroRect"))->size.width); //> -7 0
        const char **clause = dlsym(RTLD_DEFAULT, "OBJC_EHTYPE_$_NSException");
        printf("%s %d\n", clause[1], clause[0] == (char *)dlsym(RTLD_DEFAULT, "objc_ehtype_vtable") + 16); //> NSException 1

        struct { NSDecimal number; char guard[32]; } slot = {.guard = "untouched by a longer layout"};
        slot.number = [NSDecimalNumber decimalNumberWithString:@"-655.37"].decimalValue;
        printf("%zu %d %d %d %d %s\n", sizeof slot.number, slot.number._exponent, slot.number._isNegative, slot.number._mantissa[0],
               slot.number._mantissa[1], slot.guard); //> 20 -2 1 1 1 untouched by a longer layout
        NSDecimal three = @3 .decimalValue;
        NSDecimalMultiply(&slot.number, &slot.number, &three, NSRoundPlain);
        NSDecimalNumber *product = [NSDecimalNumber decimalNumberWithDecimal:slot.number];
        puts([product decimalNumberByAdding:NSDecimalNumber.one].description.UTF8String); //> -1965.11
    }
}
