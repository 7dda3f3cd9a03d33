// NSJSONSerialization. Base reads every number as a double, which changes a 64-bit identifier, and
// takes a document with anything after it. So reading is done here. Base writes.
#import "modern.h"

#include <locale.h>

// A Mac's limit.
enum { DeepestJSON = 512 };

// The text ends with a zero byte, which no token holds. Each reader returns nil if it fails.
typedef struct {
    const char *next;
    NSJSONReadingOptions options;
    unsigned depth;
} JSONReader;

static BOOL takeToken(JSONReader *reader, const char *token) {
    reader->next += strspn(reader->next, " \t\r\n");
    BOOL isThere = !strncmp(reader->next, token, strlen(token));
    if (isThere) reader->next += strlen(token);
    return isThere;
}

static BOOL takeOneOf(JSONReader *reader, const char *set) {
    return *reader->next && strchr(set, *reader->next) && reader->next++;
}

static BOOL takeDigits(JSONReader *reader) {
    size_t count = strspn(reader->next, "0123456789");
    reader->next += count;
    return count > 0;
}

static NSNumber *readJSONNumber(JSONReader *reader) {
    const char *start = reader->next;
    BOOL isNegative = takeOneOf(reader, "-");
    if (!takeOneOf(reader, "0") && !takeDigits(reader)) return nil;
    const char *integerEnd = reader->next;
    if (takeOneOf(reader, ".") && !takeDigits(reader)) return nil;
    if (takeOneOf(reader, "eE") && (takeOneOf(reader, "+-"), !takeDigits(reader))) return nil;
    if (reader->next == integerEnd) {
        errno = 0;
        long long value = strtoll(start, NULL, 10);
        if (!errno) return @(value);
        errno = 0;
        unsigned long long large = strtoull(start, NULL, 10);
        if (!errno && !isNegative) return @(large);
    }
    // The program's locale may have another decimal point.
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), own = uselocale(plain);
    double value = strtod(start, NULL);
    uselocale(own);
    freelocale(plain);
    return isfinite(value) ? @(value) : nil;
}

// What follows a backslash, as a unit of UTF-16. Negative if it is no escape.
static int readEscapedUnit(JSONReader *reader) {
    const char *letters = "\"\\/bfnrt";
    if (takeOneOf(reader, letters)) return "\"\\/\b\f\n\r\t"[strchr(letters, reader->next[-1]) - letters];
    char digits[5] = {0};
    if (!takeOneOf(reader, "u")) return -1;
    for (int index = 0; index < 4; index++) {
        if (!takeOneOf(reader, "0123456789abcdefABCDEF")) return -1;
        digits[index] = reader->next[-1];
    }
    return (int)strtol(digits, NULL, 16);
}

// Appends the character of an escape, or of a pair of them, as UTF-8.
static BOOL readEscape(JSONReader *reader, NSMutableData *text) {
    int code = readEscapedUnit(reader);
    if (code < 0 || CFStringIsSurrogateLowCharacter(code)) return NO;
    if (CFStringIsSurrogateHighCharacter(code)) {
        int low = takeOneOf(reader, "\\") ? readEscapedUnit(reader) : -1;
        if (low < 0 || !CFStringIsSurrogateLowCharacter(low)) return NO;
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
    }
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    UInt8 bytes[4] = {"\0\xc0\xe0\xf0"[more] | code >> 6 * more};
    for (int index = 1; index <= more; index++) bytes[index] = 0x80 | (code >> 6 * (more - index) & 0x3f);
    [text appendBytes:bytes length:more + 1];
    return YES;
}

// The opening quote has been taken.
static NSString *readJSONString(JSONReader *reader, Class class) {
    NSMutableData *unescaped = nil;
    for (;;) {
        const char *start = reader->next;
        while ((UInt8)*reader->next >= ' ' && *reader->next != '"' && *reader->next != '\\') reader->next++;
        NSUInteger length = reader->next - start;
        if (*reader->next == '\\' && !unescaped) unescaped = [NSMutableData data];
        [unescaped appendBytes:start length:length];
        if (takeOneOf(reader, "\"")) {
            return [[[class alloc] initWithBytes:unescaped ? [unescaped bytes] : start
                                          length:unescaped ? [unescaped length] : length
                                        encoding:NSUTF8StringEncoding] autorelease];
        }
        if (!takeOneOf(reader, "\\") || !readEscape(reader, unescaped)) return nil;
    }
}

static id readJSONValue(JSONReader *reader);

// The opening bracket has been taken. As on a Mac, a comma may follow the last member.
static id readJSONContainer(JSONReader *reader, BOOL hasKeys) {
    if (++reader->depth > DeepestJSON) return nil;
    id members = hasKeys ? [NSMutableDictionary dictionary] : [NSMutableArray array];
    const char *end = hasKeys ? "}" : "]";
    for (BOOL mayGoOn = YES; !takeToken(reader, end); mayGoOn = takeToken(reader, ",")) {
        NSString *key = mayGoOn && hasKeys && takeToken(reader, "\"") ? readJSONString(reader, [NSString class]) : nil;
        id value = mayGoOn && (!hasKeys || (key && takeToken(reader, ":"))) ? readJSONValue(reader) : nil;
        if (!value) return nil;
        if (hasKeys) [members setObject:value forKey:key];
        else [members addObject:value];
    }
    reader->depth--;
    return reader->options & NSJSONReadingMutableContainers ? members : [[members copy] autorelease];
}

