// Collections with callbacks of every kind, and the bridge to Foundation under ARC.
//# variants: opcodes native-O2
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

static int owned;
static const void *retain(CFAllocatorRef allocator, const void *value) { return owned++, value; }
static void release(CFAllocatorRef allocator, const void *value) { owned--; }
static void add(const void *key, const void *value, void *sum) { *(long *)sum += (long)key * (long)value; }
static CFComparisonResult compare(const void *one, const void *other, void *context) { return (long)one - (long)other; }

static void words(void) {
    CFArrayCallBacks counting = {0, retain, release};
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &counting);
    for (long value = 0; value < 100; value++) CFArrayAppendValue(array, (void *)(value * 37 % 100));
    CFArraySortValues(array, CFRangeMake(0, 100), compare, NULL);
    CFArrayReplaceValues(array, CFRangeMake(1, 90), (const void *[]){(void *)7}, 1);
    CFArrayRef copy = CFArrayCreateCopy(NULL, array);
    printf("%ld %ld %ld %d %d\n", CFArrayGetCount(copy), (long)CFArrayGetValueAtIndex(copy, 2),
           CFArrayGetFirstIndexOfValue(copy, CFRangeMake(0, 11), NULL), CFEqual(array, copy), owned); //> 11 91 0 1 22
    CFRelease(array);
    CFRelease(copy);

    CFMutableDictionaryRef table = CFDictionaryCreateMutable(NULL, 0, NULL, &(CFDictionaryValueCallBacks){0, retain, release});
    for (long key = 0; key < 1000; key++) CFDictionarySetValue(table, (void *)key, (void *)(key % 2));
    CFDictionaryAddValue(table, (void *)1, (void *)5);
    CFDictionaryReplaceValue(table, (void *)5000, (void *)5);
    CFDictionaryRemoveValue(table, (void *)999);
    long sum = 0;
    CFDictionaryApplyFunction(table, add, &sum);
    printf("%ld %d %d %d\n", sum, owned, CFDictionaryContainsKey(table, NULL), CFDictionaryContainsKey(table, (void *)999)); //> 249001 999 1 0
    CFRelease(table);

    CFSetRef set = CFSetCreate(NULL, (const void *[]){NULL, (void *)1, (void *)1}, 3, &(CFSetCallBacks){0, retain, release});
    printf("%ld %d %d\n", CFSetGetCount(set), CFSetContainsValue(set, NULL), CFSetContainsValue(set, (void *)2)); //> 2 1 0
    CFRelease(set);
    printf("%d\n", owned); //> 0
}

static void bridges(void) {
    __weak id watched;
    @autoreleasepool {
        // A key that cannot be copied.
        NSObject *key = [NSObject new];
        watched = key;
        CFMutableDictionaryRef table = CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
        CFDictionarySetValue(table, (__bridge void *)key, CFSTR("value"));
        NSMutableDictionary *dictionary = CFBridgingRelease(table);
        for (id each in dictionary) printf("%d %s\n", each == key, [dictionary[each] UTF8String]); //> 1 value
        [dictionary removeAllObjects];
        dictionary[@"k"] = @[ (__bridge id)kCFBooleanFalse, (__bridge id)kCFNull ];
        NSData *json = [NSJSONSerialization dataWithJSONObject:dictionary options:0 error:NULL];
        printf("%.*s\n", (int)json.length, (char *)json.bytes); //> {"k":{{ ?}}[false,{{ ?}}null]}
    }
    printf("%d\n", !watched); //> 1

    CFArrayRef array = CFBridgingRetain(@[ @"a", @2 ]);
    NSString *first = (__bridge NSString *)CFArrayGetValueAtIndex(array, 0);
    printf("%s %d %d\n", first.UTF8String, CFGetTypeID(array) == CFArrayGetTypeID(),
           CFArrayContainsValue(array, CFRangeMake(0, 2), (__bridge void *)@2.0)); //> a 1 1
    CFRelease(array);
    printf("%d\n", (__bridge CFBooleanRef)@YES == kCFBooleanTrue); //> 1
}

int main(void) {
    @autoreleasepool {
        words();
        bridges();
    }
}
