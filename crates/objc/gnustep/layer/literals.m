// What clang compiles literals into. Apple's clang also emits whole objects as constant data, with
// the layouts below, and refers to the empty collections and the booleans by their addresses.
#import "cf.h"

id __NSArray0__, __NSDictionary0__;

AT_LOAD(makeEmptyLiterals) {
    __NSArray0__ = [NSArray new];
    __NSDictionary0__ = [NSDictionary new];
}

// An indirect symbol's address is whatever its resolver returns. So these name Base's own objects,
// which Base recognises by identity.
#define NAME_OBJECT(symbol, object)                          \
    static void *resolve##symbol(void) { return object; } \
    void symbol(void) __attribute__((ifunc("resolve" #symbol)));

NAME_OBJECT(__NSArray0__struct, __NSArray0__)
NAME_OBJECT(__NSDictionary0__struct, __NSDictionary0__)
NAME_OBJECT(__kCFBooleanTrue, kCFBooleanTrue)
NAME_OBJECT(__kCFBooleanFalse, kCFBooleanFalse)

#define IMMORTAL                                          \
    - (id)retain { return self; }                         \
    - (oneway void)release {}                             \
    - (id)autorelease { return self; }                    \
    - (NSUInteger)retainCount { return NSUIntegerMax; }   \
    - (BOOL)retainWeakReference { return YES; }           \
    - (BOOL)allowsWeakReference { return YES; }           \
    - (id)copyWithZone:(NSZone *)zone { return self; }

@interface NSConstantArray : NSArray
@end

@implementation NSConstantArray {
    NSUInteger _count;
    id *_objects;
}
IMMORTAL

- (NSUInteger)count {
    return _count;
}

- (id)objectAtIndex:(NSUInteger)index {
    checkIndex(index, _count);
    return _objects[index];
}
@end

@interface NSConstantDictionary : NSDictionary
@end

@implementation NSConstantDictionary {
    NSUInteger _options, _count;
    id *_keys, *_objects;
}
IMMORTAL

- (NSUInteger)count {
    return _count;
}

// The order of the keys is the compiler's secret, so the first lookup makes an ordinary dictionary.
- (id)objectForKey:(id)key {
    @synchronized(self) {
        NSDictionary *table = objc_getAssociatedObject(self, _keys);
        if (!table) {
            table = [[NSDictionary alloc] initWithObjects:_objects forKeys:_keys count:_count];
            objc_setAssociatedObject(self, _keys, table, OBJC_ASSOCIATION_ASSIGN);
        }
        return [table objectForKey:key];
    }
}

- (NSEnumerator *)keyEnumerator {
    return [[NSArray arrayWithObjects:_keys count:_count] objectEnumerator];
}
@end

// The primitive methods of a number with a `_value`, of which a narrow type takes the low bytes.
#define CONSTANT_NUMBER(encoding)                     \
    IMMORTAL                                          \
    - (const char *)objCType { return encoding; }     \
    - (void)getValue:(void *)buffer {                 \
        NSUInteger size;                              \
        NSGetSizeAndAlignment(encoding, &size, NULL); \
        memcpy(buffer, &_value, size);                \
    }

@interface NSConstantIntegerNumber : NSNumber
@end

@implementation NSConstantIntegerNumber {
    const char *_encoding;
    long long _value;
}
CONSTANT_NUMBER(_encoding)
@end

@interface NSConstantFloatNumber : NSNumber
@end

@implementation NSConstantFloatNumber {
    float _value;
}
CONSTANT_NUMBER("f")
@end

@interface NSConstantDoubleNumber : NSNumber
@end

@implementation NSConstantDoubleNumber {
    double _value;
}
CONSTANT_NUMBER("d")
@end
