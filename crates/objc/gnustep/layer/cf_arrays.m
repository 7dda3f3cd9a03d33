// CFArray. An array of objects is one of Base's. With other callbacks it is ours, and may hold
// any word, so these functions send it only the primitive methods, which never touch a value.
#import "cf.h"

const CFArrayCallBacks kCFTypeArrayCallBacks = {OBJECT_CALLBACKS};

PRIVATE
@interface OBJRCallbackArray : NSMutableArray {
  @package
    Callbacks _callbacks;
    const void **_values;
    NSUInteger _count, _capacity;
}
@end

@implementation OBJRCallbackArray
- (NSUInteger)count {
    return _count;
}

- (id)objectAtIndex:(NSUInteger)index {
    checkIndex(index, _count);
    return (id)_values[index];
}

- (void)insertObject:(id)value atIndex:(NSUInteger)index {
    checkIndex(index, _count + 1);
    if (_count == _capacity) _values = NSZoneRealloc(NULL, _values, (_capacity = 2 * _capacity + 4) * sizeof *_values);
    memmove(_values + index + 1, _values + index, (_count++ - index) * sizeof *_values);
    _values[index] = retainValue(&_callbacks, value);
}

- (void)removeObjectAtIndex:(NSUInteger)index {
    const void *old = [self objectAtIndex:index];
    memmove(_values + index, _values + index + 1, (--_count - index) * sizeof *_values);
    releaseValue(&_callbacks, old);
}

- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)value {
    const void *old = [self objectAtIndex:index];
    _values[index] = retainValue(&_callbacks, value);
    releaseValue(&_callbacks, old);
}

- (void)exchangeObjectAtIndex:(NSUInteger)one withObjectAtIndex:(NSUInteger)other {
    const void *first = [self objectAtIndex:one];
    _values[one] = [self objectAtIndex:other];
    _values[other] = first;
}

- (void)addObject:(id)value {
    [self insertObject:value atIndex:_count];
}

- (void)removeLastObject {
    [self removeObjectAtIndex:_count - 1];
}

- (void)removeAllObjects {
    while (_count) [self removeLastObject];
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableArray *parts = [NSMutableArray array];
    for (NSUInteger index = 0; index < _count; index++) [parts addObject:describeValue(&_callbacks, _values[index])];
    return [parts descriptionWithLocale:locale indent:level];
}

- (BOOL)isEqualToArray:(NSArray *)other {
    if ([other count] != _count) return NO;
    for (NSUInteger index = 0; index < _count; index++) {
        if (!areEqual(&_callbacks, _values[index], [other objectAtIndex:index])) return NO;
    }
    return YES;
}

- (void)dealloc {
    [self removeAllObjects];
    NSZoneFree(NULL, _values);
    [super dealloc];
}
@end

static const Callbacks *callbacksOfArray(CFArrayRef array) {
    return [array isKindOfClass:[OBJRCallbackArray class]] ? &((OBJRCallbackArray *)array)->_callbacks
                                                           : &objectCallbacks;
}

static BOOL holdsObjects(const CFArrayCallBacks *callbacks) {
    return callbacks && !memcmp(callbacks, &objectCallbacks, sizeof *callbacks);
}

CFMutableArrayRef CFArrayCreateMutable(CFAllocatorRef allocator, CFIndex limit, const CFArrayCallBacks *callbacks) {
    if (holdsObjects(callbacks)) return [NSMutableArray new];
    OBJRCallbackArray *array = [OBJRCallbackArray alloc];
    array->_callbacks = readCallbacks(callbacks, sizeof *callbacks);
    return array;
}

CFArrayRef CFArrayCreate(CFAllocatorRef allocator, const void **values, CFIndex count,
                         const CFArrayCallBacks *callbacks) {
    if (holdsObjects(callbacks)) return [[NSArray alloc] initWithObjects:(id *)values count:count];
    CFMutableArrayRef array = CFArrayCreateMutable(allocator, 0, callbacks);
    CFArrayReplaceValues(array, CFRangeMake(0, 0), values, count);
    return array;
}

CFMutableArrayRef CFArrayCreateMutableCopy(CFAllocatorRef allocator, CFIndex limit, CFArrayRef array) {
    CFMutableArrayRef copy = CFArrayCreateMutable(allocator, 0, (const CFArrayCallBacks *)callbacksOfArray(array));
    CFArrayAppendArray(copy, array, CFRangeMake(0, [array count]));
    return copy;
}

CFArrayRef CFArrayCreateCopy(CFAllocatorRef allocator, CFArrayRef array) {
    if (callbacksOfArray(array) == &objectCallbacks) return [[NSArray alloc] initWithArray:array];
    return CFArrayCreateMutableCopy(allocator, 0, array);
}

