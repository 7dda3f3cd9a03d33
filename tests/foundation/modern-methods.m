// Everyday methods that came to Foundation after GNUstep Base 1.28.
//# variants: chained native-O0
//# flags: -fobjc-arc
//# run: XDG_DATA_HOME=$PWD/data $RUN ./main
#import <Foundation/Foundation.h>

static void show(id object) {
    puts([[object isKindOfClass:NSArray.class] ? [object componentsJoinedByString:@"|"] : [object debugDescription] UTF8String] ?: "(nil)");
}

static NSArray *parts(NSString *text, NSStringEnumerationOptions options) {
    NSMutableArray *found = [NSMutableArray array];
    [text enumerateSubstringsInRange:NSMakeRange(0, text.length) options:options
                          usingBlock:^(NSString *part, NSRange range, NSRange whole, BOOL *stop) { [found addObject:part]; }];
    return found;
}

static void text(void) {
    show(parts(@"a\r\n\nb\n", NSStringEnumerationByLines)); //> a||b
    show(parts(@" It's 3.5, naïve!", NSStringEnumerationByWords)); //> It's|3.5|naïve
    show(parts(@"e\u0301🌍x", NSStringEnumerationByComposedCharacterSequences | NSStringEnumerationReverse)); //> x|🌍|e{{.}}
    show(parts(@"One. Two? 3.5 three", NSStringEnumerationBySentences)); //> One. |Two? |3.5 three
    show([@[ @"b10", @"B9", @"a" ] sortedArrayUsingSelector:@selector(localizedStandardCompare:)]); //> a|B9|b10
    show(@[ @([@"Crème" localizedStandardContainsString:@"REM"]), @([@"Crème" localizedCaseInsensitiveContainsString:@"REM"]) ]); //> 1|0
    show([NSRegularExpression escapedPatternForString:@"a.b(c)"]); //> a\.b\(c\)
    NSMutableAttributedString *styled = [[NSMutableAttributedString alloc] initWithString:@"abcd"];
    [styled addAttribute:@"k" value:@1 range:NSMakeRange(1, 2)];
    [styled enumerateAttribute:@"k" inRange:NSMakeRange(0, 4) options:0
                    usingBlock:^(id value, NSRange range, BOOL *stop) { printf("%lu+%lu=%d;", range.location, range.length, [value intValue]); }];
    puts(""); //> 0+1=0;1+2=1;3+1=0;
}

static void files(void) {
    NSFileManager *manager = NSFileManager.defaultManager;
    NSError *error;
    show([NSData dataWithContentsOfFile:@"absent" options:0 error:&error]); //> (nil)
    show(@[ error.domain, @(error.code), @(error.underlyingErrors[0].code) ]); //> NSCocoaErrorDomain|260|2

    NSURL *url = [NSURL fileURLWithPath:@"a list" relativeToURL:[NSURL fileURLWithPath:manager.currentDirectoryPath isDirectory:YES]];
    [@{@"k" : @[ @1, @2 ]} writeToURL:url error:&error];
    show([NSDictionary dictionaryWithContentsOfURL:url error:&error][@"k"]); //> 1|2
    NSNumber *size;
    [url getResourceValue:&size forKey:NSURLFileSizeKey error:&error];
    show(@(size.intValue > 0 && size.intValue == [NSData dataWithContentsOfURL:url options:0 error:&error].length)); //> 1
    for (int round = 0; round < 2; round++) {
        NSURL *trashed;
        [@[] writeToURL:url error:&error];
        [manager trashItemAtURL:url resultingItemURL:&trashed error:&error];
        show(trashed.lastPathComponent);
    }
    //> a list
    //> a list 2
    show(@[ @([manager trashItemAtURL:url resultingItemURL:NULL error:&error]), @(error.code) ]); //> 0|4
    show([[manager subpathsOfDirectoryAtPath:@"data/Trash/info" error:&error] sortedArrayUsingSelector:@selector(compare:)]); //> a list 2.trashinfo|a list.trashinfo

    NSTask *task = [NSTask new];
    NSPipe *pipe = [NSPipe pipe];
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    task.executableURL = [NSURL fileURLWithPath:@"/bin/sh"];
    task.arguments = @[ @"-c", @"printf child; exit 3" ];
    task.standardOutput = pipe;
    task.terminationHandler = ^(NSTask *task) { dispatch_semaphore_signal(done); };
    pipe.fileHandleForReading.readabilityHandler = ^(NSFileHandle *handle) {
        handle.readabilityHandler = nil;
        show([[NSString alloc] initWithData:[handle readDataToEndOfFileAndReturnError:NULL] encoding:NSUTF8StringEncoding]); //> child
        dispatch_semaphore_signal(done);
    };
    [task launchAndReturnError:&error];
    for (int event = 0; event < 2; event++) dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
    show(@(task.terminationStatus)); //> 3
    show([NSTask launchedTaskWithExecutableURL:url arguments:@[] error:&error terminationHandler:nil]); //> (nil)
}

@interface Insecure : NSObject <NSCoding>
@end

@implementation Insecure
- (void)encodeWithCoder:(NSCoder *)coder {}
- (instancetype)initWithCoder:(NSCoder *)coder { return puts("decoded"), self; }
@end

static void objects(void) {
    NSError *error;
    NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:@[ @"a", @1 ] requiringSecureCoding:YES error:&error];
    show([NSKeyedUnarchiver unarchivedObjectOfClass:NSArray.class fromData:archive error:&error]); //> a|1
    for (NSData *bad in @[ [NSKeyedArchiver archivedDataWithRootObject:@"a"], [NSKeyedArchiver archivedDataWithRootObject:@[ [Insecure new] ]], [NSData dataWithBytes:"\1" length:1] ]) {
        error = nil;
        printf("%d", ![NSKeyedUnarchiver unarchivedObjectOfClass:NSArray.class fromData:bad error:&error]);
        printf(" %ld;", error.code);
    }
    puts(""); //> 1 4864;1 4864;1 4864;

    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(2, 1000000)];
    [indexes removeIndex:10];
    [indexes enumerateRangesUsingBlock:^(NSRange range, BOOL *stop) { printf("%lu+%lu;", range.location, range.length); }];
    printf("%lu\n", [indexes indexPassingTest:^BOOL(NSUInteger index, BOOL *stop) { return index > 9; }]); //> 2+8;11+999991;11

    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    NSDate *date = [calendar dateByAddingUnit:NSCalendarUnitMonth value:1 toDate:[NSDate dateWithTimeIntervalSince1970:4000] options:0];
    printf("%ld %.0f %d\n", [calendar component:NSCalendarUnitMonth fromDate:date], [calendar startOfDayForDate:date].timeIntervalSince1970,
           [calendar isDateInToday:date]); //> 2 2678400 0
    show(@([NSProcessInfo.processInfo isOperatingSystemAtLeastVersion:(NSOperatingSystemVersion){10, 15, 7}])); //> 1
}

int main(void) {
    @autoreleasepool {
        text();
        files();
        objects();
    }
}
