// What observers are told: options, types, paths, dependent keys, to-many changes and dictionaries.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "show.h"

enum { NEW = NSKeyValueObservingOptionNew, BOTH = NEW | NSKeyValueObservingOptionOld };
typedef struct { long a[5]; } Wide;

@interface Node : NSObject {
    int _hidden;
}
@property int number, manual;
@property float ratio;
@property Wide wide;
@property id URL, name;
@property Node *next;
@property(weak) Node *parent;
@property NSArray *list;
@property NSSet *tags;
@property NSMutableArray *items;
@end
@implementation Node
+ (BOOL)automaticallyNotifiesObserversOfManual { return NO; }
+ (NSSet *)keyPathsForValuesAffectingTotal { return [NSSet setWithObjects:@"number", @"twice", @"next.total", nil]; }
+ (NSSet *)keyPathsForValuesAffectingTwice { return [NSSet setWithObjects:@"number", @"total", nil]; }
+ (NSSet *)keyPathsForValuesAffectingAlias { return [NSSet setWithObject:@"next"]; }
+ (void)initialize { [self setKeys:@[ @"ratio" ] triggerChangeNotificationsForDependentKey:@"half"]; }
- (int)total { return _number + _next.total; }
- (int)twice { return 2 * _number; }
- (float)half { return _ratio / 2; }
- (Node *)alias { return _next; }
- (int)broken { return 0; }
- (void)setBroken:(int)value { [NSException raise:@"Broken" format:@"setter"]; }
- (void)insertObject:(id)object inItemsAtIndex:(NSUInteger)index { [_items insertObject:object atIndex:index]; }
- (void)removeItemsAtIndexes:(NSIndexSet *)indexes { [_items removeObjectsAtIndexes:indexes]; }
@end

@interface Watcher : NSObject
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    NSMutableString *line = [NSMutableString stringWithFormat:@"%s%@", (char *)context ?: "", path];
    for (NSString *key in @[ @"kind", @"old", @"new", @"notificationIsPrior" ])
        if (change[key]) [line appendFormat:@" %@=%@", key, change[key]];
    if (change[@"indexes"]) [line appendFormat:@" at %lu", [change[@"indexes"] firstIndex]];
    show(line);
}
@end

static Watcher *watcher;

static id watch(id object, NSString *path, NSUInteger options) {
    [object addObserver:watcher forKeyPath:path options:options context:NULL];
    return object;
}

static void basics(void) {
    Node *node = watch([Node new], @"number", BOTH | NSKeyValueObservingOptionInitial | NSKeyValueObservingOptionPrior); //> number kind=1 new=0
    node.number = 1; //> number kind=1 old=0 notificationIsPrior=1
    //> number kind=1 old=0 new=1
    SHOW(@"%@ %@ %@ %d", node.class, object_getClass(node), node.superclass, node.observationInfo != NULL); //> Node NSKVONotifying_Node NSObject 1
    [node removeObserver:watcher forKeyPath:@"number"];
    node.number = 2;
    SHOW(@"%@ %d", object_getClass(node), node.observationInfo != NULL); //> Node 0
    RAISES([node removeObserver:watcher forKeyPath:@"number"]);
    //> NSRangeException: Cannot remove an observer <Watcher 0x> for the key path "number" from <Node 0x> because it is not registered as an observer.

    void *a = "a:", *b = "b:";
    [node addObserver:watcher forKeyPath:@"name" options:0 context:a];
    [node addObserver:watcher forKeyPath:@"name" options:BOTH context:b];
    [node setValue:@"x" forKey:@"name"]; //> b:name kind=1 old=<null> new=x
    //> a:name kind=1
    [node removeObserver:watcher forKeyPath:@"name" context:a];
    node.name = nil; //> b:name kind=1 old=x new=<null>

    for (NSString *key in @[ @"ratio", @"URL", @"hidden", @"manual", @"broken" ]) watch(node, key, NEW);
    watch(node, @"wide", 0);
    node.ratio = 1.5; //> ratio kind=1 new=1.5
    node.URL = @"u"; //> URL kind=1 new=u
    node.wide = (Wide){{1, 2, 3, 4, 5}}; //> wide kind=1
    SHOW(@"%ld", node.wide.a[4]); //> 5
    [node setValue:@7 forKey:@"hidden"]; //> hidden kind=1 new=7
    node.manual = 1;
    [node setValue:@2 forKey:@"manual"];
    [node didChangeValueForKey:@"manual"];
    [node willChangeValueForKey:@"manual"];
    [node didChangeValueForKey:@"manual"]; //> manual kind=1 new=2
    RAISES(node.broken = 1); //> Broken: setter
    [node didChangeValueForKey:@"broken"];

    show(object_getClass(watch([Node new], @"hidden", 0))); //> NSKVONotifying_Node

    NSObject *deaf = [NSObject new];
    RAISES([node addObserver:deaf forKeyPath:@"number" options:NSKeyValueObservingOptionInitial context:NULL]); //> NSInternalInconsistencyException: {{.*}}message was received but not handled. Key path: number {{.*}}
    deaf = nil;
    RAISES(watch(@[], @"count", 0)); //> NSInvalidArgumentException: [<{{\w+}} 0x> addObserver:forKeyPath:options:context:] is not supported. Key path: count
}

