// Ports between threads, and Mach's messages.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "foundation-concurrency/support.h"
#ifdef __APPLE__
#include <mach/mach.h>
#endif

@interface Echo : NSObject <NSPortDelegate>
@end
@implementation Echo
- (void)handlePortMessage:(NSPortMessage *)message {
    NSString *text = [[NSString alloc] initWithData:message.components.firstObject encoding:NSUTF8StringEncoding];
    note([NSString stringWithFormat:@"%u:%@:%d", message.msgid, text, NSThread.isMainThread].UTF8String);
    if (!message.sendPort) return;
    NSPortMessage *reply = [[NSPortMessage alloc] initWithSendPort:message.sendPort receivePort:nil components:message.components];
    reply.msgid = message.msgid + 100;
    [message.receivePort invalidate];
    CHECK([reply sendBeforeDate:NSDate.distantFuture]);
}
@end

static void received(CFMachPortRef port, void *message, CFIndex size, void *word) {
    note([NSString stringWithFormat:@"%s:%u:%ld", (char *)word, ((uint32_t *)message)[5], size].UTF8String);
}

static void invalidated(CFMachPortRef port, void *word) { note("invalidated"); }

int main(void) {
    @autoreleasepool {
        Echo *echo = [Echo new];
        Witness *witness = [Witness named:@"w"];
        NSPort *near = [NSPort port], *far = [NSMessagePort port];
        SHOW(@"%@ %d %d %lu", near.class, near.valid, [near copy] == near, near.reservedSpaceLength); //> NSMachPort 1 1 0
        near.delegate = far.delegate = echo;
        [NSNotificationCenter.defaultCenter addObserver:witness selector:@selector(hear:) name:nil object:far];
        NSMutableArray *components = [@[ [@"text" dataUsingEncoding:NSUTF8StringEncoding] ] mutableCopy];
        [far sendBeforeDate:NSDate.distantFuture components:components from:nil reserved:0];
        [far sendBeforeDate:NSDate.distantFuture msgid:5 components:components from:near reserved:0];
        on_thread(^{
            [NSRunLoop.currentRunLoop addPort:far forMode:NSDefaultRunLoopMode];
            [NSRunLoop.currentRunLoop run];
        });
        [NSRunLoop.currentRunLoop addPort:near forMode:@"ports"];
        CHECK([NSRunLoop.currentRunLoop runMode:@"ports" beforeDate:NSDate.distantFuture]);
        show_notes(); //> 0:text:0 5:text:0 w:NSPortDidBecomeInvalidNotification 105:text:1
        [NSRunLoop.currentRunLoop removePort:near forMode:@"ports"];
        CHECK(![NSRunLoop.currentRunLoop runMode:@"ports" beforeDate:NSDate.distantFuture]);
        RAISES([far sendBeforeDate:NSDate.distantFuture components:nil from:nil reserved:0]); //> NSInvalidSendPortException: {{.*}}

        Boolean shouldFree = true;
        CFMachPortContext context = {.info = "port"};
        CFMachPortRef port = CFMachPortCreate(NULL, received, &context, &shouldFree);
        CFRunLoopSourceRef source = CFMachPortCreateRunLoopSource(NULL, port, 0);
        CFRunLoopAddSource(CFRunLoopGetCurrent(), source, kCFRunLoopDefaultMode);
        uint32_t name = CFMachPortGetPort(port);
        CHECK(!shouldFree && name && CFGetTypeID(port) == CFMachPortGetTypeID() && [NSMachPort portWithMachPort:name] == (__bridge id)port);
        CHECK(CFBridgingRelease(CFMachPortCreateWithPort(NULL, name, NULL, NULL, &shouldFree)) == (__bridge id)port && shouldFree);
        [(__bridge NSMachPort *)port sendBeforeDate:NSDate.distantFuture msgid:6 components:nil from:nil reserved:0];
        RUN_UNTIL(notes[0]);
        show_notes(); //> port:6:24
#ifdef __APPLE__
        struct {
            mach_msg_header_t header;
            char body[1000];
        } message = {{MACH_MSGH_BITS(MACH_MSG_TYPE_MAKE_SEND, 0), sizeof message, name, .msgh_id = 7}};
        CHECK(mach_msg_send(&message.header) == 0);
        RUN_UNTIL(notes[0]);
        show_notes(); //[macho]> port:7:1024
#endif
        CFMachPortSetInvalidationCallBack(port, invalidated);
        context.info = NULL;
        CFMachPortGetContext(port, &context);
        CHECK(CFMachPortGetInvalidationCallBack(port) == invalidated && context.info);
        CFMachPortInvalidate(port), CFMachPortInvalidate(port);
        show_notes(); //> invalidated
        CHECK(!CFMachPortIsValid(port) && !CFRunLoopSourceIsValid(source));
#ifdef __APPLE__
        CHECK(mach_msg_send(&message.header) == MACH_SEND_INVALID_DEST);
#endif
        CFRelease(source), CFRelease(port);
    }
}
