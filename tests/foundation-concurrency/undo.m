// NSUndoManager.
//# variants: chained
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"

static NSUndoManager *manager;

@interface Document : NSObject
@property(nonatomic) double size;
@property(nonatomic, copy) NSString *title;
@end
@implementation Document
- (void)setSize:(double)size {
    [[manager prepareWithInvocationTarget:self] setSize:_size];
    _size = size;
}
- (void)setTitle:(NSString *)title {
    [manager registerUndoWithTarget:self selector:_cmd object:_title];
    _title = title;
}
@end

static void show_state(Document *document) {
    SHOW(@"%g %@ level %ld, %lu+%lu, %@, %@", document.size, document.title, manager.groupingLevel, manager.undoCount, manager.redoCount,
         manager.undoMenuItemTitle, manager.redoMenuItemTitle);
}

static void by_event(void) {
    manager = [NSUndoManager new];
    Document *document = [Document new];
    SHOW(@"%d %d %d %@", manager.groupsByEvent, manager.canUndo, manager.canRedo, manager.runLoopModes.firstObject); //> 1 0 0 kCFRunLoopDefaultMode
    document.size = 1, document.title = @"one";
    [manager setActionName:@"First"];
    show_state(document); //> 1 one level 1, 1+0, Undo First, Redo
    run_one_pass();
    document.size = 2;
    [manager setActionIsDiscardable:YES];
    [manager setActionUserInfoValue:@7 forKey:@"key"];
    SHOW(@"%d %@", manager.undoActionIsDiscardable, [manager undoActionUserInfoValueForKey:@"key"]); //> 1 7
    [manager undo];
    SHOW(@"%d %@", manager.redoActionIsDiscardable, [manager redoActionUserInfoValueForKey:@"key"]); //> 1 7
    show_state(document); //> 1 one level 0, 1+1, Undo First, Redo
    [manager undo], [manager undo];
    run_one_pass();
    show_state(document); //> 0 (null) level 0, 0+2, Undo, Redo First
    [manager redo];
    document.size = 3;
    show_state(document); //> 3 one level 1, 2+0, Undo, Redo

    [manager beginUndoGrouping];
    document.size = 4;
    RAISES([manager undo]); //> NSInternalInconsistencyException: undo: NSUndoManager 0x is in invalid state, undo was called with too many nested undo groups{{ }}
    [manager endUndoGrouping];
    [manager undoNestedGroup];
    show_state(document); //> 3 one level 1, 2+1, Undo, Redo
    RAISES([manager undoNestedGroup]); //> NSInternalInconsistencyException: undoNestedGroup: {{.*}} call endUndoGrouping before calling this method{{ }}
    [manager removeAllActions];
    [manager beginUndoGrouping];
    show_state(document); //> 3 one level 2, 0+0, Undo, Redo
}

static void by_hand(void) {
    manager = [NSUndoManager new];
    manager.groupsByEvent = NO;
    Document *document = [Document new];
    RAISES(document.size = 1); //> NSInternalInconsistencyException: {{.*}} must begin a group before registering undo{{ }}
    RAISES([manager endUndoGrouping]); //> NSInternalInconsistencyException: {{.*}} endUndoGrouping called with no matching begin{{ }}
    RAISES([manager enableUndoRegistration]); //> NSInternalInconsistencyException: enableUndoRegistration: {{.*}}
    [manager disableUndoRegistration];
    document.size = 1;
    CHECK(!manager.undoRegistrationEnabled && !manager.canUndo);
    [manager enableUndoRegistration];

    id token = [NSNotificationCenter.defaultCenter addObserverForName:nil object:manager queue:nil usingBlock:^(NSNotification *notification) {
        note([notification.name substringWithRange:NSMakeRange(13, notification.name.length - 25)].UTF8String);
    }];
    [manager beginUndoGrouping];
    [manager registerUndoWithTarget:document handler:^(Document *target) {
        note(manager.undoing && target == document ? "undoing" : "wrong");
        [manager registerUndoWithTarget:target handler:^(id target) { note(manager.redoing ? "redoing" : "wrong"); }];
    }];
    [manager endUndoGrouping];
    show_notes(); //> Checkpoint DidOpenUndoGroup Checkpoint WillCloseUndoGroup DidCloseUndoGroup
    [manager undo], [manager redo];
    show_notes(); //> Checkpoint WillUndoChange undoing DidUndoChange Checkpoint WillRedoChange redoing DidRedoChange
    [NSNotificationCenter.defaultCenter removeObserver:token];

    // Arguments are kept, and targets are not.
    Witness *other = [Witness new];
    @autoreleasepool {
        [manager beginUndoGrouping];
        [[manager prepareWithInvocationTarget:other] say:[Witness named:@"~argument"]];
        [manager endUndoGrouping];
        [manager beginUndoGrouping];
        [[manager prepareWithInvocationTarget:[Witness named:@"~target"]] say:@"never"];
        [manager endUndoGrouping];
    }
    [manager undo];
    show_notes(); //> ~target
    [manager removeAllActionsWithTarget:other];
    show_notes(); //> ~argument
    CHECK(!manager.canUndo);

    [manager beginUndoGrouping];
    [manager registerUndoWithTarget:other handler:^(id target) { [NSException raise:@"Thrown" format:@"in undo"]; }];
    [manager endUndoGrouping];
    RAISES([manager undo]); //> Thrown: in undo
    CHECK(!manager.undoing && manager.groupingLevel == 0);
}

// Against a list of the sizes that the document has had.
static void model(void) {
    enum { LEVELS = 6, STEPS = 2000 };
    manager = [NSUndoManager new];
    manager.groupsByEvent = NO, manager.levelsOfUndo = LEVELS;
    Document *document = [Document new];
    int history[STEPS + 1] = {0}, oldest = 0, present = 0, newest = 0;
    srand(4);
    for (int step = 0; step < STEPS; step++) @autoreleasepool {
        int action = rand() % 4;
        if (action == 0) {
            int depth = 1 + rand() % 3;
            for (int level = 0; level < depth; level++) [manager beginUndoGrouping], document.size = rand();
            for (int level = 0; level < depth; level++) document.size = rand(), [manager endUndoGrouping];
            history[newest = ++present] = document.size;
            oldest = MAX(oldest, present - LEVELS);
        } else if (action == 1) {
            [manager redo], present += present < newest;
        } else {
            [manager undo], present -= present > oldest;
        }
        CHECK(document.size == history[present] && manager.canUndo == (present > oldest) && manager.canRedo == (present < newest));
    }
}

int main(void) {
    @autoreleasepool {
        by_event();
        by_hand();
        model();
    }
}
