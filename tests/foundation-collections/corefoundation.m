// CoreFoundation's collections, with standard callbacks, a program's own, and none.
//# variants: chained
//# flags: -fobjc-arc
#import "support.h"

#define WORD(number) ((const void *)(long)(number))

static int owned;
static const void *retain(CFAllocatorRef allocator, const void *value) { return owned++, value; }
static void release(CFAllocatorRef allocator, const void *value) { owned--; }
static const void *retainInfo(const void *info) { return owned++, info; }
static void releaseInfo(const void *info) { owned--; }
static Boolean sameDigit(const void *first, const void *second) { return (long)first % 10 == (long)second % 10; }
static CFHashCode digit(const void *value) { return (long)value % 10; }
static CFComparisonResult compare(const void *first, const void *second, void *sign) { return ((long)first - (long)second) * (long)sign; }
static CFComparisonResult compareObjects(const void *first, const void *second, void *context) { return (long)[(__bridge NSString *)first compare:(__bridge id)second]; }
static void print(const void *value, void *end) { printf("%ld%s", (long)value, (char *)end); }
static void addProduct(const void *key, const void *value, void *sum) { *(long *)sum += (long)key * (long)value; }
static CFRange all(CFArrayRef array) { return CFRangeMake(0, CFArrayGetCount(array)); }

static void arrays(void) {
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &(CFArrayCallBacks){0, retain, release, NULL, sameDigit});
    CFArrayRef bare = CFArrayCreate(NULL, (const void *[]){WORD(13), NULL, WORD(7)}, 3, NULL);
    CFArrayAppendArray(array, bare, all(bare));
    CFArrayInsertValueAtIndex(array, 0, WORD(23)), CFArraySetValueAtIndex(array, 4, WORD(1)), CFArraySetValueAtIndex(array, 3, WORD(8));
    CFArrayExchangeValuesAtIndices(array, 0, 4);
    CFArrayApplyFunction(array, all(array), print, " ");
    SAY(@"%ld %ld %ld %d %d", CFArrayGetCountOfValue(array, all(array), WORD(3)), CFArrayGetFirstIndexOfValue(array, all(array), WORD(3)),
        CFArrayGetLastIndexOfValue(array, all(array), WORD(3)), CFArrayContainsValue(bare, all(bare), WORD(3)), owned); //> 1 13 0 8 23 2 1 4 0 5
    CFArraySortValues(array, all(array), compare, (void *)1);
    CFArrayRemoveValueAtIndex(array, 0);
    const void *values[4];
    CFArrayGetValues(array, all(array), values);
    SAY(@"%ld %ld %ld", (long)values[3], CFArrayBSearchValues(array, all(array), WORD(9), compare, (void *)1), CFArrayBSearchValues(array, all(array), WORD(99), compare, (void *)1)); //> 23 2 4
    CFMutableArrayRef copy = CFArrayCreateMutableCopy(NULL, 0, array);
    SAY(@"%d %d %d", CFEqual(copy, array), owned, CFGetTypeID(copy) == CFArrayGetTypeID()); //> 1 8 1
    RAISES_NAME(CFArrayAppendValue((CFMutableArrayRef)bare, NULL)); //> NSInternalInconsistencyException
    RAISES_NAME(CFArrayGetValueAtIndex(bare, -1)); //> NSRangeException
    CFArrayRemoveAllValues(array);
    CFRelease(array), CFRelease(bare), CFRelease(copy);

    // With no callbacks, an NSMutableArray that does not retain.
    NSMutableArray *unretaining = CFBridgingRelease(CFArrayCreateMutable(NULL, 0, NULL));
    @autoreleasepool { [unretaining addObject:key(1, 1)]; }
    SAY(@"%lu %ld", unretaining.count, liveKeys); //> 1 0

    NSMutableArray *objects = CFBridgingRelease(CFArrayCreateMutable(NULL, 0, &kCFTypeArrayCallBacks));
    array = (__bridge CFMutableArrayRef)objects;
    CFArrayReplaceValues(array, all(array), (const void *[]){CFSTR("c"), CFSTR("a")}, 2), CFArrayAppendValue(array, CFSTR("b"));
    CFArraySortValues(array, all(array), compareObjects, NULL);
    SAY(@"%@", joined(objects)); //> a,b,c
}

