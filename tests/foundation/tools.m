// What command-line tools count on, and Base alone gets wrong.
//# variants: chained native-O0
//# flags: -fobjc-arc
//# no-valgrind: a child starts through objrun's own executable
#import <Foundation/Foundation.h>

@class Elsewhere;
typedef NSDictionary<Elsewhere *, NSString *> NamesOfThings;

static void show(id object) {
    puts([[object isKindOfClass:NSArray.class] ? [object componentsJoinedByString:@"|"] : [object description] UTF8String] ?: "(nil)");
}

static id parse(NSString *text, NSStringEncoding encoding, NSJSONReadingOptions options) {
    NSError *error;
    return [NSJSONSerialization JSONObjectWithData:[text dataUsingEncoding:encoding] options:options error:&error] ?: @(error.code);
}

static void json(void) {
    NSString *text = @" [9007199254740993, 18446744073709551615, -0.5e1, true, \"\\ud83c\\udf0d\\u00e9\\\"é\", \"\"] ";
    show(parse(text, NSUTF8StringEncoding, 0)); //> 9007199254740993|18446744073709551615|-5|1|🌍é"é|
    show(@([parse(text, NSUTF16StringEncoding, 0) isEqual:parse(text, NSUTF8StringEncoding, 0)])); //> 1
    show(parse(@"{\"a\": {\"b\": [null, 2]}}", NSUTF8StringEncoding, 0)[@"a"][@"b"][1]); //> 2
    show(parse(@"7", NSUTF8StringEncoding, NSJSONReadingAllowFragments)); //> 7
    NSString *deep = [@"" stringByPaddingToLength:100000 withString:@"[" startingAtIndex:0];
    for (NSString *bad in @[ @"", @"7", @"[1] x", @"[1 2]", @"[,]", @"[01]", @"[1.]", @"[1e999]", @"{\"a\"}", @"{1:2}", @"[\"\\ud83c\"]", @"[\"a", @"[\"\\u12", deep ]) {
        if (![parse(bad, NSUTF8StringEncoding, 0) isEqual:@3840]) show(bad);
    }
}

#define FAILURE(call) ({ NSError *error; (call) ? @"succeeded" : [error.domain isEqual:NSCocoaErrorDomain] ? @(error.code) : error.domain ?: @"silent"; })

static void files(void) {
    NSFileManager *manager = NSFileManager.defaultManager;
    [manager createDirectoryAtPath:@"tree/branch" withIntermediateDirectories:YES attributes:nil error:NULL];
    [@"text" writeToFile:@"tree/branch/leaf" atomically:YES encoding:NSUTF8StringEncoding error:NULL];
    for (NSURL *url in [manager enumeratorAtURL:[NSURL fileURLWithPath:@"tree"] includingPropertiesForKeys:nil options:0 errorHandler:nil]) {
        show(url.path);
    }
    //> /{{.*}}/tree/branch
    //> /{{.*}}/tree/branch/leaf
    NSURL *branch = [NSURL fileURLWithPath:@"tree/branch"];
    show([manager contentsOfDirectoryAtURL:branch includingPropertiesForKeys:nil options:0 error:NULL][0].path); //> /{{.*}}/tree/branch/leaf
    show(@[
        FAILURE([manager removeItemAtPath:@"absent" error:&error]),
        FAILURE([manager contentsOfDirectoryAtPath:@"absent" error:&error]),
        FAILURE([manager copyItemAtPath:@"main" toPath:@"tree" error:&error]),
        FAILURE([manager moveItemAtPath:@"absent" toPath:@"other" error:&error]),
        FAILURE([@"text" writeToFile:@"absent/file" atomically:YES encoding:NSUTF8StringEncoding error:&error]),
        FAILURE([NSData.data writeToFile:@"tree/branch/leaf" options:NSDataWritingWithoutOverwriting error:&error]),
        FAILURE([NSString stringWithContentsOfURL:[NSURL fileURLWithPath:@"absent"] encoding:NSUTF8StringEncoding error:&error]),
        FAILURE([manager copyItemAtPath:@"tree" toPath:@"copy" error:&error]),
    ]); //> 4|260|516|4|4|516|260|succeeded
}

int main(int argc, char **argv) {
    if (argc > 1) return atoi(getenv("STATUS"));
    @autoreleasepool {
        json(), files();

        NSNumberFormatter *formatter = [NSNumberFormatter new];
        formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
        formatter.numberStyle = NSNumberFormatterCurrencyStyle;
        show([formatter stringFromNumber:@12.5]); //> $12.50
        formatter.maximumFractionDigits = 1;
        formatter.numberStyle = NSNumberFormatterDecimalStyle;
        show([formatter stringFromNumber:@1234.56]); //> 1,234.6

        NSTask *sleeper = [NSTask launchedTaskWithLaunchPath:@"/bin/sleep" arguments:@[ @"30" ]];
        [sleeper terminate];
        [sleeper waitUntilExit];
        show(@(sleeper.terminationStatus)); //> 15

        setenv("STATUS", "3", 1);
        dispatch_semaphore_t ended = dispatch_semaphore_create(0);
        NSTask *task = [NSTask launchedTaskWithLaunchPath:NSBundle.mainBundle.executablePath arguments:@[ @"child" ]];
        task.terminationHandler = ^(NSTask *task) { dispatch_semaphore_signal(ended); };
        dispatch_semaphore_wait(ended, DISPATCH_TIME_FOREVER);
        show(@[ @(task.terminationStatus), @(task.running), task.arguments[0].uppercaseString ]); //> 3|0|CHILD

        NSArray<NSString *> *words = [@"b a" componentsSeparatedByString:@" "];
        show([words sortedArrayUsingDescriptors:@[ [NSSortDescriptor sortDescriptorWithKey:@"self" ascending:YES] ]][0].uppercaseString); //> A

        NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:"v32@?0@\"<NSCopying>\"8@?<v@?@\"NSError\">16i24"];
        printf("%lu %s\n", signature.numberOfArguments, [signature getArgumentTypeAtIndex:3]); //> 4 i

        NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:@[ @"a" ] requiringSecureCoding:YES error:NULL];
        show([NSKeyedUnarchiver unarchivedArrayOfObjectsOfClass:NSString.class fromData:archive error:NULL]); //> a
        show(FAILURE([NSKeyedUnarchiver unarchivedArrayOfObjectsOfClass:NSDate.class fromData:archive error:&error])); //> 4864
    }
}