static void paths(void) {
    Node *head = watch([Node new], @"next.next.number", BOTH), *middle = [Node new], *tail = [Node new];
    head.next = middle; //> next.next.number kind=1 old=<null> new=<null>
    middle.next = tail; //> next.next.number kind=1 old=<null> new=0
    tail.number = 3; //> next.next.number kind=1 old=0 new=3
    head.next = nil; //> next.next.number kind=1 old=3 new=<null>
    tail.number = 4;
    SHOW(@"%@ %d", object_getClass(tail), middle.observationInfo != NULL); //> Node 0
    [head removeObserver:watcher forKeyPath:@"next.next.number"];

    // Keys depend on one another in a circle, and along a chain of objects.
    watch(head, @"total", BOTH);
    head.number = 1; //> total kind=1 old=0 new=1
    head.next = middle; //> total kind=1 old=1 new=5
    tail.number = 9; //> total kind=1 old=5 new=10
    [head removeObserver:watcher forKeyPath:@"total"];
    watch(head, @"alias.number", NEW);
    head.next = tail; //> alias.number kind=1 new=9
    middle.number = 1;
    tail.number = 2; //> alias.number kind=1 new=2
    watch(head, @"half", NEW);
    head.ratio = 3; //> half kind=1 new=1.5

    // The observed object goes first, and then one in the middle of a path.
    head = nil;
    @autoreleasepool {
        Node *brief = watch([Node new], @"next.name", 0);
        brief.next = middle; //> next.name kind=1
    }
    middle.name = @"unheard";
    show(object_getClass(middle)); //> Node
    @autoreleasepool {
        Node *parent = [Node new];
        middle.parent = parent;
        watch(middle, @"parent.number", NEW);
        parent.number = 6; //> parent.number kind=1 new=6
    }
    [middle removeObserver:watcher forKeyPath:@"parent.number"];
    middle.list = @[];
    RAISES(watch(middle, @"list.name", 0)); //> NSInvalidArgumentException: {{.*}} is not supported. Key path: name
    RAISES(watch(middle, @"absent.name", 0)); //> NSUnknownKeyException: {{.*}}
    SHOW(@"%d", middle.observationInfo != NULL); //> 0
}

