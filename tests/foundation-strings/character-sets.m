// The predefined sets, set algebra, bitmaps, and subclasses with only the primitives.
//# variants: chained
//# flags: -fobjc-arc
#include "expect.h"

@interface Vowels : NSCharacterSet
@end
@implementation Vowels
- (BOOL)characterIsMember:(unichar)unit { return unit && unit < 128 && strchr("aeiou", unit); }
@end

@interface Wrapper : NSMutableCharacterSet
@property NSMutableCharacterSet *inner;
@end
@implementation Wrapper
- (BOOL)characterIsMember:(unichar)unit { return [_inner characterIsMember:unit]; }
- (void)addCharactersInRange:(NSRange)range { [_inner addCharactersInRange:range]; }
- (void)removeCharactersInRange:(NSRange)range { [_inner removeCharactersInRange:range]; }
@end

// The characters of the text that the set has.
static NSString *among(NSString *text, NSCharacterSet *set) {
    return [[text componentsSeparatedByCharactersInSet:set.invertedSet] componentsJoinedByString:@""];
}

#define OF(text) [NSCharacterSet characterSetWithCharactersInString:text]
#define HAS(name, expected) SAME(among(sample, NSCharacterSet.name##CharacterSet), expected)

int main(void) {
    @autoreleasepool {
        NSString *sample = @"aZǅé中\u0301٣½_!+€😀 \t\u3000\n\u2028\ufeff\u0378";
        HAS(control, @"\t\n\ufeff");
        HAS(whitespace, @" \t\u3000");
        HAS(newline, @"\n\u2028");
        HAS(whitespaceAndNewline, @" \t\u3000\n\u2028");
        HAS(decimalDigit, @"٣");
        HAS(letter, @"aZǅé中\u0301");
        HAS(lowercaseLetter, @"aé");
        HAS(uppercaseLetter, @"Zǅ");
        HAS(capitalizedLetter, @"ǅ");
        HAS(nonBase, @"\u0301");
        HAS(alphanumeric, @"aZǅé中\u0301٣½");
        HAS(decomposable, @"é");
        HAS(illegal, @"\u0378");
        HAS(punctuation, @"_!");
        HAS(symbol, @"+€😀");
        HOLDS(NSCharacterSet.letterCharacterSet == NSCharacterSet.letterCharacterSet);

        NSMutableCharacterSet *set = [NSMutableCharacterSet decimalDigitCharacterSet];
        [set formIntersectionWithCharacterSet:[NSCharacterSet characterSetWithRange:NSMakeRange(0, '5')]];
        [set addCharactersInString:@"x😀"];
        [set removeCharactersInString:@"0"];
        [set addCharactersInRange:NSMakeRange('a', 3)];
        [set removeCharactersInRange:NSMakeRange('2', 2)];
        [set formUnionWithCharacterSet:set];
        NSCharacterSet *copy = set.copy;
        SAME(set, OF(@"14abcx😀"));
        EQUAL(set.hash, OF(@"😀xcba41").hash);
        HOLDS([NSCharacterSet.decimalDigitCharacterSet characterIsMember:'9']);
        HOLDS([set longCharacterIsMember:0x1f600] && ![set characterIsMember:0xd83d] && [set hasMemberInPlane:1] && ![set hasMemberInPlane:2]);
        HOLDS([set isSupersetOfSet:OF(@"ab")] && ![set isSupersetOfSet:OF(@"ad")]);
        [set invert];
        SAME(set, copy.invertedSet);
        HOLDS([set longCharacterIsMember:0x10ffff] && ![set longCharacterIsMember:0x110000]);
        SAME([NSCharacterSet new], OF(@""));
        RAISES(NSInvalidArgumentException, [NSCharacterSet characterSetWithRange:NSMakeRange(0x10ffff, 2)]);

        NSData *bitmap = copy.bitmapRepresentation;
        const uint8_t *bits = bitmap.bytes;
        HOLDS(bitmap.length == 8192 * 2 + 1 && bits['a' >> 3] == 0x0e && bits[8192] == 1);
        SAME([NSCharacterSet characterSetWithBitmapRepresentation:bitmap], copy);
        [bitmap writeToFile:@"set.bitmap" atomically:NO];
        SAME([NSMutableCharacterSet characterSetWithContentsOfFile:@"set.bitmap"], copy);
        SAME([NSCharacterSet characterSetWithContentsOfFile:@"missing"], nil);

        SAME([@"audio file" stringByTrimmingCharactersInSet:[Vowels new]], @"dio fil");
        SAME([Vowels new].copy, OF(@"aeiou"));
        Wrapper *wrapper = [Wrapper new];
        wrapper.inner = [NSMutableCharacterSet new];
        [wrapper addCharactersInString:@"abcd"];
        [wrapper formIntersectionWithCharacterSet:OF(@"bdz")];
        SAME(wrapper.inner, OF(@"bd"));

        CFMutableCharacterSetRef core = CFCharacterSetCreateMutable(NULL);
        CFCharacterSetAddCharactersInRange(core, CFRangeMake('a', 4));
        CFCharacterSetRemoveCharactersInRange(core, CFRangeMake('b', 1));
        CFCharacterSetAddCharactersInString(core, CFSTR("!?"));
        CFCharacterSetRemoveCharactersInString(core, CFSTR("c"));
        CFCharacterSetIntersect(core, CFCharacterSetGetPredefined(kCFCharacterSetLetter));
        CFCharacterSetUnion(core, (__bridge CFCharacterSetRef)OF(@"z"));
        SAME(CFBridgingRelease(CFCharacterSetCreateCopy(NULL, core)), OF(@"adz"));
        SAME(CFBridgingRelease(CFCharacterSetCreateMutableCopy(NULL, core)), CFBridgingRelease(CFCharacterSetCreateWithCharactersInString(NULL, CFSTR("zda"))));
        SAME(CFBridgingRelease(CFCharacterSetCreateWithCharactersInRange(NULL, CFRangeMake('a', 2))), OF(@"ab"));
        SAME(CFBridgingRelease(CFCharacterSetCreateWithBitmapRepresentation(NULL, CFAutorelease(CFCharacterSetCreateBitmapRepresentation(NULL, core)))), OF(@"adz"));
        CFCharacterSetInvert(core);
        SAME(CFBridgingRelease(CFCharacterSetCreateInvertedSet(NULL, core)), OF(@"adz"));
        HOLDS(CFCharacterSetIsCharacterMember(core, 'b') && CFCharacterSetIsLongCharacterMember(core, 0x1f600) && CFCharacterSetHasMemberInPlane(core, 16));
        HOLDS(CFCharacterSetIsSupersetOfSet(core, CFCharacterSetGetPredefined(kCFCharacterSetSymbol)));
        HOLDS(CFGetTypeID(core) == CFCharacterSetGetTypeID() && !CFCharacterSetGetPredefined(16));
        CFRelease(core);
    }
}
