// Puts seeded questions to literals and to built strings, and prints every answer.
#import <Foundation/Foundation.h>

#define ANSWER(...) @try { __VA_ARGS__; } @catch (NSException *error) { puts([[error name] UTF8String]), refused++; }

static int found, absent, refused;

static unsigned below(unsigned limit) {
    static unsigned long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
}

// Few letters, so that matches are common, and now and then something that is not plain ASCII.
static NSString *text(unsigned length, unsigned rarity) {
    static const unichar odd[] = {0, '\r', '\n', 0x7f, 0xe9, 0x301, 0x212a};
    unichar characters[length + 1];
    for (unsigned i = 0; i < length; i++)
        characters[i] = below(rarity) ? "abeK"[below(4)] : odd[below(7)];
    return [below(2) ? [NSString class] : [NSMutableString class] stringWithCharacters:characters length:length];
}

static void question(NSString *literal) {
    NSUInteger length = [literal length];
    printf("%lu\n", length);
    for (NSUInteger index = 0; index <= length + 1; index++) {
        ANSWER(printf("%x\n", [literal characterAtIndex:index]))
        ANSWER(puts([NSStringFromRange([literal rangeOfComposedCharacterSequenceAtIndex:index]) UTF8String]))
        unichar three[4] = {0};
        ANSWER([literal getCharacters:three range:NSMakeRange(index, 3)];
               printf("%x %x %x %x\n", three[0], three[1], three[2], three[3]))
    }
    ANSWER([literal characterAtIndex:NSUIntegerMax])
}

static void search(NSString *string, NSString *needle) {
    NSUInteger length = [string length], start = below(2) ? 0 : below(length + 1);
    NSRange range = NSMakeRange(start, below(2) ? length - start : below(length - start + 1) + !below(30));
    NSUInteger options = (NSUInteger[]){0, 0, NSLiteralSearch, NSCaseInsensitiveSearch, NSBackwardsSearch}[below(5)];
    ANSWER(range = [string rangeOfString:needle options:options range:range];
           printf("%lu %lu\n", range.location, range.length);
           range.length ? found++ : absent++)
}

int main(void) {
    [NSAutoreleasePool new];
    NSString *literals[] = {@"", @"a", @"abe", @"a\r\nb", @"ae\u0301b", @"\u00e9ab", @"ab\U0001f30dK", @"abeK, and a longer tail"};
    for (int i = 0; i < 8; i++)
        question(literals[i]);
    for (int i = 0; i < 20000; i++) {
        NSString *string = below(10) ? text(below(i % 4 ? 12 : 400), i % 2 ? 8 : 500) : literals[below(8)];
        NSUInteger length = [string length], start = below(length + 1);
        search(string, text(below(5), 30));
        search(string, below(100) ? literals[below(8)] : nil);
        search(string, [string substringWithRange:NSMakeRange(start, below(MIN(length - start, 60) + 1))]);
    }
    printf("%d found, %d not found, %d refused\n", found, absent, refused);
}
