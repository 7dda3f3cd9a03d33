// Streams over memory, files and sockets, their events, a subclass, and CoreFoundation's view of them.
//# variants: chained
//# flags: -fobjc-arc
#include "files.h"
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>

static NSString *take(NSInputStream *stream, NSUInteger room) {
    uint8_t buffer[64];
    NSInteger count = [stream read:buffer maxLength:room];
    return [NSString stringWithFormat:@"%ld %.*s %lu", count, (int)MAX(count, 0), buffer, stream.streamStatus];
}

static NSInteger put(NSOutputStream *stream, const char *text) { return [stream write:(const uint8_t *)text maxLength:strlen(text)]; }

static void direct(void) {
    NSInputStream *input = [NSInputStream inputStreamWithData:BYTES("abcde")];
    SAME(take(input, 2), @"-1  0");
    [input open];
    SAME(take(input, 2), @"2 ab 2");
    uint8_t *rest;
    NSUInteger length;
    HOLDS(input.hasBytesAvailable && [input getBuffer:&rest length:&length] && length == 3 && *rest == 'c' && input.delegate == (id)input);
    SAME(@[ take(input, 9), take(input, 9), @(input.hasBytesAvailable) ], @[ @"3 cde 5", @"0  5", @NO ]);
    [input close], [input open];
    SAME(take(input, 2), @"-1  6");

    NSOutputStream *output = [NSOutputStream outputStreamToMemory];
    [output open], put(output, "ab"), put(output, "c"), [output close];
    SAME([output propertyForKey:NSStreamDataWrittenToMemoryStreamKey], BYTES("abc"));
    uint8_t buffer[4] = {0};
    output = [NSOutputStream outputStreamToBuffer:buffer capacity:3];
    [output open];
    HOLDS(put(output, "ab") == 2 && output.hasSpaceAvailable && put(output, "cd") == -1 && output.streamError.code == ENOMEM && !buffer[2]);

    for (NSNumber *appends in @[ @NO, @NO, @YES ]) {
        output = [NSOutputStream outputStreamToFileAtPath:@"file" append:appends.boolValue];
        [output open], put(output, "xyz"), [output close];
    }
    input = [NSInputStream inputStreamWithURL:URL(@"file")];
    HOLDS([input setProperty:@2 forKey:NSStreamFileCurrentOffsetKey] && ![input setProperty:@2 forKey:@"unknown"]);
    [input open];
    SAME(@[ take(input, 9), take(input, 9), [input propertyForKey:NSStreamFileCurrentOffsetKey] ], @[ @"4 zxyz 2", @"0  5", @6 ]);
    input = [NSInputStream inputStreamWithFileAtPath:@"absent"];
    [input open];
    SAME(@[ take(input, 1), input.streamError.domain, @(input.streamError.code) ], @[ @"-1  7", NSPOSIXErrorDomain, @ENOENT ]);
    SAME([NSInputStream inputStreamWithURL:[NSURL URLWithString:@"http://a/"]], nil);

    // However it is cut up, what is written is what is read.
    srandom(3);
    NSMutableData *whole = [NSMutableData data], *back = [NSMutableData data];
    output = [NSOutputStream outputStreamWithURL:URL(@"file") append:NO];
    [output open];
    for (int round = 0; round < 300; round++) {
        long word = random(), count = random() % 5;
        EQUAL([output write:(uint8_t *)&word maxLength:count], count);
        [whole appendBytes:&word length:count];
    }
    input = [NSInputStream inputStreamWithFileAtPath:@"file"];
    [input open];
    for (NSInteger count; (count = [input read:buffer maxLength:1 + random() % 4]) > 0;) [back appendBytes:buffer length:count];
    SAME(back, whole);
}

@interface Listener : NSObject <NSStreamDelegate>
@property NSMutableArray *events;
@end

@implementation Listener
- (void)stream:(id)stream handleEvent:(NSStreamEvent)event {
    [_events addObject:event == NSStreamEventHasBytesAvailable ? take(stream, 4) : @(event)];
    if (event == NSStreamEventHasSpaceAvailable) put(stream, "ab");
    if (event & (NSStreamEventEndEncountered | NSStreamEventErrorOccurred)) [stream close];
}
@end

