//# variants: chained native-O2
//# flags: -fobjc-arc
#import "expect.h"
#include <pthread.h>

// Its methods are whatever the test has put in these blocks.
static void (^encoder)(NSCoder *), (^decoder)(NSCoder *);

@interface Scripted : NSObject <NSSecureCoding>
@end

@implementation Scripted
+ (BOOL)supportsSecureCoding { return YES; }
- (void)encodeWithCoder:(NSCoder *)coder { encoder(coder); }
- (instancetype)initWithCoder:(NSCoder *)coder {
    decoder(coder);
    return [super init];
}
@end

@interface Node : NSObject <NSSecureCoding>
@property NSString *name;
@property id next;
@property (weak) id owner;
@end

@implementation Node
+ (BOOL)supportsSecureCoding { return YES; }
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeConditionalObject:_owner forKey:@"owner"];
    [coder encodeObject:_name forKey:@"name"];
    [coder encodeObject:_next forKey:@"next"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [super init];
    _owner = [coder decodeObjectForKey:@"owner"];
    _name = [coder decodeObjectOfClass:NSString.class forKey:@"name"];
    _next = [coder decodeObjectOfClass:Node.class forKey:@"next"];
    if ([_name isEqual:@"raise"])
        [NSException raise:@"Deep" format:@"inside"];
    return self;
}
@end

@interface Fancy : Node
@end

@implementation Fancy
+ (NSArray *)classFallbacksForKeyedArchiver { return @[@"Node"]; }
@end

@interface Shifty : NSObject <NSCoding>
@property BOOL isReplaced;
@end

@implementation Shifty
- (id)replacementObjectForKeyedArchiver:(NSKeyedArchiver *)archiver { return _isReplaced ? @"replaced" : self; }
- (void)encodeWithCoder:(NSCoder *)coder {}
- (instancetype)initWithCoder:(NSCoder *)coder { return [super init]; }
- (id)awakeAfterUsingCoder:(NSCoder *)coder { return @[@"awake"].mutableCopy; }
@end

@interface Watcher : NSObject <NSKeyedArchiverDelegate, NSKeyedUnarchiverDelegate>
@property NSMutableArray *log;
@end

@implementation Watcher
- (id)archiver:(id)coder willEncodeObject:(id)object { return [object isEqual:@"a"] ? @"b" : object; }
- (void)archiver:(id)coder didEncodeObject:(id)object { [_log addObject:[object classForCoder]]; }
- (void)archiver:(id)coder willReplaceObject:(id)old withObject:(id)new { [_log addObject:[old stringByAppendingString:new]]; }
- (void)archiverWillFinish:(id)coder { [_log addObject:@"will"]; }
- (void)archiverDidFinish:(id)coder { [_log addObject:@"did"]; }
- (Class)unarchiver:(id)coder cannotDecodeObjectOfClassName:(NSString *)name originalClasses:(NSArray *)names {
    [_log addObject:[names componentsJoinedByString:@"<"]];
    return Fancy.class;
}
- (id)unarchiver:(id)coder didDecodeObject:(id)NS_RELEASES_ARGUMENT object { return [object isEqual:@"b"] ? @"c".mutableCopy : object; }
- (void)unarchiver:(id)coder willReplaceObject:(id)old withObject:(id)new { [_log addObject:[old stringByAppendingString:new]]; }
- (void)unarchiverWillFinish:(id)coder { [_log addObject:@"will"]; }
- (void)unarchiverDidFinish:(id)coder { [_log addObject:@"did"]; }
@end

static Node *node(id name, id next) {
    Node *node = Node.new;
    node.name = name;
    node.next = next;
    return node;
}

static NSData *archived(id root) {
    return [NSKeyedArchiver archivedDataWithRootObject:root];
}

static id securely(NSArray *classes, id root) {
    NSError *error = nil;
    return [NSKeyedUnarchiver unarchivedObjectOfClasses:[NSSet setWithArray:classes] fromData:archived(root) error:&error] ?: summary(error);
}

