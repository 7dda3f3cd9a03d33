// NSProgress.
//# variants: chained
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"

static void counting(void) {
    NSProgress *progress = [NSProgress new];
    int64_t cases[][2] = {{0, 0}, {1, 0}, {-1, 1}, {1, -1}, {1, 4}, {4, 4}};
    for (int index = 0; index < 6; index++) {
        progress.completedUnitCount = cases[index][0], progress.totalUnitCount = cases[index][1];
        note([NSString stringWithFormat:@"%d%d/%g", progress.indeterminate, progress.finished, progress.fractionCompleted].UTF8String);
    }
    show_notes(); //> 10/0 01/1 10/0 10/0 00/0.25 01/1

    NSProgress *parent = [NSProgress discreteProgressWithTotalUnitCount:100];
    Witness *witness = [Witness new];
    NSArray *keys = @[ @"fractionCompleted", @"completedUnitCount", @"finished" ];
    for (NSString *key in keys) [parent addObserver:witness forKeyPath:key options:0 context:NULL];
    [parent becomeCurrentWithPendingUnitCount:40];
    CHECK(NSProgress.currentProgress == parent);
    NSProgress *child = [NSProgress progressWithTotalUnitCount:2], *stranger = [NSProgress progressWithTotalUnitCount:2];
    [parent resignCurrent];
    stranger.completedUnitCount = 2;
    NSProgress *grandchild = [NSProgress progressWithTotalUnitCount:10 parent:child pendingUnitCount:2];
    grandchild.completedUnitCount = 5;
    SHOW(@"%@|", child); //> <NSProgress: 0x> : Parent: 0x (portion: 40) / Fraction completed: 0.5000 / Completed: 0 of 2  |
    grandchild.completedUnitCount = 10;
    show_notes(); //> fractionCompleted=0.2 completedUnitCount=40 fractionCompleted=0.4
    [parent performAsCurrentWithPendingUnitCount:60 usingBlock:^{}];
    show_notes(); //> finished=1 completedUnitCount=100 fractionCompleted=1
    for (NSString *key in keys) [parent removeObserver:witness forKeyPath:key];
    grandchild.completedUnitCount = -1;
    SHOW(@"%g", parent.fractionCompleted); //> 0.6

    RAISES([parent resignCurrent]); //> NSInvalidArgumentException: {{.*}}
    RAISES((void)[[NSProgress alloc] initWithParent:parent userInfo:nil]); //> NSInvalidArgumentException: {{.*}}
    RAISES([stranger addChild:child withPendingUnitCount:1]); //> NSInvalidArgumentException: NSProgress 0x was already the child of another progress 0x
    RAISES([grandchild addChild:parent withPendingUnitCount:1]); //> NSInvalidArgumentException: {{.*}}

    // Children on many threads leave an exact sum.
    NSProgress *root = [NSProgress discreteProgressWithTotalUnitCount:600];
    dispatch_apply(200, DISPATCH_APPLY_AUTO, ^(size_t index) {
        NSProgress *part = [NSProgress progressWithTotalUnitCount:7 parent:root pendingUnitCount:3];
        for (int step = 1; step <= 7; step++) part.completedUnitCount = step;
    });
    CHECK(root.completedUnitCount == 600 && root.fractionCompleted == 1 && root.finished);
}

static void events(void) {
    NSProgress *parent = [NSProgress progressWithTotalUnitCount:2], *child = [NSProgress progressWithTotalUnitCount:1 parent:parent pendingUnitCount:1];
    SHOW(@"%d %d", child.cancellable, child.pausable); //> 1 0
    static atomic_int seen;
    child.pausingHandler = ^{ seen += 1; };
    child.resumingHandler = ^{ seen += 10; };
    child.cancellationHandler = ^{ seen += 100; };
    [parent pause];
    CHECK(child.paused && child.pausingHandler && child.resumingHandler && child.cancellationHandler);
    [parent resume], [parent cancel], [parent cancel];
    parent.cancellationHandler = ^{ seen += 1000; };
    WAIT_UNTIL(seen == 1111);
    CHECK(!child.paused && child.cancelled && [NSProgress progressWithTotalUnitCount:1 parent:parent pendingUnitCount:1].cancelled);
}

static void details(void) {
    NSProgress *progress = [[NSProgress alloc] initWithParent:nil userInfo:@{@"own" : @1}];
    progress.totalUnitCount = 10000, progress.completedUnitCount = 2900;
    SHOW(@"%@|%@", progress.localizedDescription, progress.localizedAdditionalDescription); //> 29% completed|2,900 of 10,000
    progress.kind = NSProgressKindFile;
    progress.fileOperationKind = NSProgressFileOperationKindDownloading;
    progress.fileURL = [NSURL fileURLWithPath:@"/folder/item.zip"];
    progress.throughput = @1000, progress.estimatedTimeRemaining = @120;
    SHOW(@"%@|%@", progress.localizedDescription, progress.localizedAdditionalDescription);
    //> Downloading “item.zip”…|3 KB of 10 KB (1 KB/sec) — About 2 minutes remaining
    progress.fileTotalCount = @3, progress.fileCompletedCount = @1;
    [progress setUserInfoObject:nil forKey:NSProgressThroughputKey];
    progress.localizedAdditionalDescription = @"own";
    SHOW(@"%@|%@ %lu %@", progress.localizedDescription, progress.localizedAdditionalDescription, progress.userInfo.count, progress.fileCompletedCount);
    //> Downloading 3 files…|own 6 1

    id subscriber = [NSProgress addSubscriberForFileURL:[NSURL fileURLWithPath:@"/folder"] withPublishingHandler:^(NSProgress *published) {
        note(published.fileURL.lastPathComponent.UTF8String);
        return ^{ note("unpublished"); };
    }];
    [progress publish], [progress unpublish];
    RUN_UNTIL(strstr(notes, "unpublished"));
    [NSProgress removeSubscriber:subscriber];
    show_notes(); //> item.zip unpublished
}

int main(void) {
    @autoreleasepool {
        counting();
        events();
        details();
    }
}
