// Key-value observing and notifications, as programs written for a recent Mac use them.
//# variants: chained native-O0
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

@interface Person : NSObject
@property NSString *name;
@property Person *boss;
@property(readonly) NSString *fullTitle;
@end

@implementation Person
- (NSString *)fullTitle { return [NSString stringWithFormat:@"%@ under %@", _name, _boss.name]; }
+ (NSSet *)keyPathsForValuesAffectingFullTitle { return [NSSet setWithObjects:@"name", @"boss.name", nil]; }
@end

@interface Watcher : NSObject
@end

@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    printf("%s: %s\n", (char *)context, [change[NSKeyValueChangeNewKey] UTF8String]);
}
- (void)hear:(NSNotification *)notification { puts("heard"); }
@end

static void observing(void) {
    static char first[] = "first", second[] = "second";
    Person *boss = [Person new];
    Watcher *watcher = [Watcher new];
    @autoreleasepool {
        Person *person = [Person new];
        person.boss = boss, boss.name = @"Bo";
        [person addObserver:watcher forKeyPath:@"fullTitle" options:NSKeyValueObservingOptionNew context:first];
        person.name = @"Al"; //> first: Al under Bo
        boss.name = @"Cy"; //> first: Al under Cy
        [person addObserver:watcher forKeyPath:@"fullTitle" options:NSKeyValueObservingOptionNew context:second];
        [person removeObserver:watcher forKeyPath:@"fullTitle" context:first];
        person.name = @"Di"; //> second: Di under Cy
        [person removeObserver:watcher forKeyPath:@"fullTitle"];
        person.name = @"Ed";
        [person addObserver:watcher forKeyPath:@"boss.name" options:NSKeyValueObservingOptionNew context:first];
        boss.name = @"Flo"; //> first: Flo
    }
    // The person has gone, still observed.
    boss.name = @"Gus";
}

static void notifications(void) {
    NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
    __weak id captured;
    id token;
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE Watcher *watcher = [Watcher new];
        [center addObserver:watcher selector:@selector(hear:) name:@"news" object:nil];
        [center postNotificationName:@"news" object:nil]; //> heard
        id object = [NSObject new];
        captured = object;
        token = [center addObserverForName:@"news" object:nil queue:NSOperationQueue.mainQueue usingBlock:^(id note) {
            printf("block %d\n", object != nil);
        }];
    }
    @autoreleasepool {
        [center postNotificationName:@"news" object:nil]; //> block 1
        [center removeObserver:token];
        [center postNotificationName:@"news" object:nil];
    }
    printf("%d\n", captured == nil); //> 1
}

// An observer may wait for another thread that uses the same object, since no lock is held for it.
@interface Patient : NSObject
@end

@implementation Patient
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    dispatch_group_t group = dispatch_group_create();
    dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{ [object removeObserver:self forKeyPath:path]; });
    puts(dispatch_group_wait(group, dispatch_time(DISPATCH_TIME_NOW, 10 * NSEC_PER_SEC)) ? "stuck" : "removed");
}
@end

static void threads(void) {
    NS_VALID_UNTIL_END_OF_SCOPE Patient *patient = [Patient new];
    Person *person = [Person new];
    [person addObserver:patient forKeyPath:@"name" options:0 context:NULL];
    person.name = @"Al"; //> removed

    NSOperationQueue *queue = [NSOperationQueue new];
    queue.maxConcurrentOperationCount = 4;
    NSMutableArray<NSOperation *> *operations = [NSMutableArray array];
    __block _Atomic int count = 0;
    for (int index = 0; index < 150; index++) {
        NSOperation *operation = [NSBlockOperation blockOperationWithBlock:^{ count++; }];
        if (index % 3) [operation addDependency:operations.lastObject];
        [operations addObject:operation];
        [queue addOperation:operation];
    }
    [queue waitUntilAllOperationsAreFinished];
    printf("%d\n", count); //> 150
}

int main(void) {
    @autoreleasepool {
        observing(), notifications(), threads();
    }
}