static void layout(void) {
    NSKeyedArchiver *archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:YES];
    archiver.outputFormat = NSPropertyListXMLFormat_v1_0;
    [archiver encodeObject:@[@"a", @"a", @1] forKey:NSKeyedArchiveRootObjectKey];
    [archiver encodeInt:2 forKey:@"$n"];
    NSString *text = [text_of(archiver.encodedData) stringByReplacingOccurrencesOfString:@"CF$UID" withString:@"uid"];
    SAME(text.propertyList, @{
        @"$archiver": @"NSKeyedArchiver", @"$version": @100000, @"$top": @{@"root": @{@"uid": @1}, @"$$n": @2},
        @"$objects": @[@"$null", @{@"$class": @{@"uid": @4}, @"NS.objects": @[@{@"uid": @2}, @{@"uid": @2}, @{@"uid": @3}]}, @"a", @1,
                       @{@"$classname": @"NSArray", @"$classes": @[@"NSArray", @"NSObject"]}],
    });
    RAISES(@"NSInvalidArchiveOperationException", [archiver encodeInt:1 forKey:@"late"]);
}

static void values(void) {
    encoder = ^(NSCoder *coder) {
        [coder encodeBool:YES forKey:@"yes"];
        [coder encodeInt64:LLONG_MIN forKey:@"least"];
        [coder encodeInt32:-5 forKey:@"$small"];
        [coder encodeFloat:0.5 forKey:@"half"];
        [coder encodeBytes:(const uint8_t *)"abc" length:3 forKey:@"bytes"];
        [coder encodeObject:nil forKey:@"nil"];
        [coder encodeObject:@"$null" forKey:@"null"];
        for (int index = 0; index < 100; index++)
            [coder encodeInteger:index forKey:@(index).stringValue];
        [coder encodeValuesOfObjCTypes:"Qd*:#", &(uint64_t){UINT64_MAX}, &(double){2.5}, &(char *){"text"}, &(SEL){@selector(count)}, &(Class){Node.class}];
        [coder encodeArrayOfObjCType:"s" count:3 at:(short[]){1, -2, 3}];
        [coder encodeObject:@"plain"];
        [coder encodeBytes:"xy" length:2];
        [coder encodeDataObject:utf8(@"z")];
        [coder encodePropertyList:@[@1]];
        [coder encodePoint:NSMakePoint(1, 2)];
        RAISES(@"NSInvalidArgumentException: *** -[NSKeyedArchiver encodeValueOfObjCType:at:]: this archiver cannot encode structs",
               [coder encodeValueOfObjCType:@encode(NSRange) at:&(NSRange){1, 2}]);
    };
    decoder = ^(NSCoder *coder) {
        NSUInteger length;
        HOLDS([coder decodeBoolForKey:@"yes"] && [coder decodeIntegerForKey:@"least"] == LLONG_MIN && [coder decodeInt64ForKey:@"$small"] == -5);
        HOLDS([coder decodeDoubleForKey:@"half"] == 0.5 && [coder decodeIntForKey:@"77"] == 77 && [coder decodeIntForKey:@"absent"] == 0);
        HOLDS(!memcmp([coder decodeBytesForKey:@"bytes" returnedLength:&length], "abc", 3) && length == 3);
        HOLDS([coder decodeBytesForKey:@"bytes" minimumLength:3] && [coder containsValueForKey:@"nil"] && ![coder decodeObjectForKey:@"nil"]);
        SAME([coder decodeObjectForKey:@"null"], @"$null");
        RAISES(@"NSInvalidUnarchiveOperationException", [coder decodeBytesForKey:@"bytes" minimumLength:4]);
        RAISES(@"NSRangeException", [coder decodeInt32ForKey:@"least"]);
        RAISES(@"NSInvalidUnarchiveOperationException: *** -[NSKeyedUnarchiver decodeInt64ForKey:]: value for key (null) is not an integer number",
               [coder decodeIntegerForKey:@"null"]);

        uint64_t most; double real; char *text; SEL selector; Class class; short three[3];
        [coder decodeValuesOfObjCTypes:"Qd*:#", &most, &real, &text, &selector, &class];
        [coder decodeArrayOfObjCType:"s" count:3 at:three];
        HOLDS(most == UINT64_MAX && real == 2.5 && !strcmp(text, "text") && selector == @selector(count) && class == Node.class && three[1] == -2);
        SAME([coder decodeObject], @"plain");
        HOLDS(!memcmp([coder decodeBytesWithMinimumLength:2], "xy", 2));
        SAME([coder decodeDataObject], utf8(@"z"));
        SAME([coder decodePropertyList], @[@1]);
        HOLDS([coder decodePoint].y == 2);
    };
    HOLDS(through_keyed_archive(Scripted.new));
}

