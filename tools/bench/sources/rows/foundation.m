// Everyday Foundation work. GCC builds it too, so it has no literals, blocks or ARC.
// A row does one operation for each of COUNT items, whose text is ASCII or, in an `-other` row, is not.
#import <Foundation/Foundation.h>

#include "timing.h"

enum { COUNT = 2000 };

@interface Record : NSObject <NSCoding> {
    NSString *name;
    int score;
}
@property(copy) NSString *name;
@property int score;
@end

@implementation Record
@synthesize name, score;
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:name forKey:@"name"];
    [coder encodeInt:score forKey:@"score"];
}
- (id)initWithCoder:(NSCoder *)coder {
    name = [[coder decodeObjectForKey:@"name"] copy];
    score = [coder decodeIntForKey:@"score"];
    return self;
}
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    score += [[change objectForKey:NSKeyValueChangeNewKey] intValue];
}
- (void)hear:(NSNotification *)notification { score++; }
- (void)dealloc {
    [name release];
    [super dealloc];
}
@end

@interface Relay : NSProxy {
  @public
    id target;
}
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [target methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:target]; }
@end

static char spelled[COUNT][64];
static NSMutableArray *words, *records, *dictionaries;
static NSString *text;
static NSData *json, *binaryList, *xmlList;

// Words of 2 to 21 letters and a number, so that no two are equal.
static void makeInputs(const char *const *letters, int letterCount) {
    words = [NSMutableArray new], records = [NSMutableArray new], dictionaries = [NSMutableArray new];
    for (int index = 0; index < COUNT; index++) {
        char *end = spelled[index];
        for (int length = 2 + next_random() % 20; length; length--) end = stpcpy(end, letters[next_random() % letterCount]);
        sprintf(end, "%d", index);
        Record *record = [[Record new] autorelease];
        [record setName:[NSString stringWithUTF8String:spelled[index]]];
        [record setScore:next_random() % 100000];
        [words addObject:[record name]];
        [records addObject:record];
        NSArray *tags = [words subarrayWithRange:NSMakeRange(index / 2, index % 3)];
        [dictionaries addObject:[NSDictionary dictionaryWithObjectsAndKeys:[record name], @"name", tags, @"tags",
            [NSNumber numberWithInt:[record score]], @"score", [NSNumber numberWithDouble:[record score] / 8.0], @"share", nil]];
    }
    text = [words componentsJoinedByString:@" "];
    json = [NSJSONSerialization dataWithJSONObject:dictionaries options:0 error:NULL];
    binaryList = [NSPropertyListSerialization dataWithPropertyList:dictionaries format:NSPropertyListBinaryFormat_v1_0 options:0 error:NULL];
    xmlList = [NSPropertyListSerialization dataWithPropertyList:dictionaries format:NSPropertyListXMLFormat_v1_0 options:0 error:NULL];
}

static const char *const LETTERS[] = {"a", "b", "d", "e", "h", "i", "k", "n", "o", "r", "s", "T", "é", "ж", "λ", "ü"};
static void makeAscii(void) { makeInputs(LETTERS, 12); }
static void makeOther(void) { makeInputs(LETTERS, 16); }

// It holds the inputs, and is never drained.
void prepare_rows(void) { [NSAutoreleasePool new]; }

#define POOLED(function)                                   \
    static uint64_t function(void);                        \
    static uint64_t function##InPool(long operations) {    \
        NSAutoreleasePool *pool = [NSAutoreleasePool new]; \
        uint64_t sum = function();                         \
        [pool drain];                                      \
        return sum;                                        \
    }