static NSString *events_of(NSStream *stream) {
    Listener *listener = [Listener new];
    listener.events = [NSMutableArray array], stream.delegate = listener;
    [stream scheduleInRunLoop:NSRunLoop.currentRunLoop forMode:NSDefaultRunLoopMode];
    [stream open];
    EQUAL(listener.events.count, 0);
    run_until(^{ return (BOOL)(stream.streamStatus >= NSStreamStatusClosed && listener.events.count); });
    return joined(listener.events);
}

static void scheduled(void) {
    touch(@"sixsix");
    SAME(events_of([NSInputStream inputStreamWithData:BYTES("abcdef")]), @"1|4 abcd 2|2 ef 5|16");
    SAME(events_of([NSInputStream inputStreamWithData:NSData.data]), @"1|16");
    SAME(events_of([NSInputStream inputStreamWithFileAtPath:@"sixsix"]), @"1|4 sixs 2|2 ix 2|0  5|16");
    SAME(events_of([NSInputStream inputStreamWithFileAtPath:@"absent"]), @"8");
    uint8_t buffer[4];
    SAME(events_of([NSOutputStream outputStreamToBuffer:buffer capacity:4]), @"1|4|4|16");

    mkfifo("queue", 0600);
    int queue = open("queue", O_RDWR);
    [NSTimer scheduledTimerWithTimeInterval:0.02 repeats:NO block:^(NSTimer *timer) { write(queue, "late", 4), close(queue); }];
    SAME(events_of([NSInputStream inputStreamWithFileAtPath:@"queue"]), @"1|4 late 2|0  5|16");
}

@interface Zeros : NSInputStream
@end

@implementation Zeros
- (NSInteger)read:(uint8_t *)buffer maxLength:(NSUInteger)room { return memset(buffer, '0', room), room; }
- (NSStreamStatus)streamStatus { return NSStreamStatusOpen; }
@end

static void on_event(CFReadStreamRef stream, CFStreamEventType event, void *semaphore) {
    CFIndex length;
    const UInt8 *bytes = event == kCFStreamEventHasBytesAvailable ? CFReadStreamGetBuffer(stream, 2, &length) : NULL;
    if (bytes) printf("%.*s\n", (int)length, bytes);
    else dispatch_semaphore_signal((__bridge dispatch_semaphore_t)semaphore);
}

static void core_foundation(void) {
    Zeros *zeros = [[Zeros alloc] initWithData:NSData.data];
    UInt8 buffer[4];
    HOLDS(CFReadStreamRead((__bridge CFReadStreamRef)zeros, buffer, 4) == 4 && CFGetTypeID((__bridge CFTypeRef)zeros) == CFReadStreamGetTypeID());
    RAISES(NSInvalidArgumentException, [zeros open]);

    CFReadStreamRef input = CFReadStreamCreateWithBytesNoCopy(NULL, (const UInt8 *)"abc", 3, kCFAllocatorNull);
    dispatch_semaphore_t ended = dispatch_semaphore_create(0);
    CFStreamClientContext context = {0, (__bridge void *)ended, (void *)CFRetain, (void *)CFRelease};
    HOLDS(CFReadStreamSetClient(input, kCFStreamEventHasBytesAvailable | kCFStreamEventEndEncountered, on_event, &context));
    CFReadStreamSetDispatchQueue(input, dispatch_queue_create("events", NULL));
    HOLDS(CFReadStreamCopyDispatchQueue(input) && CFReadStreamOpen(input) && !CFReadStreamOpen(input));
    dispatch_semaphore_wait(ended, DISPATCH_TIME_FOREVER);
    //> ab
    //> c
    EQUAL(CFReadStreamGetStatus(input), kCFStreamStatusAtEnd);
    CFReadStreamClose(input), CFRelease(input);

    CFWriteStreamRef output = CFWriteStreamCreateWithFile(NULL, (__bridge CFURLRef)URL(@"sixsix"));
    HOLDS(CFWriteStreamSetProperty(output, kCFStreamPropertyAppendToFile, kCFBooleanTrue) && CFWriteStreamOpen(output) && CFWriteStreamCanAcceptBytes(output));
    CFWriteStreamWrite(output, buffer, 2), CFRelease(output);
    SAME(text_in(@"sixsix"), @"sixsix00");
    output = CFWriteStreamCreateWithFile(NULL, (__bridge CFURLRef)URL(@"absent/file"));
    HOLDS(!CFWriteStreamOpen(output) && CFWriteStreamGetError(output).domain == kCFStreamErrorDomainPOSIX && CFWriteStreamGetError(output).error == ENOENT);
    CFRelease(output);
}

