// What these tests share beyond printing.
#import "foundation-objects/show.h"
#include "runtime/check.h"
#include <stdatomic.h>
#include <unistd.h>

// Prints the words passed to note() since the last time.
static inline void show_notes(void) {
    show_text(notes[0] ? notes : "none");
    notes[0] = 0;
}

static inline NSDate *after(double seconds) { return [NSDate dateWithTimeIntervalSinceNow:seconds]; }

static inline void run_one_pass(void) { CFRunLoopRunInMode(kCFRunLoopDefaultMode, 0, false); }

#define RUN_UNTIL(condition) while (!(condition)) [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode beforeDate:after(0.002)]
#define WAIT_UNTIL(condition) while (!(condition)) usleep(200)

static inline void on_thread(void (^body)(void)) {
    NSThread *thread = [[NSThread alloc] initWithBlock:body];
    [thread start];
    WAIT_UNTIL(thread.finished);
}

static inline int open_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < 256; descriptor++) {
        int copy = dup(descriptor);
        count += copy >= 0 && close(copy) == 0;
    }
    return count;
}

// It notes what it is sent, the keys that it observes, and its own end.
@interface Witness : NSObject
@property(copy) NSString *name;
@end

@implementation Witness
+ (instancetype)named:(NSString *)name {
    Witness *witness = [self new];
    witness.name = name;
    return witness;
}
- (void)say:(id)word { note([word description].UTF8String); }
- (void)hear:(NSNotification *)notification { [self say:[NSString stringWithFormat:@"%@:%@", _name, notification.name]]; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    [self say:[NSString stringWithFormat:@"%@=%@", path, [object valueForKeyPath:path]]];
}
- (void)dealloc {
    if ([_name hasPrefix:@"~"]) note(_name.UTF8String);
}
@end
