// NSFileHandle and NSPipe.
//# variants: chained
//# flags: -fobjc-arc
#include "files.h"
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

static void files(void) {
    touch(@"0123456789");
    NSFileHandle *file = [NSFileHandle fileHandleForUpdatingAtPath:@"0123456789"];
    SAME(text_of([file readDataOfLength:3]), @"012");
    [file writeData:data_of(@"--")];
    EQUAL(file.offsetInFile, 5);
    SAME(text_of(file.availableData), @"56789");
    [file truncateFileAtOffset:6], [file synchronizeFile], [file seekToFileOffset:1];
    SAME(text_of([file readDataUpToLength:NSUIntegerMax error:NULL]), @"12--5");
    unsigned long long offset;
    HOLDS([file seekToOffset:2 error:NULL] && [file getOffset:&offset error:NULL] && offset == 2);
    HOLDS([file truncateAtOffset:4 error:NULL] && [file seekToEndReturningOffset:&offset error:NULL] && offset == 4 && [file seekToEndOfFile] == 4);
    SAME([file readDataToEndOfFileAndReturnError:NULL], NSData.data);
    [file closeFile], [file closeFile];
    REASON(@"*** -[NSConcreteFileHandle writeData:]: Bad file descriptor", [file writeData:BYTES("x")]);
    FAILS(256, [file readDataUpToLength:1 error:&error]);
    FAILS(512, [[NSFileHandle fileHandleForReadingFromURL:URL(@"0123456789") error:NULL] writeData:BYTES("x") error:&error]);
    FAILS(4, [NSFileHandle fileHandleForWritingToURL:URL(@"absent") error:&error]);
    FAILS(640, [[NSFileHandle fileHandleForWritingAtPath:@"/dev/full"] writeData:BYTES("x") error:&error]);
    SAME([NSFileHandle fileHandleForReadingAtPath:@"absent"], nil);

    int descriptor = open("main", O_RDONLY);
    @autoreleasepool { [[NSFileHandle alloc] initWithFileDescriptor:descriptor]; }
    HOLDS(fcntl(descriptor, F_GETFD) >= 0);
    @autoreleasepool { [[NSFileHandle alloc] initWithFileDescriptor:descriptor closeOnDealloc:YES]; }
    HOLDS(fcntl(descriptor, F_GETFD) < 0);

    NSFileHandle *null = NSFileHandle.fileHandleWithNullDevice;
    [null writeData:BYTES("x")], [null truncateFileAtOffset:5], [null closeFile];
    HOLDS(null.fileDescriptor == -1 && !null.availableData.length && !null.offsetInFile);
}

static NSDictionary *await(NSString *name, NSFileHandle *handle) {
    __block NSNotification *posted;
    id observer = [NSNotificationCenter.defaultCenter addObserverForName:name object:handle queue:nil usingBlock:^(NSNotification *note) { posted = note; }];
    run_until(^{ return (BOOL)(posted != nil); });
    [NSNotificationCenter.defaultCenter removeObserver:observer];
    return posted.userInfo;
}

static void in_background(void) {
    NSPipe *pipe = [NSPipe pipe];
    NSFileHandle *reader = pipe.fileHandleForReading, *writer = pipe.fileHandleForWriting;
    RAISES(NSFileHandleOperationException, [reader seekToEndOfFile]);
    [reader waitForDataInBackgroundAndNotify], [writer writeData:BYTES("one")];
    SAME(await(NSFileHandleDataAvailableNotification, reader), nil);
    [reader readInBackgroundAndNotify];
    SAME(await(NSFileHandleReadCompletionNotification, reader)[NSFileHandleNotificationDataItem], BYTES("one"));
    NSData *much = [NSMutableData dataWithLength:300000];
    [reader readToEndOfFileInBackgroundAndNotify];
    dispatch_async(dispatch_get_global_queue(0, 0), ^{ [writer writeData:much], [writer closeFile]; });
    SAME(await(NSFileHandleReadToEndOfFileCompletionNotification, reader)[NSFileHandleNotificationDataItem], much);

    // Closing ends a wait, so the mode is empty again.
    [reader readInBackgroundAndNotifyForModes:@[ @"mine" ]], [reader closeFile];
    HOLDS(![NSRunLoop.currentRunLoop runMode:@"mine" beforeDate:NSDate.distantFuture]);

    struct sockaddr_un address = {.sun_family = AF_UNIX, .sun_path = "socket"};
    int server = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0);
    HOLDS(!bind(server, (void *)&address, sizeof address) && !listen(server, 1) && !connect(client, (void *)&address, sizeof address));
    NSFileHandle *listener = [[NSFileHandle alloc] initWithFileDescriptor:server closeOnDealloc:YES];
    [listener acceptConnectionInBackgroundAndNotify], write(client, "hi", 2);
    SAME([await(NSFileHandleConnectionAcceptedNotification, listener)[NSFileHandleNotificationFileHandleItem] availableData], BYTES("hi"));
}

static void handlers(void) {
    NSPipe *pipe = [NSPipe pipe];
    NSMutableData *received = [NSMutableData data];
    dispatch_semaphore_t ended = dispatch_semaphore_create(0);
    pipe.fileHandleForReading.readabilityHandler = ^(NSFileHandle *handle) {
        NSData *more = handle.availableData;
        [received appendData:more];
        if (!more.length) handle.readabilityHandler = nil, dispatch_semaphore_signal(ended);
    };
    __block int count = 0;
    pipe.fileHandleForWriting.writeabilityHandler = ^(NSFileHandle *handle) {
        [handle writeData:BYTES("ab")];
        if (++count == 3) [handle closeFile];
    };
    dispatch_semaphore_wait(ended, DISPATCH_TIME_FOREVER);
    SAME(text_of(received), @"ababab");
    HOLDS(!pipe.fileHandleForReading.readabilityHandler && !pipe.fileHandleForWriting.writeabilityHandler);
}

int main(void) {
    @autoreleasepool {
        files(), in_background(), handlers();
        fflush(stdout);
        [NSFileHandle.fileHandleWithStandardOutput writeData:BYTES("out\n")]; //> out
        [NSFileHandle.fileHandleWithStandardError writeData:BYTES("error\n")]; //2> error
        SAME([NSFileHandle.fileHandleWithStandardInput readDataToEndOfFile], NSData.data);
    }
}
