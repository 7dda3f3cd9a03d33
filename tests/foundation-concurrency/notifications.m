// Notifications, their centers and their queues.
//# variants: chained
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"

uint32_t notify_post(const char *name);

@interface Bare : NSNotification
@end
@implementation Bare
- (NSString *)name { return @"bare"; }
- (id)object { return nil; }
- (NSDictionary *)userInfo { return nil; }
@end

@interface Counter : NSObject {
  @public
    int count;
}
@end
@implementation Counter
- (void)count:(NSNotification *)notification { count++; }
@end

@interface Leaving : NSObject
@property NSNotificationCenter *center;
@end
@implementation Leaving
- (void)dealloc {
    [_center addObserver:self selector:@selector(description) name:nil object:nil];
    [_center postNotificationName:@"leaving" object:self];
}
@end

static void notifications(void) {
    NSNotification *plain = [NSNotification notificationWithName:@"bare" object:nil];
    NSNotification *full = [NSNotification notificationWithName:@"full" object:@"sender" userInfo:@{@"key" : @1}];
    show(plain); //> NSConcreteNotification 0x {name = bare}
    show(full);  //> NSConcreteNotification 0x {name = full; object = sender; userInfo = { key = 1; }}
    SHOW(@"%d %d %d %d", [plain isEqual:[Bare alloc]], plain.hash == [Bare alloc].hash, [plain isEqual:full], [full copy] == full); //> 1 1 0 1
    show([NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:full]]);
    //> NSConcreteNotification 0x {name = full; object = sender; userInfo = { key = 1; }}
    RAISES((void)[NSNotification new]); //> NSInvalidArgumentException: *** -[NSConcreteNotification init]: should never be used
}

static void centers(void) {
    NSNotificationCenter *center = [NSNotificationCenter new];
    Witness *a = [Witness named:@"a"], *b = [Witness named:@"b"];
    [center addObserver:a selector:@selector(hear:) name:@"x" object:b];
    [center addObserver:b selector:@selector(hear:) name:nil object:nil];
    [center addObserver:a selector:@selector(hear:) name:@"x" object:nil];
    @autoreleasepool { [center addObserver:[Witness named:@"gone"] selector:@selector(hear:) name:@"x" object:nil]; }
    [center postNotificationName:[@"x" mutableCopy] object:b];
    [center postNotificationName:@"x" object:nil];
    [center postNotification:[Bare alloc]];
    show_notes(); //> a:x b:x a:x b:x a:x b:bare
    @autoreleasepool { [Leaving new].center = center; }
    show_notes(); //> b:leaving
    [center removeObserver:b];
    [center removeObserver:a name:nil object:b];

    // What is removed during a post is not called, and nor is what is added.
    __block id first = [center addObserverForName:@"y" object:nil queue:nil usingBlock:^(NSNotification *notification) {
        [center removeObserver:first];
        [center removeObserver:b];
        [center addObserver:a selector:@selector(hear:) name:@"y" object:nil];
        note([notification.userInfo[@"word"] UTF8String]);
    }];
    [center addObserver:b selector:@selector(hear:) name:@"y" object:nil];
    for (int round = 0; round < 2; round++) [center postNotificationName:@"y" object:nil userInfo:@{@"word" : @"block"}];
    show_notes(); //> block a:y

    @autoreleasepool {
        Witness *held = [Witness named:@"~held"];
        id token = [center addObserverForName:@"z" object:nil queue:nil usingBlock:^(NSNotification *notification) { [NSException raise:@"Thrown" format:@"by %@", held.name]; }];
        RAISES([center postNotificationName:@"z" object:nil]); //> Thrown: by ~held
        [center removeObserver:token name:@"z" object:nil];
    }
    NSOperationQueue *queue = [NSOperationQueue new];
    for (NSOperationQueue *each in @[ queue, NSOperationQueue.mainQueue ])
        [center addObserverForName:@"q" object:nil queue:each usingBlock:^(NSNotification *notification) { note(NSOperationQueue.currentQueue == each ? "queued" : "astray"); }];
    [center postNotificationName:@"q" object:nil];
    show_notes(); //> ~held queued queued
}