CFIndex CFArrayGetCount(CFArrayRef array) { return [array count]; }
const void *CFArrayGetValueAtIndex(CFArrayRef array, CFIndex index) { return [array objectAtIndex:index]; }

#define FOR_INDEX(index, range) for (CFIndex index = range.location; index < range.location + range.length; index++)

void CFArrayGetValues(CFArrayRef array, CFRange range, const void **values) {
    FOR_INDEX(index, range) *values++ = [array objectAtIndex:index];
}

void CFArrayApplyFunction(CFArrayRef array, CFRange range, CFArrayApplierFunction function, void *context) {
    FOR_INDEX(index, range) function([array objectAtIndex:index], context);
}

static BOOL isAtIndex(CFArrayRef array, CFIndex index, const void *value) {
    return areEqual(callbacksOfArray(array), value, [array objectAtIndex:index]);
}

CFIndex CFArrayGetFirstIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    FOR_INDEX(index, range) if (isAtIndex(array, index, value)) return index;
    return kCFNotFound;
}

CFIndex CFArrayGetLastIndexOfValue(CFArrayRef array, CFRange range, const void *value) {
    for (CFIndex index = range.location + range.length; index-- > range.location;) {
        if (isAtIndex(array, index, value)) return index;
    }
    return kCFNotFound;
}

CFIndex CFArrayGetCountOfValue(CFArrayRef array, CFRange range, const void *value) {
    CFIndex count = 0;
    FOR_INDEX(index, range) count += isAtIndex(array, index, value);
    return count;
}

Boolean CFArrayContainsValue(CFArrayRef array, CFRange range, const void *value) {
    return CFArrayGetFirstIndexOfValue(array, range, value) != kCFNotFound;
}

CFIndex CFArrayBSearchValues(CFArrayRef array, CFRange range, const void *value, CFComparatorFunction compare,
                             void *context) {
    CFIndex low = range.location, high = low + range.length;
    while (low < high) {
        CFIndex middle = low + (high - low) / 2;
        if (compare([array objectAtIndex:middle], value, context) < 0) low = middle + 1;
        else high = middle;
    }
    return low;
}

void CFArrayAppendValue(CFMutableArrayRef array, const void *value) { [array addObject:(id)value]; }
void CFArrayInsertValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    [array insertObject:(id)value atIndex:index];
}
void CFArrayRemoveValueAtIndex(CFMutableArrayRef array, CFIndex index) { [array removeObjectAtIndex:index]; }
void CFArrayRemoveAllValues(CFMutableArrayRef array) { [array removeAllObjects]; }

void CFArraySetValueAtIndex(CFMutableArrayRef array, CFIndex index, const void *value) {
    if (index == [array count]) [array addObject:(id)value];
    else [array replaceObjectAtIndex:index withObject:(id)value];
}

void CFArrayExchangeValuesAtIndices(CFMutableArrayRef array, CFIndex one, CFIndex other) {
    [array exchangeObjectAtIndex:one withObjectAtIndex:other];
}

void CFArrayAppendArray(CFMutableArrayRef array, CFArrayRef other, CFRange range) {
    FOR_INDEX(index, range) [array addObject:[other objectAtIndex:index]];
}

// The new values go in first, since the old ones may be their only owners.
void CFArrayReplaceValues(CFMutableArrayRef array, CFRange range, const void **values, CFIndex count) {
    CFIndex end = range.location + range.length;
    for (CFIndex index = 0; index < count; index++) [array insertObject:(id)values[index] atIndex:end + index];
    while (end > range.location) [array removeObjectAtIndex:--end];
}

void CFArraySortValues(CFMutableArrayRef array, CFRange range, CFComparatorFunction compare, void *context) {
    @autoreleasepool {
        const Callbacks *callbacks = callbacksOfArray(array);
        NSMutableArray *boxes = [NSMutableArray array];
        FOR_INDEX(index, range) {
            [boxes addObject:[NSValue valueWithPointer:retainValue(callbacks, [array objectAtIndex:index])]];
        }
        [boxes sortWithOptions:NSSortStable
               usingComparator:^NSComparisonResult(NSValue *one, NSValue *other) {
                   CFComparisonResult order = compare([one pointerValue], [other pointerValue], context);
                   return (order > 0) - (order < 0);
               }];
        for (NSValue *box in boxes) {
            [array replaceObjectAtIndex:range.location++ withObject:[box pointerValue]];
            releaseValue(callbacks, [box pointerValue]);
        }
    }
}
