// NSMapTable and NSHashTable with weak members. An entry goes when either of its objects does.
#import "weak.h"

typedef struct Entry {
    struct Entry *next;
    NSUInteger hash;
    void *key, *value;
} Entry;

// The pointers that a table had at one moment. Its objects are kept alive.
PRIVATE
@interface OBJRSnapshot : NSEnumerator
@end

@implementation OBJRSnapshot {
    NSMutableData *_pointers;
    NSMutableArray *_objects;
    NSUInteger _position;
}

- (instancetype)init {
    self = [super init];
    _pointers = [NSMutableData new];
    _objects = [NSMutableArray new];
    return self;
}

- (void)dealloc {
    [_pointers release];
    [_objects release];
    [super dealloc];
}

- (void)add:(void *)pointer holding:(Holding)holding {
    if (!pointer) return;
    [_pointers appendBytes:&pointer length:sizeof pointer];
    if (holding.isWeak || holding.isStrong) [_objects addObject:pointer];
}

- (id)nextObject {
    return _position < [_pointers length] / sizeof(id) ? ((id *)[_pointers bytes])[_position++] : nil;
}

- (NSUInteger)enumerateOnce:(NSFastEnumerationState *)state {
    state->state = 1;
    state->itemsPtr = [_pointers mutableBytes];
    state->mutationsPtr = state->extra;
    return [_pointers length] / sizeof(id);
}
@end

PRIVATE
@interface OBJRWeakMapTable : NSMapTable
@end

@implementation OBJRWeakMapTable {
    Holding _keys, _values;
    Entry **_buckets;
    // The entries include those that have gone since the last sweep.
    NSUInteger _bucketCount, _entryCount;
}

- (instancetype)initWithKeyPointerFunctions:(NSPointerFunctions *)keys
                      valuePointerFunctions:(NSPointerFunctions *)values
                                   capacity:(NSUInteger)capacity {
    _keys = holdingFor([keys ?: [NSPointerFunctions pointerFunctionsWithOptions:0] retain]);
    _values = holdingFor([values ?: [NSPointerFunctions pointerFunctionsWithOptions:0] retain]);
    _bucketCount = 7;
    _buckets = calloc(_bucketCount, sizeof *_buckets);
    return self;
}

- (void)dealloc {
    [self removeAllObjects];
    free(_buckets);
    [_keys.functions release];
    [_values.functions release];
    [super dealloc];
}

// A release may come back to this table, so entries are freed only once they are out of it.
- (void)discard:(Entry *)entry {
    for (Entry *next; entry; entry = next) {
        next = entry->next;
        letGo(_keys, &entry->key);
        letGo(_values, &entry->value);
        free(entry);
    }
}

- (void)removeEntries:(BOOL)evenLive {
    Entry *removed = NULL;
    for (NSUInteger bucket = 0; bucket < _bucketCount; bucket++) {
        for (Entry **link = &_buckets[bucket], *entry; (entry = *link);) {
            if (evenLive || hasGone(_keys, &entry->key) || hasGone(_values, &entry->value)) {
                *link = entry->next;
                entry->next = removed;
                removed = entry;
                _entryCount--;
            } else {
                link = &entry->next;
            }
        }
    }
    [self discard:removed];
}

- (void)makeRoom {
    if (_entryCount < _bucketCount) return;
    [self removeEntries:NO];
    if (2 * _entryCount < _bucketCount) return;
    NSUInteger count = 2 * _bucketCount + 1;
    Entry **buckets = calloc(count, sizeof *buckets);
    for (NSUInteger bucket = 0; bucket < _bucketCount; bucket++) {
        for (Entry *entry = _buckets[bucket], *next; entry; entry = next) {
            next = entry->next;
            entry->next = buckets[entry->hash % count];
            buckets[entry->hash % count] = entry;
        }
    }
    free(_buckets);
    _buckets = buckets;
    _bucketCount = count;
}

- (NSUInteger)hashOf:(void *)key {
    return [_keys.functions hashFunction](key, [_keys.functions sizeFunction]);
}

// The link that leads to the key's entry, or the null one at the end of its bucket.
- (Entry **)linkFor:(void *)key {
    NSUInteger hash = [self hashOf:key];
    Entry **link = &_buckets[hash % _bucketCount];
    for (; *link; link = &(*link)->next) {
        if ((*link)->hash != hash || hasGone(_keys, &(*link)->key)) continue;
        if ((*link)->key == key) break;
        void *other = held(_keys, &(*link)->key);
        if (other && [_keys.functions isEqualFunction](other, key, [_keys.functions sizeFunction])) break;
    }
    return link;
}

- (id)objectForKey:(id)key {
    Entry *entry = *[self linkFor:key];
    return entry ? held(_values, &entry->value) : nil;
}

- (id)keyEqualTo:(id)key {
    Entry *entry = *[self linkFor:key];
    return entry ? held(_keys, &entry->key) : nil;
}

