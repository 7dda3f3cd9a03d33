// File handles and child processes.
#import "modern.h"

#include <signal.h>

WHERE_ABSENT(NSFileHandle)
- (NSData *)readDataToEndOfFileAndReturnError:(NSError **)error {
    __block NSData *data = nil;
    attempt(error, NSFileReadUnknownError, ^{ data = [self readDataToEndOfFile]; });
    return data;
}

- (NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error {
    __block NSData *data = nil;
    attempt(error, NSFileReadUnknownError, ^{ data = [self readDataOfLength:(unsigned)MIN(length, INT_MAX)]; });
    return data;
}

- (BOOL)getOffset:(unsigned long long *)offset error:(NSError **)error {
    return attempt(error, NSFileReadUnknownError, ^{ *offset = [self offsetInFile]; });
}

- (BOOL)seekToOffset:(unsigned long long)offset error:(NSError **)error {
    return attempt(error, NSFileReadUnknownError, ^{ [self seekToFileOffset:offset]; });
}

- (BOOL)seekToEndReturningOffset:(unsigned long long *)offset error:(NSError **)error {
    return attempt(error, NSFileReadUnknownError, ^{
        unsigned long long end = [self seekToEndOfFile];
        if (offset) *offset = end;
    });
}

- (BOOL)writeData:(NSData *)data error:(NSError **)error {
    return attempt(error, NSFileWriteUnknownError, ^{ [self writeData:data]; });
}

- (BOOL)truncateAtOffset:(unsigned long long)offset error:(NSError **)error {
    return attempt(error, NSFileWriteUnknownError, ^{ [self truncateFileAtOffset:offset]; });
}

- (BOOL)synchronizeAndReturnError:(NSError **)error {
    return attempt(error, NSFileWriteUnknownError, ^{ [self synchronizeFile]; });
}

- (BOOL)closeAndReturnError:(NSError **)error {
    return attempt(error, NSFileWriteUnknownError, ^{ [self closeFile]; });
}

- (void (^)(NSFileHandle *))readabilityHandler {
    return objc_getAssociatedObject(self, @selector(readabilityHandler));
}

- (void)setReadabilityHandler:(void (^)(NSFileHandle *))handler {
    dispatch_source_t source = objc_getAssociatedObject(self, _cmd);
    if (source) dispatch_source_cancel(source);
    source = handler ? dispatch_source_create(DISPATCH_SOURCE_TYPE_READ, [self fileDescriptor], 0, NULL) : NULL;
    objc_setAssociatedObject(self, @selector(readabilityHandler), handler, OBJC_ASSOCIATION_COPY);
    objc_setAssociatedObject(self, _cmd, (id)source, OBJC_ASSOCIATION_RETAIN);
    if (!source) return;
    dispatch_source_set_event_handler(source, ^{ @autoreleasepool { handler(self); } });
    dispatch_resume(source);
    dispatch_release(source);
}
@end

// Base notices a child's end only when it is asked, or from a run loop. A handler may be set before
// the launch or after it, and the one that is there at the end is called.
static void watchTask(NSTask *task) {
    @synchronized(task) {
        BOOL isLaunched = objc_getAssociatedObject(task, @selector(launch)) != nil;
        if (!isLaunched || ![task terminationHandler] || objc_getAssociatedObject(task, watchTask)) return;
        objc_setAssociatedObject(task, watchTask, kCFBooleanTrue, OBJC_ASSOCIATION_ASSIGN);
    }
    [NSThread detachNewThreadWithBlock:^{
        while ([task isRunning]) usleep(2000);
        void (^handler)(NSTask *) = [task terminationHandler];
        // A handler often holds its task.
        [task setTerminationHandler:nil];
        if (handler) handler(task);
    }];
}

static void noteLaunch(NSTask *task) {
    objc_setAssociatedObject(task, @selector(launch), kCFBooleanTrue, OBJC_ASSOCIATION_ASSIGN);
    watchTask(task);
}

WRAPPER(void, launchTask, NSTask *self, SEL command) {
    launchTaskInBase(self, command);
    noteLaunch(self);
}

// In a newer Base, this is the one that does the work. It raises some of its errors.
WRAPPER(BOOL, tryToLaunchTask, NSTask *self, SEL command, NSError **error) {
    __block BOOL isLaunched = NO;
    attempt(error, NSFileNoSuchFileError, ^{ isLaunched = tryToLaunchTaskInBase(self, command, error); });
    if (isLaunched) noteLaunch(self);
    return isLaunched;
}

// Base takes the signal for the end of the task, and so reports a status of 0.
WRAPPER(void, terminateTask, NSTask *self, SEL command) {
    if (![self isRunning]) return terminateTaskInBase(self, command);
    // A child that has only just been forked has no group of its own yet.
    if (killpg([self processIdentifier], SIGTERM)) kill([self processIdentifier], SIGTERM);
}

// Base's is that of the launch, which a task would then inherit without the program's `setenv`s.
static NSDictionary *currentEnvironment(id self, SEL command) {
    extern char **environ;
    NSMutableDictionary *variables = [NSMutableDictionary dictionary];
    for (char **entry = environ; entry && *entry; entry++) {
        NSString *text = [NSString stringWithUTF8String:*entry] ?: [NSString stringWithCString:*entry encoding:NSISOLatin1StringEncoding];
        NSRange sign = [text rangeOfString:@"=" options:NSLiteralSearch];
        if (sign.length) variables[[text substringToIndex:sign.location]] = [text substringFromIndex:NSMaxRange(sign)];
    }
    return variables;
}

AT_LOAD(mendTasks) {
    WRAP(CLASS(NSTask), terminate, terminateTask);
    wrapMethod(CLASS(_NSConcreteProcessInfo), @selector(environment), currentEnvironment);
    WRAP(CLASS(NSConcreteUnixTask), launch, launchTask);
    WRAP(CLASS(NSConcreteUnixTask), launchAndReturnError:, tryToLaunchTask);
}

WHERE_ABSENT(NSTask)
- (BOOL)launchAndReturnError:(NSError **)error {
    return attempt(error, NSFileNoSuchFileError, ^{ [self launch]; });
}
@end

// A newer Base has some of these. Its URLs are not file URLs, and its handlers wait for a run loop.
ALWAYS(NSTask)
- (void (^)(NSTask *))terminationHandler {
    return objc_getAssociatedObject(self, @selector(terminationHandler));
}

- (void)setTerminationHandler:(void (^)(NSTask *))handler {
    objc_setAssociatedObject(self, @selector(terminationHandler), handler, OBJC_ASSOCIATION_COPY);
    watchTask(self);
}

- (NSURL *)executableURL { return [self launchPath] ? [NSURL fileURLWithPath:[self launchPath]] : nil; }
- (void)setExecutableURL:(NSURL *)url { [self setLaunchPath:[url path]]; }
- (NSURL *)currentDirectoryURL { return [NSURL fileURLWithPath:[self currentDirectoryPath]]; }
- (void)setCurrentDirectoryURL:(NSURL *)url { [self setCurrentDirectoryPath:[url path]]; }

+ (NSTask *)launchedTaskWithExecutableURL:(NSURL *)url
                                arguments:(NSArray *)arguments
                                    error:(NSError **)error
                       terminationHandler:(void (^)(NSTask *))handler {
    NSTask *task = [[self new] autorelease];
    task.executableURL = url;
    task.arguments = arguments;
    task.terminationHandler = handler;
    return [task launchAndReturnError:error] ? task : nil;
}
@end