static void dictionaries(void) {
    CFDictionaryKeyCallBacks digits = {0, retain, release, NULL, sameDigit, digit};
    CFDictionaryRef fixed = CFDictionaryCreate(NULL, (const void *[]){WORD(1), WORD(2)}, (const void *[]){NULL, WORD(5)}, 2, &digits, NULL);
    CFMutableDictionaryRef table = CFDictionaryCreateMutableCopy(NULL, 0, fixed);
    const void *value = WORD(9), *keys[2];
    CHECK(CFEqual(table, fixed) && CFDictionaryGetValueIfPresent(table, WORD(11), &value) && !value);
    CFDictionaryAddValue(table, WORD(12), WORD(6)), CFDictionaryReplaceValue(table, WORD(3), WORD(6)), CFDictionarySetValue(table, WORD(21), WORD(5));
    long sum = 0;
    CFDictionaryApplyFunction(table, addProduct, &sum);
    CFDictionaryGetKeysAndValues(table, keys, NULL);
    SAY(@"%ld %ld %ld %ld %d %d", sum, (long)keys[0] + (long)keys[1], CFDictionaryGetCountOfValue(table, WORD(5)), CFDictionaryGetCountOfKey(table, WORD(3)), CFDictionaryContainsValue(table, NULL), owned); //> 15 3 2 0 0 4
    CHECK([[(__bridge id)table description] containsString:@"<0x2> = <0x5>"]);
    CFDictionaryRemoveValue(table, WORD(2));
    CHECK(CFDictionaryGetCount(table) == 1 && !CFDictionaryGetValue(table, WORD(2)));
    CFDictionaryRemoveAllValues(table);
    CFRelease(table), CFRelease(fixed);

    NSDictionary *numbered = CFBridgingRelease(CFDictionaryCreate(NULL, (const void *[]){NULL, WORD(8)}, (const void *[]){CFSTR("a"), CFSTR("b")}, 2, NULL, &kCFTypeDictionaryValueCallBacks));
    SAY(@"%@", sorted(numbered.objectEnumerator)); //> a,b

    NSMutableString *name = @"name".mutableCopy;
    NSMutableDictionary *copying = CFBridgingRelease(CFDictionaryCreateMutable(NULL, 0, &kCFCopyStringDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks));
    CFDictionarySetValue((__bridge void *)copying, (__bridge void *)name, CFSTR("v"));
    [name setString:@"other"];
    copying[name] = @"w";
    CHECK([@{@"name" : @"v", @"other" : @"w"} isEqual:copying]);
    NSObject *uncopyable = [NSObject new];
    NSDictionary *retaining = CFBridgingRelease(CFDictionaryCreate(NULL, (const void *[]){(__bridge void *)uncopyable}, (const void *[]){CFSTR("v")}, 1, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks));
    SAY(@"%@", retaining.mutableCopy[uncopyable]); //> v
}

static void setsAndBags(void) {
    CFMutableSetRef set = CFSetCreateMutable(NULL, 0, &(CFSetCallBacks){0, retain, release, NULL, sameDigit, digit});
    CFSetAddValue(set, WORD(1)), CFSetAddValue(set, WORD(11)), CFSetReplaceValue(set, WORD(2)), CFSetSetValue(set, WORD(3)), CFSetSetValue(set, WORD(13));
    CFSetRef copy = CFSetCreateCopy(NULL, set);
    CHECK(CFEqual(set, copy) && CFSetGetCount(copy) == 2 && CFSetGetValue(copy, WORD(21)) == WORD(1) && !CFSetGetValueIfPresent(copy, WORD(2), NULL));
    CFSetRemoveValue(set, WORD(1));
    CFSetApplyFunction(set, print, "\n"); //> 13
    CFSetRemoveAllValues(set);
    CFRelease(set), CFRelease(copy);
    Key *newer = key(1, 1);
    NSMutableSet *objects = [NSMutableSet setWithObject:key(1, 1)];
    CFSetReplaceValue((__bridge void *)objects, (__bridge void *)newer);
    const void *values[3];
    CFSetGetValues((__bridge void *)objects, values);
    CHECK(values[0] == (__bridge void *)newer);

    CFBagRef fixed = CFBagCreate(NULL, (const void *[]){WORD(1), WORD(11), WORD(2)}, 3, &(CFBagCallBacks){0, retain, release, NULL, sameDigit, digit});
    CFMutableBagRef bag = CFBagCreateMutableCopy(NULL, 0, fixed);
    CHECK(CFEqual(bag, fixed) && CFGetTypeID(bag) == CFBagGetTypeID());
    CFBagAddValue(bag, WORD(21)), CFBagRemoveValue(bag, WORD(2)), CFBagRemoveValue(bag, WORD(1)), CFBagReplaceValue(bag, WORD(5)), CFBagSetValue(bag, WORD(31));
    CFBagGetValues(bag, values);
    CFBagApplyFunction(bag, print, " ");
    SAY(@"%ld %ld %d %ld", CFBagGetCount(bag), CFBagGetCountOfValue(bag, WORD(1)), CFBagContainsValue(bag, WORD(2)), (long)CFBagGetValue(bag, values[1])); //> 31 31 2 2 0 31
    CFBagRemoveAllValues(bag);
    CHECK(CFBagGetCount(bag) == 0 && !CFBagGetValueIfPresent(bag, WORD(1), NULL));
    CFRelease(bag), CFRelease(fixed);
}

