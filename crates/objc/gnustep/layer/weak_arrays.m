// NSPointerArray with weak members. One that goes leaves a null in its place.
#import "weak.h"

PRIVATE
@interface OBJRWeakPointerArray : NSPointerArray <NSFastEnumeration>
@end

@implementation OBJRWeakPointerArray {
    Holding _holding;
    // A weak variable cannot move, so each has a block of its own.
    NSMutableArray<NSValue *> *_places;
}

- (instancetype)initWithPointerFunctions:(NSPointerFunctions *)functions {
    _holding = holdingFor([functions retain]);
    _places = [NSMutableArray new];
    return self;
}

- (void)dealloc {
    [self setCount:0];
    [_places release];
    [_holding.functions release];
    [super dealloc];
}

- (NSUInteger)count {
    return [_places count];
}

- (void)setCount:(NSUInteger)count {
    while ([self count] > count) [self removePointerAtIndex:[self count] - 1];
    while ([self count] < count) [self addPointer:NULL];
}

- (void *)pointerAtIndex:(NSUInteger)index {
    return held(_holding, [_places[index] pointerValue]);
}

- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index {
    void **place = malloc(sizeof *place);
    [_places insertObject:[NSValue valueWithPointer:place] atIndex:index];
    hold(_holding, place, pointer);
}

- (void)removePointerAtIndex:(NSUInteger)index {
    void **place = [_places[index] pointerValue];
    [_places removeObjectAtIndex:index];
    letGo(_holding, place);
    free(place);
}

- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer {
    objc_storeWeakOrNil([_places[index] pointerValue], pointer);
}

- (void)compact {
    NSUInteger kept = 0;
    for (NSUInteger index = 0; index < [self count]; index++) {
        if (!hasGone(_holding, [_places[index] pointerValue])) [_places exchangeObjectAtIndex:kept++ withObjectAtIndex:index];
    }
    [self setCount:kept];
}

- (NSArray *)allObjects {
    NSMutableArray *objects = [NSMutableArray array];
    for (id object in self) {
        if (object) [objects addObject:object];
    }
    return objects;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)size {
    NSUInteger count = 0;
    while (count < size && state->state < [self count]) buffer[count++] = [self pointerAtIndex:state->state++];
    state->itemsPtr = buffer;
    state->mutationsPtr = state->extra;
    return count;
}

- (NSPointerFunctions *)pointerFunctions {
    return _holding.functions;
}

- (id)copyWithZone:(NSZone *)zone {
    NSPointerArray *copy = [[OBJRWeakPointerArray alloc] initWithPointerFunctions:_holding.functions];
    for (id object in self) [copy addPointer:object];
    return copy;
}
@end

WRAPPER(id, initPointerArray, id self, SEL command, id functions) {
    if (!holdingFor(functions).isWeak) return initPointerArrayInBase(self, command, functions);
    NSDeallocateObject(self);
    return [[OBJRWeakPointerArray alloc] initWithPointerFunctions:functions];
}

AT_LOAD(makeWeakArraysZero) {
    WRAP(CLASS(NSConcretePointerArray), initWithPointerFunctions:, initPointerArray);
}