static char drained[64];

static void drain(CFReadStreamRef stream, CFStreamEventType event, void *ended) {
    if (event == kCFStreamEventEndEncountered) dispatch_semaphore_signal((__bridge id)ended);
    else CFReadStreamRead(stream, (UInt8 *)drained + strlen(drained), 8);
}

static void bound(void) {
    NSInputStream *input;
    NSOutputStream *output;
    [NSStream getBoundStreamsWithBufferSize:4 inputStream:&input outputStream:&output];
    [input open], [output open];
    HOLDS(!input.hasBytesAvailable && output.hasSpaceAvailable && put(output, "abcdef") == 4 && input.hasBytesAvailable && !output.hasSpaceAvailable);
    SAME(@[ take(input, 3), @(output.hasSpaceAvailable), @(put(output, "efgh")) ], @[ @"3 abc 2", @YES, @3 ]);
    [output close];
    SAME(take(input, 9), @"4 defg 5");

    [NSStream getBoundStreamsWithBufferSize:4 inputStream:NULL outputStream:&output];
    [output open];
    HOLDS(put(output, "a") == 0 && output.streamStatus == NSStreamStatusAtEnd);
    [NSStream getBoundStreamsWithBufferSize:0 inputStream:&input outputStream:&output];
    HOLDS(!input && !output);

    // The writer waits for a reader that is driven by events.
    CFReadStreamRef reader;
    CFWriteStreamRef writer;
    CFStreamCreateBoundPair(NULL, &reader, &writer, 2);
    dispatch_semaphore_t ended = dispatch_semaphore_create(0);
    CFStreamClientContext context = {0, (__bridge void *)ended, (void *)CFRetain, (void *)CFRelease};
    CFReadStreamSetClient(reader, kCFStreamEventHasBytesAvailable | kCFStreamEventEndEncountered, drain, &context);
    CFReadStreamSetDispatchQueue(reader, dispatch_queue_create("events", NULL));
    CFReadStreamOpen(reader), CFWriteStreamOpen(writer);
    const char *text = "through a narrow buffer";
    for (const char *rest = text; *rest;) rest += put((__bridge id)writer, rest);
    CFRelease(writer);
    dispatch_semaphore_wait(ended, DISPATCH_TIME_FOREVER);
    SAME(@(drained), @(text));
    CFRelease(reader);
}

static void sockets(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    HOLDS(!bind(listener, (void *)&address, size) && !getsockname(listener, (void *)&address, &size));
    NSInputStream *input;
    NSOutputStream *output;
    [NSStream getStreamsToHostWithName:@"127.0.0.1" port:ntohs(address.sin_port) inputStream:&input outputStream:NULL];
    [input open];
    EQUAL(input.streamError.code, ECONNREFUSED);

    listen(listener, 1);
    CFReadStreamRef reader;
    CFWriteStreamRef writer;
    CFStreamCreatePairWithSocketToHost(NULL, CFSTR("127.0.0.1"), ntohs(address.sin_port), &reader, &writer);
    input = CFBridgingRelease(reader), output = CFBridgingRelease(writer);
    [input open], [output open];
    int accepted = accept(listener, NULL, NULL);
    CFStreamCreatePairWithSocket(NULL, accepted, &reader, NULL);
    CFReadStreamOpen(reader), CFRelease(reader);
    CFStreamCreatePairWithSocket(NULL, accepted, &reader, &writer);
    SAME(CFBridgingRelease(CFReadStreamCopyProperty(reader, kCFStreamPropertySocketNativeHandle)), [NSData dataWithBytes:&accepted length:sizeof accepted]);
    HOLDS(CFReadStreamSetProperty(reader, kCFStreamPropertyShouldCloseNativeSocket, kCFBooleanTrue) && CFReadStreamOpen(reader) && CFWriteStreamOpen(writer));
    HOLDS(!input.hasBytesAvailable && put(output, "ping") == 4);
    SAME(take((__bridge id)reader, 9), @"4 ping 2");
    CFReadStreamClose(reader), put((__bridge id)writer, "pong"), CFWriteStreamClose(writer);
    SAME(@[ take(input, 9), take(input, 9) ], @[ @"4 pong 2", @"0  5" ]);
    CFRelease(reader), CFRelease(writer), close(listener);
}

int main(void) {
    @autoreleasepool {
        direct(), scheduled(), core_foundation(), bound(), sockets();
    }
}