static void collections(void) {
    Node *node = [Node new];
    node.items = [NSMutableArray array];
    for (NSString *key in @[ @"items", @"list", @"tags" ]) watch(node, key, BOTH);
    [node insertObject:@1 inItemsAtIndex:0]; //> items kind=2 new=( 1 ) at 0
    [[node mutableArrayValueForKey:@"items"] addObject:@2]; //> items kind=2 new=( 2 ) at 1
    [[node mutableArrayValueForKey:@"items"] removeLastObject]; //> items kind=3 old=( 2 ) at 1
    NSMutableArray *list = [node mutableArrayValueForKey:@"list"];
    [list addObject:@"a"]; //> list kind=2 new=( a ) at 0
    list[0] = @"b"; //> list kind=4 old=( a ) new=( b ) at 0
    watch(node, @"list.@count", NEW);
    [list removeObjectAtIndex:0]; //> list.@count kind=1 new=0
    //> list kind=3 old=( b ) at 0
    NSMutableSet *tags = [node mutableSetValueForKey:@"tags"];
    [tags addObject:@1]; //> tags kind=2 new={( 1 )}
    [tags addObjectsFromArray:@[ @1, @2 ]]; //> tags kind=2 new={( 2 )}
    [tags setSet:[NSSet setWithObjects:@2, @3, nil]]; //> tags kind=4 old={( 1 )} new={( 3 )}
    [tags intersectSet:[NSSet setWithObject:@3]]; //> tags kind=3 old={( 2 )}
    [tags removeObject:@3]; //> tags kind=3 old={( 3 )}

    NSMutableDictionary *dictionary = watch([NSMutableDictionary dictionary], @"a", BOTH);
    dictionary[@"a"] = @1; //> a kind=1 old=<null> new=1
    dictionary[@"b"] = dictionary[@2] = @1;
    [dictionary setValue:@2 forKey:@"a"]; //> a kind=1 old=1 new=2
    [dictionary removeObjectForKey:@"a"]; //> a kind=1 old=2 new=<null>
    [dictionary addEntriesFromDictionary:@{@"a" : @3}]; //> a kind=1 old=<null> new=3
    show([dictionary copy][@"a"]); //> 3
    [dictionary removeAllObjects]; //> a kind=1 old=3 new=<null>

    NSArray *nodes = @[ [Node new], [Node new] ];
    NSIndexSet *second = [NSIndexSet indexSetWithIndex:1];
    [nodes addObserver:watcher toObjectsAtIndexes:second forKeyPath:@"number" options:NEW context:NULL];
    [nodes setValue:@8 forKey:@"number"]; //> number kind=1 new=8
    [nodes removeObserver:watcher fromObjectsAtIndexes:second forKeyPath:@"number"];
    [nodes setValue:@9 forKey:@"number"];
}

static Class hookingSubclass(Class base, const char *name) {
    Class subclass = objc_allocateClassPair(base, name, 0);
    class_addMethod(subclass, @selector(setNumber:), imp_implementationWithBlock(^(id self, int number) {
        puts(name);
        ((void (*)(struct objc_super *, SEL, int))objc_msgSendSuper)(&(struct objc_super){self, base}, @selector(setNumber:), number);
    }), "v@:i");
    class_addMethod(subclass, @selector(class), imp_implementationWithBlock(^{ return Node.class; }), "#@:");
    objc_registerClassPair(subclass);
    return subclass;
}

static void otherLibraries(void) {
    Node *node = [Node new];
    object_setClass(node, hookingSubclass(Node.class, "Below"));
    watch(node, @"number", NEW);
    object_setClass(node, hookingSubclass(object_getClass(node), "Above"));
    watch(node, @"ratio", NEW);
    node.number = 1; //> Above
    //> Below
    //> number kind=1 new=1
    node.ratio = 2; //> ratio kind=1 new=2
    [node removeObserver:watcher forKeyPath:@"number"];
    [node removeObserver:watcher forKeyPath:@"ratio"];
    SHOW(@"%@ %@", node.class, object_getClass(node)); //> Node Above

    // A hook still works when it is moved to another selector.
    node = watch([Node new], @"name", NEW);
    class_addMethod(object_getClass(node), @selector(setObject:), [node methodForSelector:@selector(setName:)], "v@:@");
    [node performSelector:@selector(setObject:) withObject:@"moved"]; //> name kind=1 new=moved
}

int main(void) {
    watcher = [Watcher new];
    @autoreleasepool { basics(); }
    @autoreleasepool { paths(); }
    @autoreleasepool { collections(); }
    @autoreleasepool { otherLibraries(); }
}