static void heaps(void) {
    CFBinaryHeapRef heap = CFBinaryHeapCreate(NULL, 0, &(CFBinaryHeapCallBacks){0, retain, release, NULL, compare}, &(CFBinaryHeapCompareContext){0, (void *)-1, retainInfo, releaseInfo});
    for (long i = 0; i < 100; i++) CFBinaryHeapAddValue(heap, WORD(i * 37 % 100));
    for (long i = 99; i > 2; i--) CHECK(CFBinaryHeapGetMinimum(heap) == WORD(i)), CFBinaryHeapRemoveMinimumValue(heap);
    CFBinaryHeapRef copy = CFBinaryHeapCreateCopy(NULL, 0, heap);
    CFBinaryHeapApplyFunction(copy, print, " ");
    SAY(@"%d %ld %d", CFEqual(heap, copy), CFBinaryHeapGetCount(copy), CFBinaryHeapContainsValue(copy, WORD(3))); //> 2 1 0 1 3 0
    CFBinaryHeapRemoveAllValues(heap), CFBinaryHeapRemoveMinimumValue(heap);
    CHECK(!CFBinaryHeapGetMinimumIfPresent(heap, NULL));
    CFRelease(heap), CFRelease(copy);
    heap = CFBinaryHeapCreate(NULL, 0, &kCFStringBinaryHeapCallBacks, NULL);
    CFBinaryHeapAddValue(heap, CFSTR("b")), CFBinaryHeapAddValue(heap, CFSTR("a"));
    const void *values[2];
    CFBinaryHeapGetValues(heap, values);
    SAY(@"%@%@", values[0], values[1]); //> ab
    CFRelease(heap);
}

static void bitVectors(void) {
    CFBitVectorRef fixed = CFBitVectorCreate(NULL, (UInt8[]){0x11, 0x22, 0xff}, 20);
    CFRange whole = CFRangeMake(0, 20);
    SAY(@"%ld %ld %ld %u %d", CFBitVectorGetCountOfBit(fixed, whole, 1), CFBitVectorGetFirstIndexOfBit(fixed, whole, 1), CFBitVectorGetLastIndexOfBit(fixed, whole, 0),
        CFBitVectorGetBitAtIndex(fixed, 7), CFBitVectorContainsBit(fixed, CFRangeMake(0, 3), 1)); //> 8 3 15 1 0
    CFMutableBitVectorRef bits = CFBitVectorCreateMutableCopy(NULL, 0, fixed);
    CHECK(CFEqual(bits, fixed));
    CFBitVectorSetCount(bits, 24), CFBitVectorFlipBits(bits, CFRangeMake(6, 4)), CFBitVectorSetBits(bits, CFRangeMake(17, 2), 0);
    CFBitVectorSetBitAtIndex(bits, 0, 1), CFBitVectorFlipBitAtIndex(bits, 23);
    UInt8 bytes[3];
    CFBitVectorGetBits(bits, CFRangeMake(0, 24), bytes);
    printf("%02x %02x %02x\n", bytes[0], bytes[1], bytes[2]); //> 92 e2 91
    CFBitVectorSetAllBits(bits, 1), CFBitVectorGetBits(bits, CFRangeMake(3, 10), bytes);
    printf("%02x %02x\n", bytes[0], bytes[1]); //> ff c0
    RAISES_NAME(CFBitVectorGetBitAtIndex(fixed, 20)); //> NSRangeException
    CFRelease(bits), CFRelease(fixed);
}

static CFTreeRef node(long number) { return (CFTreeRef)CFAutorelease(CFTreeCreate(NULL, &(CFTreeContext){0, (void *)number, retainInfo, releaseInfo})); }
static const void *numberOf(const void *tree) {
    CFTreeContext context = {0};
    return CFTreeGetContext((CFTreeRef)tree, &context), context.info;
}
static void printNode(const void *tree, void *end) { print(numberOf(tree), end); }
static CFComparisonResult compareNodes(const void *first, const void *second, void *sign) { return compare(numberOf(first), numberOf(second), sign); }

static void trees(void) {
    CFTreeRef root = node(0), middle = node(2), children[3];
    CFTreeAppendChild(root, middle), CFTreePrependChild(root, node(3)), CFTreeAppendChild(root, node(1)), CFTreeInsertSibling(middle, node(4));
    CFTreeApplyFunctionToChildren(root, printNode, " ");
    CFTreeRemove(middle), CFTreeSortChildren(root, compareNodes, (void *)1), CFTreeGetChildren(root, children);
    CFTreeApplyFunctionToChildren(root, printNode, " ");
    SAY(@"%ld", CFTreeGetChildCount(root)); //> 3 2 4 1 1 3 4 3
    CHECK(CFTreeGetFirstChild(root) == children[0] && CFTreeGetNextSibling(children[0]) == CFTreeGetChildAtIndex(root, 1) && !CFTreeGetParent(middle));
    RAISES_NAME(CFTreeAppendChild(CFTreeGetFirstChild(root), root)); //> NSInvalidArgumentException
    // A chain that is far deeper than a stack could release.
    CFTreeRef tip = middle;
    for (int i = 0; i < 30000; i++) @autoreleasepool {
        CFTreeAppendChild(tip, node(i));
        tip = CFTreeGetFirstChild(tip);
    }
    CHECK(CFTreeFindRoot(tip) == middle);
    CFTreeSetContext(root, &(CFTreeContext){0}), CFTreeRemoveAllChildren(root);
}

int main(void) {
    @autoreleasepool {
        arrays(), dictionaries(), setsAndBags(), heaps(), bitVectors(), trees();
    }
    SAY(@"%d %ld", owned, liveKeys); //> 0 0
}
