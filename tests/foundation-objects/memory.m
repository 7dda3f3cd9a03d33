// Pools, zones, counts and allocators, without ARC. Also the functions between names and things.
//# variants: chained native-O2
//# run: $RUN ./main
#import "show.h"

static int freed;

@interface Counted : NSObject {
@public
    int number;
}
@end
@implementation Counted
- (void)dealloc { freed++; [super dealloc]; }
@end

static void *allocate(CFIndex size, CFOptionFlags hint, void *info) { return ++*(int *)info, malloc(size); }
static void deallocate(void *memory, void *info) { --*(int *)info, free(memory); }
static void release(const void *info) { *(int *)info = -1; }

int main(int count, char **words) {
    NSAutoreleasePool *outermost = [NSAutoreleasePool new];
    if (count > 1) {
        id dead = [Counted new];
        [dead release];
        [dead description];
    }
    NSAutoreleasePool *outer = [[NSAutoreleasePool alloc] init];
    [[Counted new] autorelease];
    NSAutoreleasePool *inner = [NSAutoreleasePool new];
    [NSAutoreleasePool addObject:[Counted new]];
    [inner drain];
    SHOW(@"%d", freed); //> 1
    [[NSAutoreleasePool new] addObject:[Counted new]];
    RAISES([outer retain]); //> NSInvalidArgumentException: *** -[NSAutoreleasePool retain]: Cannot retain an autorelease pool
    [outer release];
    SHOW(@"%d", freed); //> 3

    Counted *object = NSAllocateObject(Counted.class, 16, NULL);
    object->number = 4;
    NSIncrementExtraRefCount(object);
    Counted *copy = NSCopyObject(object, 0, NSDefaultMallocZone());
    SHOW(@"%lu %lu %d", NSExtraRefCount(object), NSExtraRefCount(copy), copy->number); //> 1 0 4
    SHOW(@"%d", NSDecrementExtraRefCountWasZero(object)); //> 0
    SHOW(@"%d", NSDecrementExtraRefCountWasZero(object)); //> 1
    NSDeallocateObject(object);

    NSZone *zone = NSCreateZone(100, 100, YES);
    NSSetZoneName(zone, @"mine");
    char *bytes = NSZoneRealloc(zone, NSZoneCalloc(zone, 4, 4), 64), *pages = NSAllocateMemoryPages(10);
    NSCopyMemoryPages("abc", pages, 4);
    SHOW(@"%@ %d %s %d %d", NSZoneName(zone), bytes[15], pages, NSRoundUpToMultipleOfPageSize(1) == 1UL << NSLogPageSize(), NSRealMemoryAvailable() > NSPageSize()); //> mine 0 abc 1 1
    NSDeallocateMemoryPages(pages, 10);
    NSZoneFree(zone, bytes);
    NSRecycleZone(zone);

    SHOW(@"%@ %@ %@ %@", copy, Counted.class, copy.className, copy.classForCoder); //> <Counted: 0x> Counted Counted Counted
    [Counted setVersion:3];
    SHOW(@"%ld %ld", Counted.version, NSObject.version); //> 3 0
    SHOW(@"%@ %@ %@ %@", NSClassFromString(@"Counted"), NSClassFromString(@"Counted\0x"), NSStringFromSelector(NSSelectorFromString(@"é:")), NSStringFromProtocol(NSProtocolFromString(@"NSCopying"))); //> Counted (null) é: NSCopying
    NSUInteger size, alignment;
    const char *rest = NSGetSizeAndAlignment("{a=c[3d]}16i", &size, &alignment);
    SHOW(@"%lu %lu %s", size, alignment, rest); //> 32 8 16i
    RAISES(NSGetSizeAndAlignment("~", NULL, NULL)); //> NSInvalidArgumentException: NSGetSizeAndAlignment(): unsupported type encoding spec '~' at '~' in '~'
    int calls = 0;
    SHOW(@"%d %d", MAX(MIN(++calls, 7), ABS(-3)), kNilOptions); //> 3 0

    SHOW(@"%ld", CFGetRetainCount(CFRetain(copy))); //> 2
    CFRelease(CFAutorelease(copy));
    SHOW(@"%d %d %@ %@", CFEqual(@[ @1 ], @[ @1 ]), CFHash(@"a") == @"a".hash, [(id)CFCopyTypeIDDescription(CFGetTypeID(kCFNull)) autorelease], [(id)CFCopyTypeIDDescription(CFGetTypeID(copy)) autorelease]); //> 1 1 CFNull CFType
    CFShow(@"shown"); //2> shown
    int live = 0;
    CFAllocatorRef counting = CFAllocatorCreate(NULL, &(CFAllocatorContext){.info = &live, .release = release, .allocate = allocate, .deallocate = deallocate});
    void *memory = CFAllocatorAllocate(counting, 8, 0);
    SHOW(@"%d %p %ld", live, CFAllocatorAllocate(kCFAllocatorNull, 8, 0), CFAllocatorGetPreferredSizeForSize(counting, 9, 0)); //> 1 0x 9
    CFAllocatorReallocate(counting, memory, 0, 0);
    SHOW(@"%d %d", live, CFAllocatorGetDefault() == kCFAllocatorSystemDefault); //> 0 1
    CFRelease(counting);
    SHOW(@"%d", live); //> -1
    [outermost drain];
}

//# run: env NSZombieEnabled=YES $RUN ./main zombie
//# signal: SIGABRT
//2> {{.*}}*** -[Counted description]: message sent to deallocated instance {{.*}}
