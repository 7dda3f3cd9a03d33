// First use from many threads, and memory and descriptors over many rounds.
//# variants: chained
//# flags: -fobjc-arc
//# no-valgrind: it measures the process's size
#include "files.h"
#include "stress/crowd.h"

static void *first_seen[MAX_CROWD][4];

static void use_first(int number) {
    @autoreleasepool {
        SEL uses[] = {@selector(standardUserDefaults), @selector(mainBundle), @selector(defaultManager), @selector(processInfo)};
        NSArray *classes = @[ NSUserDefaults.class, NSBundle.class, NSFileManager.class, NSProcessInfo.class ];
        for (int step = 0; step < 4; step++) {
            int which = (number + step) % 4;
            first_seen[number][which] = (__bridge void *)[classes[which] valueForKey:NSStringFromSelector(uses[which])];
        }
        for (int round = 0; round < 30; round++) {
            NSString *key = [NSString stringWithFormat:@"%d.%d", number, round];
            [NSUserDefaults.standardUserDefaults setInteger:round forKey:key];
            EQUAL([NSUserDefaults.standardUserDefaults integerForKey:key], round);
            SAME(NSLocalizedString(key, ), key);
        }
    }
}

static void round_of_work(int round) {
    @autoreleasepool {
        [NSUserDefaults.standardUserDefaults setInteger:round forKey:@"round"];
        [[NSUserDefaults alloc] initWithSuiteName:@"suite"];
        [FILES attributesOfItemAtPath:@"main" error:NULL], FAILURE([FILES removeItemAtPath:@"absent" error:&error]);
        [here(@"a/../b.c").stringByStandardizingPath fileSystemRepresentation];
        NSPipe *pipe = [NSPipe pipe];
        [pipe.fileHandleForReading readInBackgroundAndNotify], [pipe.fileHandleForWriting writeData:BYTES("a")];
        NSInputStream *stream = [NSInputStream inputStreamWithFileAtPath:@"main"];
        [stream scheduleInRunLoop:NSRunLoop.currentRunLoop forMode:NSDefaultRunLoopMode], [stream open];
        for (int pass = 0; pass < 2; pass++) [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:NSDate.distantPast];
        if (round % 100) return;
        NSTask *task = [NSTask new];
        task.launchPath = @"/bin/true", task.standardOutput = [NSPipe pipe];
        [task launch], [task waitUntilExit];
    }
}

static NSInteger descriptors(void) { return [FILES contentsOfDirectoryAtPath:@"/proc/self/fd" error:NULL].count; }

int main(void) {
    mkdir("home", 0700);
    setenv("CFFIXED_USER_HOME", realpath("home", NULL), 1);
    run_crowd(use_first);
    @autoreleasepool {
        for (int number = 1; number < crowd_size(); number++) HOLDS(!memcmp(first_seen[0], first_seen[number], sizeof *first_seen));
        EQUAL([NSUserDefaults.standardUserDefaults persistentDomainForName:@"main"].count, 30 * crowd_size());
        for (int round = 0; round < 300; round++) round_of_work(round);
        long size = resident_kilobytes(), open = descriptors();
        for (int round = 0; round < scaled(1000); round++) round_of_work(round);
        HOLDS(resident_kilobytes() - size < 600 && descriptors() <= open + 1);
        puts("flat"); //> flat
    }
}
