// Symbols that Mach-O programs import, for what Base's headers define in place.
#import "support.h"

const NSPoint zeroPoint FOR_MACHO(NSZeroPoint) = {0};
const NSSize zeroSize FOR_MACHO(NSZeroSize) = {0};
const NSRect zeroRect FOR_MACHO(NSZeroRect) = {0};
const NSEdgeInsets zeroInsets FOR_MACHO(NSEdgeInsetsZero) = {0};

NSRange uniteRanges(NSRange one, NSRange other) FOR_MACHO(NSUnionRange);
NSRange uniteRanges(NSRange one, NSRange other) { return NSUnionRange(one, other); }
NSRange intersectRanges(NSRange one, NSRange other) FOR_MACHO(NSIntersectionRange);
NSRange intersectRanges(NSRange one, NSRange other) { return NSIntersectionRange(one, other); }