- (void)setObject:(id)value forKey:(id)key {
    if (!key && (_keys.isWeak || _keys.isStrong)) return;
    if (!value && (_values.isWeak || _values.isStrong)) return [self removeObjectForKey:key];
    Entry *entry = calloc(1, sizeof *entry);
    hold(_keys, &entry->key, key);
    hold(_values, &entry->value, value);
    entry->hash = [self hashOf:key];
    [self removeObjectForKey:key];
    [self makeRoom];
    entry->next = _buckets[entry->hash % _bucketCount];
    _buckets[entry->hash % _bucketCount] = entry;
    _entryCount++;
}

- (void)removeObjectForKey:(id)key {
    Entry **link = [self linkFor:key], *entry = *link;
    if (!entry) return;
    *link = entry->next;
    entry->next = NULL;
    _entryCount--;
    [self discard:entry];
}

- (void)removeAllObjects {
    [self removeEntries:YES];
}

- (NSUInteger)count {
    [self removeEntries:NO];
    return _entryCount;
}

- (OBJRSnapshot *)snapshotOfKeys:(BOOL)ofKeys {
    [self removeEntries:NO];
    OBJRSnapshot *snapshot = [[OBJRSnapshot new] autorelease];
    Holding holding = ofKeys ? _keys : _values;
    @autoreleasepool {
        for (NSUInteger bucket = 0; bucket < _bucketCount; bucket++) {
            for (Entry *entry = _buckets[bucket]; entry; entry = entry->next) {
                [snapshot add:held(holding, ofKeys ? &entry->key : &entry->value) holding:holding];
            }
        }
    }
    return snapshot;
}

- (NSEnumerator *)keyEnumerator {
    return [self snapshotOfKeys:YES];
}

- (NSEnumerator *)objectEnumerator {
    return [self snapshotOfKeys:NO];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)size {
    return state->state ? 0 : [[self snapshotOfKeys:YES] enumerateOnce:state];
}

- (NSPointerFunctions *)keyPointerFunctions {
    return _keys.functions;
}

- (NSPointerFunctions *)valuePointerFunctions {
    return _values.functions;
}

- (id)copyWithZone:(NSZone *)zone {
    NSMapTable *copy = [[OBJRWeakMapTable alloc] initWithKeyPointerFunctions:_keys.functions
                                                       valuePointerFunctions:_values.functions
                                                                    capacity:0];
    for (id key in self) [copy setObject:[self objectForKey:key] forKey:key];
    return copy;
}
@end

PRIVATE
@interface OBJRWeakHashTable : NSHashTable
@end

@implementation OBJRWeakHashTable {
    OBJRWeakMapTable *_members;
}

- (instancetype)initWithPointerFunctions:(NSPointerFunctions *)functions capacity:(NSUInteger)capacity {
    NSPointerFunctionsOptions unused = NSPointerFunctionsOpaqueMemory | NSPointerFunctionsOpaquePersonality;
    _members = [[OBJRWeakMapTable alloc] initWithKeyPointerFunctions:functions
                                               valuePointerFunctions:[NSPointerFunctions pointerFunctionsWithOptions:unused]
                                                            capacity:capacity];
    return self;
}

- (void)dealloc {
    [_members release];
    [super dealloc];
}

- (void)addObject:(id)object {
    @autoreleasepool {
        if (![_members keyEqualTo:object]) [_members setObject:nil forKey:object];
    }
}

- (id)member:(id)object {
    return [_members keyEqualTo:object];
}

- (void)removeObject:(id)object {
    [_members removeObjectForKey:object];
}

- (NSUInteger)count {
    return [_members count];
}

- (NSEnumerator *)objectEnumerator {
    return [_members keyEnumerator];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)size {
    return [_members countByEnumeratingWithState:state objects:buffer count:size];
}

- (NSPointerFunctions *)pointerFunctions {
    return [_members keyPointerFunctions];
}

- (id)copyWithZone:(NSZone *)zone {
    OBJRWeakHashTable *copy = [OBJRWeakHashTable alloc];
    copy->_members = [_members copy];
    return copy;
}
@end

// Base's own table is given up before it is initialized, so it has nothing to release.
WRAPPER(id, initMapTable, id self, SEL command, id keys, id values, NSUInteger capacity) {
    if (!holdingFor(keys).isWeak && !holdingFor(values).isWeak) return initMapTableInBase(self, command, keys, values, capacity);
    NSDeallocateObject(self);
    return [[OBJRWeakMapTable alloc] initWithKeyPointerFunctions:keys valuePointerFunctions:values capacity:capacity];
}

WRAPPER(id, initHashTable, id self, SEL command, id functions, NSUInteger capacity) {
    if (!holdingFor(functions).isWeak) return initHashTableInBase(self, command, functions, capacity);
    NSDeallocateObject(self);
    return [[OBJRWeakHashTable alloc] initWithPointerFunctions:functions capacity:capacity];
}

AT_LOAD(makeWeakTablesZero) {
    WRAP(CLASS(NSConcreteMapTable), initWithKeyPointerFunctions:valuePointerFunctions:capacity:, initMapTable);
    WRAP(CLASS(NSConcreteHashTable), initWithPointerFunctions:capacity:, initHashTable);
}