static void graphs(void) {
    Node *stranger = node(@"stranger", nil), *last = node(@"last", nil), *first = node(@"first", last);
    first.owner = last;
    last.owner = stranger;
    Node *read = through_keyed_archive(first);
    HOLDS(read.owner == read.next && ![read.next owner]);

    NSArray *members = @[first, first];
    first.owner = members;
    NSArray *cycle = through_keyed_archive(members);
    HOLDS(cycle.count == 2 && cycle[0] == cycle[1] && [cycle[0] owner] == cycle);

    Shifty *replaced = Shifty.new;
    replaced.isReplaced = YES;
    SAME(through_keyed_archive(@[replaced, Shifty.new]), @[@"replaced", @[@"awake"]]);
    RAISES(@"NSInvalidArgumentException: -[NSObject encodeWithCoder:]: unrecognized selector", archived(NSObject.new));
    SAME(through_keyed_archive(nil), nil);
}

static void drop_chain(Node *link) {
    for (Node *next; link; link = next) {
        next = link.next;
        link.next = nil;
    }
}

// A thread's stack is far too small for these.
static void *deep_graphs(void *unused) {
    @autoreleasepool {
        Node *tail = node(@"tail", nil), *head = tail;
        for (int index = 1; index < 4000; index++)
            head = node(nil, head);
        Node *read = through_keyed_archive(head);
        int length = 0;
        for (Node *link = read; link; link = link.next)
            length++;
        SAME(@(length), @4000);
        tail.name = @"raise";
        RAISES(@"Deep: inside", through_keyed_archive(head));
        drop_chain(head);
        drop_chain(read);
    }
    return NULL;
}

static void names_and_delegates(void) {
    Watcher *watcher = Watcher.new;
    watcher.log = NSMutableArray.new;
    NSMutableData *data = NSMutableData.new;
    NSKeyedArchiver *archiver = [[NSKeyedArchiver alloc] initForWritingWithMutableData:data];
    archiver.delegate = watcher;
    [archiver setClassName:@"Gone" forClass:Node.class];
    [archiver encodeObject:node(@"a", nil) forKey:@"root"];
    [archiver finishEncoding];
    SAME([watcher.log componentsJoinedByString:@" "], @"ab NSString Node will did");
    SAME([archiver classNameForClass:Node.class], @"Gone");

    RAISES(@"NSInvalidUnarchiveOperationException: *** -[NSKeyedUnarchiver decodeObjectForKey:]: cannot decode object of class (Gone) for key (root)",
           [NSKeyedUnarchiver unarchiveObjectWithData:data]);
    [watcher.log removeAllObjects];
    NSKeyedUnarchiver *unarchiver = [[NSKeyedUnarchiver alloc] initForReadingWithData:data];
    unarchiver.delegate = watcher;
    Node *read = [unarchiver decodeObjectForKey:@"root"];
    [unarchiver finishDecoding];
    HOLDS(read.class == Fancy.class && [read.name isEqual:@"c"]);
    SAME([watcher.log componentsJoinedByString:@" "], @"Gone<NSObject bc will did");
    RAISES(@"NSInvalidUnarchiveOperationException", [unarchiver decodeObjectForKey:@"root"]);

    [NSKeyedUnarchiver setClass:Node.class forClassName:@"Gone"];
    SAME([[NSKeyedUnarchiver unarchiveTopLevelObjectWithData:data error:NULL] class], [NSKeyedUnarchiver classForClassName:@"Gone"]);
    [NSKeyedArchiver setClassName:@"Lost" forClass:Fancy.class];
    HOLDS([NSKeyedArchiver archiveRootObject:Fancy.new toFile:@"fancy"]);
    SAME([[NSKeyedUnarchiver unarchiveObjectWithFile:@"fancy"] class], Node.class);
    [NSKeyedArchiver setClassName:nil forClass:Fancy.class];
    SAME([NSKeyedUnarchiver unarchiveObjectWithFile:@"absent"], nil);
}

