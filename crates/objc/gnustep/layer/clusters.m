// A subclass of a class cluster needs only the primitive methods that Apple documents.
// Base's abstract classes ask for more, and raise when a subclass lacks them.
#import "support.h"

static NSUInteger enumerateWith(NSEnumerator *(^make)(void), NSFastEnumerationState *state, id *buffer, NSUInteger room) {
    if (!state->state) state->state = (unsigned long)make();
    state->itemsPtr = buffer;
    state->mutationsPtr = &state->extra[0];
    NSUInteger count = 0;
    while (count < room && (buffer[count] = [(NSEnumerator *)state->state nextObject])) count++;
    return count;
}

static NSUInteger enumerateKeys(NSDictionary *self, SEL command, NSFastEnumerationState *state, id *buffer, NSUInteger room) {
    return enumerateWith(^{ return [self keyEnumerator]; }, state, buffer, room);
}

static NSUInteger enumerateMembers(NSSet *self, SEL command, NSFastEnumerationState *state, id *buffer, NSUInteger room) {
    return enumerateWith(^{ return [self objectEnumerator]; }, state, buffer, room);
}

static NSEnumerator *enumeratorOfValues(NSDictionary *self, SEL command) {
    NSMutableArray *values = [NSMutableArray array];
    for (id key in self) [values addObject:[self objectForKey:key]];
    return [values objectEnumerator];
}

// One of Base's own numbers, from -objCType and -getValue:.
static NSNumber *ordinaryNumber(NSNumber *number) {
#define READ_AS(code, Type)       \
    case code: {                  \
        Type value;               \
        [number getValue:&value]; \
        return @(value);          \
    }
    switch (*[number objCType]) {
        READ_AS('c', signed char) READ_AS('C', unsigned char) READ_AS('s', short) READ_AS('S', unsigned short)
        READ_AS('i', int) READ_AS('I', unsigned) READ_AS('l', long) READ_AS('L', unsigned long)
        READ_AS('q', long long) READ_AS('Q', unsigned long long) READ_AS('f', float) READ_AS('d', double) READ_AS('B', bool)
    }
    [NSException raise:NSInvalidArgumentException format:@"%s is not the type of a number", [number objCType]];
    return nil;
}

#define NUMBER_GETTERS(GETTER)                                                                                  \
    GETTER(BOOL, bool) GETTER(signed char, char) GETTER(unsigned char, unsignedChar) GETTER(short, short)       \
    GETTER(unsigned short, unsignedShort) GETTER(int, int) GETTER(unsigned, unsignedInt) GETTER(long, long)     \
    GETTER(unsigned long, unsignedLong) GETTER(long long, longLong) GETTER(unsigned long long, unsignedLongLong) \
    GETTER(NSInteger, integer) GETTER(NSUInteger, unsignedInteger) GETTER(float, float) GETTER(double, double)

#define DEFINE_GETTER(Type, name) \
    static Type name##ValueOfNumber(NSNumber *self, SEL command) { return [ordinaryNumber(self) name##Value]; }
NUMBER_GETTERS(DEFINE_GETTER)

static NSComparisonResult compareNumbers(NSNumber *self, SEL command, NSNumber *other) {
    return [ordinaryNumber(self) compare:other];
}

static NSString *describeNumber(NSNumber *self, SEL command, id locale) {
    return [ordinaryNumber(self) descriptionWithLocale:locale];
}

// Base's -init calls an initializer that it expects every subclass to have.
#define INIT_UNLESS_ABSTRACT(wrapper, Abstract, initializer)                                                  \
    WRAPPER(id, wrapper, id self, SEL command) {                                                              \
        Method own = class_getInstanceMethod(object_getClass(self), @selector(initializer));                  \
        BOOL isAbstract = own == class_getInstanceMethod([Abstract class], @selector(initializer));           \
        return isAbstract ? self : wrapper##InBase(self, command);                                            \
    }

INIT_UNLESS_ABSTRACT(initData, NSData, initWithBytesNoCopy:length:freeWhenDone:)
INIT_UNLESS_ABSTRACT(initDate, NSDate, initWithTimeIntervalSinceReferenceDate:)

// Base's makes a plain data object, whatever the class.
static id newData(Class self, SEL command) {
    return [[self alloc] init];
}

AT_LOAD(completeClusters) {
    wrapMethod(CLASS(NSDictionary), @selector(countByEnumeratingWithState:objects:count:), enumerateKeys);
    wrapMethod(CLASS(NSDictionary), @selector(objectEnumerator), enumeratorOfValues);
    wrapMethod(CLASS(NSSet), @selector(countByEnumeratingWithState:objects:count:), enumerateMembers);
#define INSTALL_GETTER(Type, name) wrapMethod(CLASS(NSNumber), @selector(name##Value), name##ValueOfNumber);
    NUMBER_GETTERS(INSTALL_GETTER)
    wrapMethod(CLASS(NSNumber), @selector(compare:), compareNumbers);
    wrapMethod(CLASS(NSNumber), @selector(descriptionWithLocale:), describeNumber);
    WRAP(CLASS(NSData), init, initData);
    WRAP(CLASS(NSDate), init, initDate);
    wrapMethod(METACLASS(NSData), @selector(new), newData);
    wrapMethod(METACLASS(NSMutableData), @selector(new), newData);
}