// Against a list of registrations that is searched in full.
static void model(void) {
    enum { OBSERVERS = 5, CHOICES = 4 };
    NSNotificationCenter *center = [NSNotificationCenter new];
    NSString *names[CHOICES] = {nil, @"a", @"a rather longer name", @"ü"};
    id objects[CHOICES] = {nil, [NSObject new], [NSObject new], @1};
    Counter *observers[OBSERVERS];
    int registered[OBSERVERS][CHOICES][CHOICES] = {0}, expected[OBSERVERS] = {0};
    for (int index = 0; index < OBSERVERS; index++) observers[index] = [Counter new];
    srand(2);
    for (int step = 0; step < 5000; step++) {
        int who = rand() % OBSERVERS, name = rand() % CHOICES, object = rand() % CHOICES, action = rand() % 4;
        if (action < 2) [center addObserver:observers[who] selector:@selector(count:) name:names[name] object:objects[object]], registered[who][name][object]++;
        if (action == 2) [center removeObserver:observers[who] name:names[name] object:objects[object]];
        if (action == 3 && name) [center postNotificationName:names[name] object:objects[object]];
        for (int n = 0; n < CHOICES; n++)
            for (int o = 0; o < CHOICES; o++) {
                if (action == 2 && (!name || n == name) && (!object || o == object)) registered[who][n][o] = 0;
                if (action == 3 && name && (!n || n == name) && (!o || o == object))
                    for (int each = 0; each < OBSERVERS; each++) expected[each] += registered[each][n][o];
            }
    }
    for (int index = 0; index < OBSERVERS; index++) CHECK(observers[index]->count == expected[index] && expected[index] > 100);
}

static void queues(void) {
    NSNotificationCenter *center = [NSNotificationCenter new];
    Witness *witness = [Witness named:@"w"];
    [center addObserver:witness selector:@selector(hear:) name:nil object:nil];
    NSNotificationQueue *queue = [[NSNotificationQueue alloc] initWithNotificationCenter:center];
    NSNotification *(^named)(NSString *) = ^(NSString *name) { return [NSNotification notificationWithName:name object:witness]; };
    [queue enqueueNotification:named(@"idle") postingStyle:NSPostWhenIdle];
    for (NSString *name in @[ @"soon", @"soon", @"now", @"dropped" ]) [queue enqueueNotification:named(name) postingStyle:NSPostASAP];
    [queue enqueueNotification:named(@"soon") postingStyle:NSPostASAP coalesceMask:NSNotificationNoCoalescing forModes:nil];
    [queue enqueueNotification:named(@"same sender") postingStyle:NSPostASAP coalesceMask:NSNotificationCoalescingOnSender forModes:nil];
    [queue enqueueNotification:named(@"other") postingStyle:NSPostASAP coalesceMask:0 forModes:@[ @"other" ]];
    [queue enqueueNotification:named(@"now") postingStyle:NSPostNow];
    [queue dequeueNotificationsMatching:named(@"dropped") coalesceMask:NSNotificationCoalescingOnName];
    RUN_UNTIL(strstr(notes, "idle"));
    show_notes(); //> w:now w:soon w:soon w:idle
    [NSRunLoop.currentRunLoop runMode:@"other" beforeDate:NSDate.distantPast];
    show_notes(); //> w:other
    NSNotificationQueue *own = NSNotificationQueue.defaultQueue;
    on_thread(^{ CHECK(NSNotificationQueue.defaultQueue != own && NSNotificationQueue.defaultQueue == NSNotificationQueue.defaultQueue); });
}

static void heard(CFNotificationCenterRef center, void *observer, CFNotificationName name, const void *object, CFDictionaryRef info) {
    note([NSString stringWithFormat:@"%s:%@:%lu:%lu", (char *)observer, name, (uintptr_t)object, ((__bridge NSDictionary *)info).count].UTF8String);
}

static void core_foundation(void) {
    CFNotificationCenterRef local = CFNotificationCenterGetLocalCenter(), darwin = CFNotificationCenterGetDarwinNotifyCenter();
    static char observer[] = "c";
    CFNotificationCenterAddObserver(local, observer, heard, CFSTR("x"), NULL, CFNotificationSuspensionBehaviorDeliverImmediately);
    [NSNotificationCenter.defaultCenter postNotificationName:@"x" object:nil userInfo:@{@1 : @2}];
    CFNotificationCenterPostNotification(local, CFSTR("x"), (void *)16, NULL, true);
    CFNotificationCenterRemoveObserver(local, observer, CFSTR("x"), NULL);
    CFNotificationCenterPostNotificationWithOptions(local, CFSTR("x"), NULL, NULL, 0);
    show_notes(); //> c:x:0:1 c:x:16:0
    CFNotificationCenterAddObserver(darwin, observer, heard, CFSTR("test.name"), NULL, 0);
    CFNotificationCenterPostNotification(darwin, CFSTR("test.name"), (void *)16, NULL, true);
    RUN_UNTIL(notes[0]);
    show_notes(); //> c:test.name:0:0
    notify_post("test.name");
    RUN_UNTIL(notes[0]);
    show_notes(); //> c:test.name:0:0
    CFNotificationCenterRemoveEveryObserver(darwin, observer);
    CHECK(CFGetTypeID(darwin) == CFNotificationCenterGetTypeID());
}

int main(void) {
    @autoreleasepool {
        notifications();
        centers();
        model();
        queues();
        core_foundation();
    }
}