static void security(void) {
    SAME([securely(@[Node.class], node(@"a", Fancy.new)) name], @"a");
    BEGINS(securely(@[Node.class], node(@1, nil)), @"NSCocoaErrorDomain 4864 value for key 'name' was of unexpected class 'NSNumber'");
    BEGINS(securely(@[Node.class, NSArray.class], node(@"a", @[])), @"NSCocoaErrorDomain 4864 value for key 'next' was of unexpected class 'NSArray'");
    BEGINS(securely(@[NSArray.class], @[Node.new]), @"NSCocoaErrorDomain 4864 value for key 'NS.objects' was of unexpected class 'Node'");
    NSDate *date = NSDate.date;
    BEGINS(securely(@[NSArray.class, NSDate.class, Node.class], @[date, node(date, nil)]), @"NSCocoaErrorDomain 4864 value for key 'name'");
    BEGINS(securely(@[Shifty.class], Shifty.new), @"NSCocoaErrorDomain 4864 This decoder will only decode classes that adopt NSSecureCoding. Class 'Shifty'");
    BEGINS(securely(@[Node.class], nil), @"NSCocoaErrorDomain 4865");
    SAME(securely(@[NSArray.class], @[@"a", @1]), @[@"a", @1]);
    NSArray *nested = @[];
    for (int level = 0; level < 2000; level++)
        nested = @[nested];
    SAME(securely(@[NSArray.class], nested), @"NSCocoaErrorDomain 4864 objects are nested too deeply");

    NSError *error = nil;
    HOLDS(![NSKeyedArchiver archivedDataWithRootObject:@[Shifty.new] requiringSecureCoding:YES error:&error] && error.code == NSCoderInvalidValueError);
    HOLDS(![[NSKeyedUnarchiver alloc] initForReadingFromData:utf8(@"junk") error:&error] && error.code == NSCoderReadCorruptError);
    RAISES(@"NSInvalidArgumentException: *** -[NSKeyedUnarchiver initForReadingWithData:]: incomprehensible archive (0x6a, 0x75",
           [[NSKeyedUnarchiver alloc] initForReadingWithData:utf8(@"junk")]);
    SAME([NSKeyedUnarchiver unarchivedArrayOfObjectsOfClass:NSString.class fromData:archived(@[@"a"]) error:NULL], @[@"a"]);
    SAME([NSKeyedUnarchiver unarchivedArrayOfObjectsOfClass:NSString.class fromData:archived(@[@[]]) error:NULL], nil);
    SAME([NSKeyedUnarchiver unarchivedDictionaryWithKeysOfClass:NSString.class objectsOfClass:NSDate.class fromData:archived(@{@"a": date}) error:NULL], @{@"a": date});
    SAME([NSKeyedUnarchiver unarchivedDictionaryWithKeysOfClass:NSString.class objectsOfClass:NSDate.class fromData:archived(@{@"a": @"b"}) error:NULL], nil);

    NSError *own = [NSError errorWithDomain:@"Own" code:3 userInfo:nil];
    encoder = ^(NSCoder *coder) { [coder encodeInt:1 forKey:@"one"]; };
    decoder = ^(NSCoder *coder) {
        SAME(coder.allowedClasses, [NSSet setWithObject:Scripted.class]);
        [coder failWithError:own];
        HOLDS(coder.error == own && [coder decodeIntForKey:@"one"] == 0);
    };
    NSKeyedUnarchiver *unarchiver = [[NSKeyedUnarchiver alloc] initForReadingFromData:archived(Scripted.new) error:NULL];
    HOLDS(![unarchiver decodeObjectOfClass:Scripted.class forKey:@"root"] && unarchiver.error == own);
    unarchiver = [[NSKeyedUnarchiver alloc] initForReadingFromData:archived(Scripted.new) error:NULL];
    unarchiver.decodingFailurePolicy = NSDecodingFailurePolicyRaiseException;
    HOLDS(![unarchiver decodeTopLevelObjectOfClass:Scripted.class forKey:@"root" error:&error] && error == own && !unarchiver.error);
}

int main(void) {
    @autoreleasepool {
        layout();
        values();
        graphs();
        names_and_delegates();
        security();
        pthread_t thread;
        pthread_attr_t small;
        pthread_attr_init(&small);
        pthread_attr_setstacksize(&small, 512 << 10);
        pthread_create(&thread, &small, deep_graphs, NULL);
        pthread_join(thread, NULL);
    }
    puts("done"); //> done
}