#define WORK(function, name, title) \
    POOLED(function) ROW(function##InPool, name, title, COUNT, makeAscii) static uint64_t function(void)
#define OTHER_TEXT(function, name, title) ROW(function##InPool, name "-other", title ", not ASCII", COUNT, makeOther)
#define SUM(...)                                          \
    uint64_t sum = 0;                                     \
    for (int index = 0; index < COUNT; index++) {         \
        NSString *word = [words objectAtIndex:index];     \
        sum += ((void)word, __VA_ARGS__);                 \
    }                                                     \
    return sum

WORK(makeString, "string-make", "Make a string") { SUM([[NSString stringWithUTF8String:spelled[index]] length]); }
OTHER_TEXT(makeString, "string-make", "Make a string")
WORK(toBytes, "string-bytes", "Get a string's UTF-8") { SUM(strlen([word UTF8String])); }
OTHER_TEXT(toBytes, "string-bytes", "Get a string's UTF-8")
WORK(format, "string-format", "Format a string") { SUM([[NSString stringWithFormat:@"%@: %d of %.2f", word, index, index / 8.0] length]); }
WORK(append, "string-append", "Append") {
    NSMutableString *all = [NSMutableString string];
    SUM([all appendString:word], [all length]);
}
WORK(splitAndJoin, "string-split", "Split and join") { return [[[text componentsSeparatedByString:@" "] componentsJoinedByString:@", "] length]; }
OTHER_TEXT(splitAndJoin, "string-split", "Split and join")
WORK(replace, "string-replace", "Replace") { SUM([[word stringByReplacingOccurrencesOfString:@"a" withString:@"xy"] length]); }
OTHER_TEXT(replace, "string-replace", "Replace")
WORK(changeCase, "string-case", "Change case") { SUM([[word uppercaseString] length]); }
OTHER_TEXT(changeCase, "string-case", "Change case")
WORK(sortStrings, "string-sort", "Sort strings") { return [[words sortedArrayUsingSelector:@selector(compare:)] count]; }
OTHER_TEXT(sortStrings, "string-sort", "Sort strings")
WORK(appendPath, "string-path", "Work on a path") { SUM([[[@"/usr/share" stringByAppendingPathComponent:word] lastPathComponent] length]); }

WORK(box, "number-box", "Box and unbox two numbers") {
    SUM([[NSNumber numberWithInt:index * 31] intValue] + (int)[[NSNumber numberWithDouble:index * 0.3] doubleValue]);
}
WORK(fillArray, "array", "Fill and walk an array") {
    NSMutableArray *array = [NSMutableArray array];
    uint64_t sum = 0;
    for (id word in words) [array addObject:word];
    for (id word in array) sum += word != text;
    return sum;
}
WORK(fillDictionary, "dictionary", "Fill and read a dictionary") {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    for (id word in words) [table setObject:text forKey:word];
    SUM([table objectForKey:word] == text);
}
OTHER_TEXT(fillDictionary, "dictionary", "Fill and read a dictionary")
WORK(smallDictionary, "dictionary-small", "Make a small dictionary") {
    SUM([[NSDictionary dictionaryWithObjectsAndKeys:word, @"name", text, @"text", words, word, nil] count]);
}
WORK(fillSet, "set", "Add a number to a set") {
    NSMutableSet *set = [NSMutableSet set];
    SUM([set addObject:[NSNumber numberWithInt:index * 7919 % 1500]], [set count]);
}

WORK(readJSON, "json-read", "Read a JSON record") { return [[NSJSONSerialization JSONObjectWithData:json options:0 error:NULL] count]; }
OTHER_TEXT(readJSON, "json-read", "Read a JSON record")
WORK(writeJSON, "json-write", "Write a JSON record") { return [[NSJSONSerialization dataWithJSONObject:dictionaries options:0 error:NULL] length] > COUNT; }
static uint64_t readList(NSData *data) { return [[NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL] count]; }
WORK(readBinary, "plist-read", "Read a binary property list's record") { return readList(binaryList); }
WORK(readXML, "plist-xml", "Read an XML property list's record") { return readList(xmlList); }
WORK(archive, "archive", "Archive and unarchive an object") {
    uint64_t sum = 0;
    for (int start = 0; start < COUNT; start += 100) {
        NSData *data = [NSKeyedArchiver archivedDataWithRootObject:[records subarrayWithRange:NSMakeRange(start, 100)]];
        sum += [[[NSKeyedUnarchiver unarchiveObjectWithData:data] lastObject] score];
    }
    return sum;
}

WORK(byKey, "key-value", "Set and get by key") {
    Record *record = [[Record new] autorelease];
    SUM([record setValue:word forKey:@"name"], [[[records objectAtIndex:index] valueForKey:@"score"] intValue]);
}
WORK(observe, "observe", "Observe a change") {
    Record *subject = [[Record new] autorelease], *observer = [[Record new] autorelease];
    [subject addObserver:observer forKeyPath:@"score" options:NSKeyValueObservingOptionNew context:NULL];
    for (int index = 1; index <= COUNT; index++) [subject setScore:index];
    [subject removeObserver:observer forKeyPath:@"score"];
    return [observer score];
}
WORK(post, "notification", "Post a notification") {
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    Record *observer = [[Record new] autorelease];
    for (int index = 0; index < 50; index++) [center addObserver:observer selector:@selector(hear:) name:[words objectAtIndex:index] object:nil];
    for (int index = 0; index < COUNT; index++) [center postNotificationName:[words objectAtIndex:index % 50] object:text];
    [center removeObserver:observer];
    return [observer score];
}
WORK(forward, "forward", "Forward a call") {
    Relay *relay = [[Relay alloc] autorelease];
    SUM(relay->target = [records objectAtIndex:index], [(Record *)relay score]);
}
WORK(filter, "predicate", "Filter by a predicate") {
    return [[records filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"score > 30000 AND name BEGINSWITH 'a'"]] count];
}
WORK(match, "pattern", "Match a pattern") {
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"[a-e]+[0-9]" options:0 error:NULL];
    SUM([pattern rangeOfFirstMatchInString:word options:0 range:NSMakeRange(0, [word length])].length);
}
WORK(parseURL, "url", "Parse a URL") { SUM([[[NSURL URLWithString:[@"https://example.org/a/b?q=" stringByAppendingString:word]] query] length]); }
WORK(lock, "lock", "Lock and unlock") {
    NSLock *lock = [[NSLock new] autorelease];
    SUM([lock lock], [lock unlock], 1);
}
