// CFDictionary and CFSet. Those made here are ours: Base's would copy keys and hold only objects.
// The functions also take any of Foundation's.
#import "cf.h"

static const void *copyString(CFAllocatorRef allocator, const void *string) {
    return [(id)string copy];
}

const CFDictionaryKeyCallBacks kCFTypeDictionaryKeyCallBacks = {OBJECT_CALLBACKS, CFHash};
const CFDictionaryKeyCallBacks kCFCopyStringDictionaryKeyCallBacks = {
    0, copyString, releaseObject, CFCopyDescription, CFEqual, CFHash};
const CFDictionaryValueCallBacks kCFTypeDictionaryValueCallBacks = {OBJECT_CALLBACKS};
const CFSetCallBacks kCFTypeSetCallBacks = {OBJECT_CALLBACKS, CFHash};
const CFSetCallBacks kCFCopyStringSetCallBacks = {0, copyString, releaseObject, CFCopyDescription, CFEqual, CFHash};

typedef struct {
    const Callbacks *callbacks;
    NSUInteger hash;
    const void *key, *value;
} Pair;

static NSUInteger hashPair(NSHashTable *table, const void *pair) {
    return ((const Pair *)pair)->hash;
}

static BOOL haveEqualKeys(NSHashTable *table, const void *first, const void *second) {
    const Pair *one = first, *other = second;
    return one->hash == other->hash && areEqual(one->callbacks, one->key, other->key);
}

PRIVATE
@interface OBJRCallbackDictionary : NSMutableDictionary {
  @package
    Callbacks _keys, _values;
    NSHashTable *_pairs;
}
@end

static Pair probeFor(OBJRCallbackDictionary *table, const void *key) {
    return (Pair){&table->_keys, table->_keys.hash ? table->_keys.hash(key) : (NSUInteger)key, key};
}

static Pair *findPair(OBJRCallbackDictionary *table, const void *key) {
    Pair probe = probeFor(table, key);
    return NSHashGet(table->_pairs, &probe);
}

static void storePair(OBJRCallbackDictionary *table, const void *key, const void *value) {
    Pair probe = probeFor(table, key), *pair = NSHashGet(table->_pairs, &probe);
    probe.value = retainValue(&table->_values, value);
    if (pair) {
        const void *old = pair->value;
        pair->value = probe.value;
        releaseValue(&table->_values, old);
    } else {
        probe.key = retainValue(&table->_keys, key);
        NSHashInsertKnownAbsent(table->_pairs, memcpy(NSZoneMalloc(NULL, sizeof probe), &probe, sizeof probe));
    }
}

static OBJRCallbackDictionary *ownTable(id dictionary) {
    return [dictionary isKindOfClass:[OBJRCallbackDictionary class]] ? dictionary : nil;
}

// `visit` may remove the pair that it is given.
static void visitPairs(CFDictionaryRef dictionary, void (^visit)(const void *key, const void *value)) {
    OBJRCallbackDictionary *table = ownTable(dictionary);
    if (!table) {
        NSArray *keys = OWNED([dictionary allKeys]);
        for (id key in keys) visit(key, [dictionary objectForKey:key]);
        [keys release];
        return;
    }
    NSHashEnumerator pairs = NSEnumerateHashTable(table->_pairs);
    for (Pair *pair; (pair = NSNextHashEnumeratorItem(&pairs));) visit(pair->key, pair->value);
    NSEndHashTableEnumeration(&pairs);
}

@implementation OBJRCallbackDictionary
- (NSUInteger)count {
    return NSCountHashTable(_pairs);
}

- (id)objectForKey:(id)key {
    Pair *pair = key || !_keys.hash ? findPair(self, key) : NULL;
    return pair ? (id)pair->value : nil;
}

// By this door, an object that is a key is copied as Foundation promises.
- (void)setObject:(id)value forKey:(id)key {
    BOOL copies = _keys.retain == retainObject;
    storePair(self, copies ? (key = [key copy]) : key, value);
    if (copies) [key release];
}

- (void)removeObjectForKey:(id)key {
    Pair *pair = findPair(self, key);
    if (!pair) return;
    NSHashRemove(_pairs, pair);
    releaseValue(&_keys, pair->key);
    releaseValue(&_values, pair->value);
    NSZoneFree(NULL, pair);
}

- (void)removeAllObjects {
    visitPairs(self, ^(const void *key, const void *value) { [self removeObjectForKey:(id)key]; });
}

- (NSEnumerator *)enumeratorOfKeys:(BOOL)ofKeys {
    NSMutableArray *all = [CFArrayCreateMutable(NULL, 0, NULL) autorelease];
    visitPairs(self, ^(const void *key, const void *value) { [all addObject:(id)(ofKeys ? key : value)]; });
    return [all objectEnumerator];
}

- (NSEnumerator *)keyEnumerator {
    return [self enumeratorOfKeys:YES];
}

