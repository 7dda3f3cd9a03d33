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

int main(void) {
    @autoreleasepool {
        observing(), notifications();
    }
}