static id readJSONValue(JSONReader *reader) {
    if (takeToken(reader, "\"")) {
        return readJSONString(reader, reader->options & NSJSONReadingMutableLeaves ? [NSMutableString class] : [NSString class]);
    }
    if (takeToken(reader, "{")) return readJSONContainer(reader, YES);
    if (takeToken(reader, "[")) return readJSONContainer(reader, NO);
    if (takeToken(reader, "true")) return @YES;
    if (takeToken(reader, "false")) return @NO;
    return takeToken(reader, "null") ? [NSNull null] : readJSONNumber(reader);
}

// A document starts with a byte order mark or with ASCII, so its first bytes give its encoding.
static NSData *inUTF8(NSData *data) {
    UInt8 first[4] = {1, 1, 1, 1};
    [data getBytes:first length:MIN([data length], sizeof first)];
    NSStringEncoding encoding = !first[0] && !first[1] ? NSUTF32BigEndianStringEncoding
        : !first[2] && !first[3]                       ? NSUTF32LittleEndianStringEncoding
        : !first[0] || first[0] == 0xfe                ? NSUTF16BigEndianStringEncoding
        : !first[1] || first[0] == 0xff                ? NSUTF16LittleEndianStringEncoding
                                                       : NSUTF8StringEncoding;
    if (encoding == NSUTF8StringEncoding) return data;
    return [[[[NSString alloc] initWithData:data encoding:encoding] autorelease] dataUsingEncoding:NSUTF8StringEncoding];
}

static id readJSON(Class self, SEL command, NSData *data, NSJSONReadingOptions options, NSError **error) {
    if (!data) [NSException raise:NSInvalidArgumentException format:@"data parameter is nil"];
    NSMutableData *text = [NSMutableData dataWithData:inUTF8(data) ?: [NSData data]];
    [text increaseLengthBy:1];
    const char *start = [text bytes];
    JSONReader reader = {start, options};
    takeToken(&reader, "\xef\xbb\xbf");
    takeToken(&reader, "");
    BOOL isAllowed = *reader.next == '{' || *reader.next == '[' || options & NSJSONReadingAllowFragments;
    id value = isAllowed ? readJSONValue(&reader) : nil;
    if (value && takeToken(&reader, "") && reader.next == start + [text length] - 1) return value;
    NSString *cause = !isAllowed ? @"JSON text did not start with array or object and option to allow fragments not set."
                                 : [NSString stringWithFormat:@"Invalid JSON around byte %td.", reader.next - start];
    failWith(error, NSPropertyListReadCorruptError, @{NSLocalizedDescriptionKey : cause, NSDebugDescriptionErrorKey : cause});
    return nil;
}

static id readJSONStream(Class self, SEL command, NSInputStream *stream, NSJSONReadingOptions options, NSError **error) {
    NSMutableData *data = [NSMutableData data];
    UInt8 buffer[4096];
    NSInteger count;
    while ((count = [stream read:buffer maxLength:sizeof buffer]) > 0) [data appendBytes:buffer length:count];
    if (!count) return readJSON(self, command, data, options, error);
    if (error) *error = [stream streamError];
    return nil;
}

// Base writes a dictionary in the order of its enumeration.
PRIVATE
@interface OBJRSortedDictionary : NSDictionary
@end

@implementation OBJRSortedDictionary {
    NSDictionary *_pairs;
}

static id withSortedKeys(id value) {
    if ([value isKindOfClass:[NSArray class]]) {
        NSMutableArray *items = [NSMutableArray array];
        for (id item in value) [items addObject:withSortedKeys(item)];
        return items;
    }
    if (![value isKindOfClass:[NSDictionary class]]) return value;
    OBJRSortedDictionary *sorted = [[OBJRSortedDictionary alloc] autorelease];
    sorted->_pairs = value;
    return sorted;
}

- (NSUInteger)count { return [_pairs count]; }
- (id)objectForKey:(id)key { return withSortedKeys([_pairs objectForKey:key]); }

- (NSEnumerator *)keyEnumerator {
    return [[[_pairs allKeys] sortedArrayUsingSelector:@selector(localizedStandardCompare:)] objectEnumerator];
}
@end

// A Mac's options, some of which mean other things to Base or nothing.
WRAPPER(NSData *, writeJSON, Class self, SEL command, id value, NSJSONWritingOptions options, NSError **error) {
    return writeJSONInBase(self, command, options & NSJSONWritingSortedKeys ? withSortedKeys(value) : value,
                           options & NSJSONWritingPrettyPrinted, error);
}

AT_LOAD(mendJSON) {
    wrapMethod(METACLASS(NSJSONSerialization), @selector(JSONObjectWithData:options:error:), readJSON);
    wrapMethod(METACLASS(NSJSONSerialization), @selector(JSONObjectWithStream:options:error:), readJSONStream);
    WRAP(METACLASS(NSJSONSerialization), dataWithJSONObject:options:error:, writeJSON);
}