- (NSEnumerator *)objectEnumerator {
    return [self enumeratorOfKeys:NO];
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableDictionary *parts = [NSMutableDictionary dictionary];
    visitPairs(self, ^(const void *key, const void *value) {
        parts[describeValue(&_keys, key)] = _values.retain == retainObject ? (id)value : describeValue(&_values, value);
    });
    return [parts descriptionWithLocale:locale indent:level];
}

- (BOOL)isEqualToDictionary:(NSDictionary *)other {
    __block BOOL isEqual = [other count] == [self count];
    visitPairs(self, ^(const void *key, const void *value) {
        const void *others;
        isEqual = isEqual && CFDictionaryGetValueIfPresent(other, key, &others) && areEqual(&_values, value, others);
    });
    return isEqual;
}

- (id)copyWithZone:(NSZone *)zone {
    return CFDictionaryCreateCopy(NULL, self);
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return CFDictionaryCreateMutableCopy(NULL, 0, self);
}

- (void)dealloc {
    [self removeAllObjects];
    NSFreeHashTable(_pairs);
    [super dealloc];
}
@end

CFMutableDictionaryRef CFDictionaryCreateMutable(CFAllocatorRef allocator, CFIndex limit,
                                                 const CFDictionaryKeyCallBacks *keys,
                                                 const CFDictionaryValueCallBacks *values) {
    OBJRCallbackDictionary *table = [OBJRCallbackDictionary alloc];
    table->_keys = readCallbacks(keys, sizeof *keys);
    table->_values = readCallbacks(values, sizeof *values);
    table->_pairs = NSCreateHashTable((NSHashTableCallBacks){hashPair, haveEqualKeys}, 0);
    return table;
}

CFDictionaryRef CFDictionaryCreate(CFAllocatorRef allocator, const void **keys, const void **values, CFIndex count,
                                   const CFDictionaryKeyCallBacks *keyCallbacks,
                                   const CFDictionaryValueCallBacks *valueCallbacks) {
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(allocator, 0, keyCallbacks, valueCallbacks);
    for (CFIndex index = 0; index < count; index++) CFDictionaryAddValue(dictionary, keys[index], values[index]);
    return dictionary;
}

CFMutableDictionaryRef CFDictionaryCreateMutableCopy(CFAllocatorRef allocator, CFIndex limit,
                                                     CFDictionaryRef dictionary) {
    OBJRCallbackDictionary *table = ownTable(dictionary);
    id copy = CFDictionaryCreateMutable(allocator, 0, (const void *)(table ? &table->_keys : &objectCallbacks),
                                        (const void *)(table ? &table->_values : &objectCallbacks));
    visitPairs(dictionary, ^(const void *key, const void *value) { storePair(copy, key, value); });
    return copy;
}

CFDictionaryRef CFDictionaryCreateCopy(CFAllocatorRef allocator, CFDictionaryRef dictionary) {
    return CFDictionaryCreateMutableCopy(allocator, 0, dictionary);
}

CFIndex CFDictionaryGetCount(CFDictionaryRef dictionary) { return [dictionary count]; }
const void *CFDictionaryGetValue(CFDictionaryRef dictionary, const void *key) {
    return [dictionary objectForKey:(id)key];
}
Boolean CFDictionaryContainsKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryGetValueIfPresent(dictionary, key, NULL);
}
CFIndex CFDictionaryGetCountOfKey(CFDictionaryRef dictionary, const void *key) {
    return CFDictionaryContainsKey(dictionary, key);
}

Boolean CFDictionaryGetValueIfPresent(CFDictionaryRef dictionary, const void *key, const void **result) {
    const void *value = [dictionary objectForKey:(id)key];
    BOOL isPresent = value || (ownTable(dictionary) && findPair((id)dictionary, key));
    if (isPresent && result) *result = value;
    return isPresent;
}

CFIndex CFDictionaryGetCountOfValue(CFDictionaryRef dictionary, const void *wanted) {
    OBJRCallbackDictionary *table = ownTable(dictionary);
    __block CFIndex count = 0;
    visitPairs(dictionary, ^(const void *key, const void *value) {
        count += areEqual(table ? &table->_values : &objectCallbacks, wanted, value);
    });
    return count;
}

Boolean CFDictionaryContainsValue(CFDictionaryRef dictionary, const void *value) {
    return CFDictionaryGetCountOfValue(dictionary, value) > 0;
}

void CFDictionaryGetKeysAndValues(CFDictionaryRef dictionary, const void **keys, const void **values) {
    __block CFIndex index = 0;
    visitPairs(dictionary, ^(const void *key, const void *value) {
        if (keys) keys[index] = key;
        if (values) values[index] = value;
        index++;
    });
}

void CFDictionaryApplyFunction(CFDictionaryRef dictionary, CFDictionaryApplierFunction function, void *context) {
    visitPairs(dictionary, ^(const void *key, const void *value) { function(key, value, context); });
}

void CFDictionarySetValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    if (ownTable(dictionary)) storePair((id)dictionary, key, value);
    else [dictionary setObject:(id)value forKey:(id)key];
}

void CFDictionaryAddValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    if (!CFDictionaryContainsKey(dictionary, key)) CFDictionarySetValue(dictionary, key, value);
}

void CFDictionaryReplaceValue(CFMutableDictionaryRef dictionary, const void *key, const void *value) {
    if (CFDictionaryContainsKey(dictionary, key)) CFDictionarySetValue(dictionary, key, value);
}

void CFDictionaryRemoveValue(CFMutableDictionaryRef dictionary, const void *key) {
    [dictionary removeObjectForKey:(id)key];
}
void CFDictionaryRemoveAllValues(CFMutableDictionaryRef dictionary) { [dictionary removeAllObjects]; }

// The members are the keys of a dictionary.
PRIVATE
@interface OBJRCallbackSet : NSMutableSet {
  @package
    OBJRCallbackDictionary *_table;
}
@end

@implementation OBJRCallbackSet
- (NSUInteger)count {
    return [_table count];
}

- (id)member:(id)value {
    Pair *pair = findPair(_table, value);
    return pair ? (id)pair->key : nil;
}

- (void)addObject:(id)value {
    storePair(_table, value, NULL);
}

- (void)removeObject:(id)value {
    [_table removeObjectForKey:value];
}

- (void)removeAllObjects {
    [_table removeAllObjects];
}

- (NSEnumerator *)objectEnumerator {
    return [_table keyEnumerator];
}

- (void)dealloc {
    [_table release];
    [super dealloc];
}
@end

static OBJRCallbackDictionary *tableOfSet(CFSetRef set) {
    return [set isKindOfClass:[OBJRCallbackSet class]] ? ((OBJRCallbackSet *)set)->_table : nil;
}

static void visitMembers(CFSetRef set, void (^visit)(const void *member)) {
    if (tableOfSet(set)) return visitPairs(tableOfSet(set), ^(const void *key, const void *value) { visit(key); });
    for (id member in set) visit(member);
}

CFMutableSetRef CFSetCreateMutable(CFAllocatorRef allocator, CFIndex limit, const CFSetCallBacks *callbacks) {
    if (callbacks && !memcmp(callbacks, &objectCallbacks, sizeof *callbacks)) return [NSMutableSet new];
    OBJRCallbackSet *set = [OBJRCallbackSet alloc];
    set->_table = (id)CFDictionaryCreateMutable(allocator, 0, (const void *)callbacks, NULL);
    return set;
}

CFSetRef CFSetCreate(CFAllocatorRef allocator, const void **values, CFIndex count, const CFSetCallBacks *callbacks) {
    CFMutableSetRef set = CFSetCreateMutable(allocator, 0, callbacks);
    for (CFIndex index = 0; index < count; index++) [set addObject:(id)values[index]];
    return set;
}

CFMutableSetRef CFSetCreateMutableCopy(CFAllocatorRef allocator, CFIndex limit, CFSetRef set) {
    CFMutableSetRef copy =
        CFSetCreateMutable(allocator, 0, tableOfSet(set) ? &tableOfSet(set)->_keys : &objectCallbacks);
    visitMembers(set, ^(const void *member) { [copy addObject:(id)member]; });
    return copy;
}

CFSetRef CFSetCreateCopy(CFAllocatorRef allocator, CFSetRef set) { return CFSetCreateMutableCopy(allocator, 0, set); }
CFIndex CFSetGetCount(CFSetRef set) { return [set count]; }
const void *CFSetGetValue(CFSetRef set, const void *value) { return [set member:(id)value]; }
CFIndex CFSetGetCountOfValue(CFSetRef set, const void *value) { return CFSetContainsValue(set, value); }

Boolean CFSetContainsValue(CFSetRef set, const void *value) {
    return tableOfSet(set) ? findPair(tableOfSet(set), value) != NULL : [set containsObject:(id)value];
}

Boolean CFSetGetValueIfPresent(CFSetRef set, const void *value, const void **result) {
    BOOL isPresent = CFSetContainsValue(set, value);
    if (isPresent && result) *result = [set member:(id)value];
    return isPresent;
}

void CFSetGetValues(CFSetRef set, const void **values) {
    __block CFIndex index = 0;
    visitMembers(set, ^(const void *member) { values[index++] = member; });
}

void CFSetApplyFunction(CFSetRef set, CFSetApplierFunction function, void *context) {
    visitMembers(set, ^(const void *member) { function(member, context); });
}

void CFSetAddValue(CFMutableSetRef set, const void *value) { [set addObject:(id)value]; }
void CFSetRemoveValue(CFMutableSetRef set, const void *value) { [set removeObject:(id)value]; }
void CFSetRemoveAllValues(CFMutableSetRef set) { [set removeAllObjects]; }

void CFSetSetValue(CFMutableSetRef set, const void *value) {
    if ([set member:(id)value] != value) [set removeObject:(id)value];
    [set addObject:(id)value];
}

void CFSetReplaceValue(CFMutableSetRef set, const void *value) {
    if (CFSetContainsValue(set, value)) CFSetSetValue(set, value);
}
