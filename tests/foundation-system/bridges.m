// What bridges to other languages rely on, and CoreFoundation's enumerator of URLs.
//# variants: chained
//# flags: -fobjc-arc
#include "files.h"
#include <objc/message.h>
#include <objc/runtime.h>

#define THROWN(...) ({ NSString *name = nil; @try { __VA_ARGS__; } @catch (NSException *exception) { name = exception.name; } name; })

static void classes(void) {
    NSData *data = CFBridgingRelease(CFDataCreate(NULL, (const UInt8 *)"ab", 2));
    SAME(NSStringFromClass(data.class), @"__NSCFData");
    HOLDS(data.classForCoder == NSData.class && !CFDataGetMutableBytePtr((__bridge CFMutableDataRef)data));
    SAME(THROWN([(NSMutableData *)data appendData:data]), NSInternalInconsistencyException);
    NSMutableData *growing = CFBridgingRelease(CFDataCreateMutableCopy(NULL, 0, (__bridge CFDataRef)data));
    NSData *before = [growing copy];
    [growing appendData:growing];
    SAME(text_of(growing), @"abab");
    HOLDS([before isEqual:data] && before.hash == data.hash && growing.classForCoder == NSMutableData.class);

    NSMutableAttributedString *text = CFBridgingRelease(CFAttributedStringCreateMutable(NULL, 0));
    [text appendAttributedString:[[NSAttributedString alloc] initWithString:@"x" attributes:@{@"k" : @1}]];
    SAME(NSStringFromClass(text.class), @"__NSCFAttributedString");
    SAME([text attribute:@"k" atIndex:0 effectiveRange:NULL], @1);
    CFAttributedStringRef fixed = CFAttributedStringCreateCopy(NULL, (__bridge CFAttributedStringRef)text);
    id again = CFBridgingRelease(CFAttributedStringCreateCopy(NULL, fixed));
    HOLDS(again == CFBridgingRelease(fixed) && again != text && [again isEqual:text]);

    NSError *error = CFBridgingRelease(CFErrorCreate(NULL, kCFErrorDomainPOSIX, 2, NULL));
    SAME(NSStringFromClass(error.class), @"__NSCFError");
    SAME(error, [NSError errorWithDomain:NSPOSIXErrorDomain code:2 userInfo:nil]);
}

static void conventions(void) {
    NSMethodSignature *signature = [NSFileHandle instanceMethodSignatureForSelector:@selector(getOffset:error:)];
    SAME(@([signature getArgumentTypeAtIndex:2]), @"o^Q");

    Class meta = object_getClass(NSDecimalNumber.class);
    SEL factory = @selector(decimalNumberWithDecimal:);
    id (*make)(Class, SEL, NSDecimal) = (void *)class_getMethodImplementation(meta, factory);
    SAME(make(meta, factory, @5 .decimalValue), @5);
    HOLDS(![(id)meta methodSignatureForSelector:NSSelectorFromString(@"absent")]);

    EQUAL(CFNumberGetType((__bridge CFNumberRef)NSDecimalNumber.one), kCFNumberDoubleType);
    EQUAL(CFNumberGetType((__bridge CFNumberRef)@2.5), kCFNumberFloat64Type);

    for (int round = 0; round < 2; round++) {
        CFUUIDRef first = CFUUIDCreateFromString(NULL, CFSTR("01020304-0506-0708-090A-0B0C0D0E0F10"));
        CFUUIDRef second = CFUUIDCreateFromUUIDBytes(NULL, CFUUIDGetUUIDBytes(first));
        HOLDS(first == second);
        CFRelease(first), CFRelease(second);
    }

    NSMutableArray *array = [@[ @1, @2, @3 ] mutableCopy];
    [array replaceObjectsInRange:NSMakeRange(1, 1) withObjects:(id[]){@"a", @"b"} count:2];
    SAME([array componentsJoinedByString:@""], @"1ab3");
    NSOrderedSet *set = [NSOrderedSet orderedSetWithArray:array copyItems:YES];
    SAME([NSOrderedSet orderedSetWithOrderedSet:set copyItems:NO].array, array);
}

static NSString *listing(NSString *folder, CFURLEnumeratorOptions options) {
    CFURLEnumeratorRef enumerator = CFURLEnumeratorCreateForDirectoryURL(NULL, (__bridge CFURLRef)URL(folder), options, NULL);
    NSMutableString *found = [NSMutableString string];
    CFURLRef url;
    CFErrorRef error;
    for (CFURLEnumeratorResult result; (result = CFURLEnumeratorGetNextURL(enumerator, &url, &error)) != kCFURLEnumeratorEnd;) {
        if (result == kCFURLEnumeratorError) [found appendFormat:@"error %ld", CFErrorGetCode(error)], CFRelease(error);
        else [found appendFormat:@"%@%s ", ((__bridge NSURL *)url).lastPathComponent, result == kCFURLEnumeratorSuccess ? "" : "!"];
    }
    CFRelease(enumerator);
    return found;
}

static void enumerators(void) {
    [FILES createDirectoryAtPath:@"top/a" withIntermediateDirectories:YES attributes:nil error:NULL];
    touch(@"top/a/.b");
    CFURLEnumeratorOptions deep = kCFURLEnumeratorDescendRecursively, post = kCFURLEnumeratorIncludeDirectoriesPostOrder;
    SAME(listing(@"top", 0), @"a ");
    SAME(listing(@"top", deep), @"a .b ");
    SAME(listing(@"top", deep | kCFURLEnumeratorSkipInvisibles), @"a ");
    SAME(listing(@"top", deep | post), @".b a! ");
    SAME(listing(@"top", deep | post | kCFURLEnumeratorIncludeDirectoriesPreOrder), @"a .b a! ");
    SAME(listing(@"absent", 0), @"error 260");
}

int main(void) {
    @autoreleasepool {
        classes(), conventions(), enumerators();
    }
}
