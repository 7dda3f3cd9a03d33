// Everyday methods that Base declares but leaves unfinished.
#import "modern.h"

// Base's answers NO for every key.
WRAPPER(BOOL, getResourceValue, NSURL *self, SEL command, id *value, NSString *key, NSError **error) {
    NSDictionary *values = [self resourceValuesForKeys:@[ key ] error:error];
    *value = values[key];
    return values != nil;
}

// Base's refuses every request for secure coding.
WRAPPER(NSData *, archiveRoot, Class self, SEL command, id root, BOOL isSecure, NSError **error) {
    __block NSData *data = nil;
    attempt(error, NSCoderInvalidValueError, ^{ data = archiveRootInBase(self, command, root, NO, NULL); });
    return data;
}

// Base's fails without saying why.
WRAPPER(id, readString, NSString *self, SEL command, NSString *path, NSStringEncoding encoding, NSError **error) {
    NSString *string = readStringInBase(self, command, path, encoding, error);
    if (!string && error && [NSData dataWithContentsOfFile:path options:0 error:error]) {
        failWith(error, NSFileReadInapplicableStringEncodingError, @{NSFilePathErrorKey : path});
    }
    return string;
}

// Base's takes a pattern for plain text.
WRAPPER(NSUInteger, replaceOccurrences, NSMutableString *self, SEL command, NSString *old, NSString *new, NSStringCompareOptions options, NSRange range) {
    if (!(options & NSRegularExpressionSearch)) return replaceOccurrencesInBase(self, command, old, new, options, range);
    NSRegularExpressionOptions flags = options & NSCaseInsensitiveSearch ? NSRegularExpressionCaseInsensitive : 0;
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:old options:flags error:NULL];
    NSString *before = [[self copy] autorelease];
    NSArray *matches = [pattern matchesInString:before options:options & NSAnchoredSearch ? NSMatchingAnchored : 0 range:range];
    NSMutableString *after = [NSMutableString string];
    NSUInteger done = 0;
    for (NSTextCheckingResult *match in matches) {
        [after appendString:[before substringWithRange:NSMakeRange(done, [match range].location - done)]];
        [after appendString:[pattern replacementStringForResult:match inString:before offset:0 template:new]];
        done = NSMaxRange([match range]);
    }
    [self replaceCharactersInRange:NSMakeRange(0, done) withString:after];
    return [matches count];
}

// Base's finds every range empty.
WRAPPER(NSRange, rangeOfUnit, NSCalendar *self, SEL command, NSCalendarUnit smaller, NSCalendarUnit larger, NSDate *date) {
    NSRange range = rangeOfUnitInBase(self, command, smaller, larger, date);
    if (range.length) return range;
    BOOL isDays = smaller == NSCalendarUnitDay && (larger == NSCalendarUnitMonth || larger == NSCalendarUnitYear);
    if (!isDays && !(smaller == NSCalendarUnitMonth && larger == NSCalendarUnitYear)) {
        [NSException raise:NSInvalidArgumentException format:@"objrun has only the range of the days in a month or year, and of the months in a year"];
    }
    NSDateComponents *first = [self components:NSCalendarUnitEra | NSCalendarUnitYear | NSCalendarUnitMonth fromDate:date];
    if (larger == NSCalendarUnitYear) first.month = 1;
    first.day = 1;
    first.hour = 12;
    NSDate *start = [self dateFromComponents:first], *end = [self dateByAddingUnit:larger value:1 toDate:start options:0];
    const NSTimeInterval day = 24 * 60 * 60;
    return NSMakeRange(1, isDays ? lround([end timeIntervalSinceDate:start] / day) : [self component:smaller fromDate:[end dateByAddingTimeInterval:-day]]);
}

// Base's writes the time zone twice, and so reads no date of the standard's.
static NSDateFormatter *formatterForISO8601(NSISO8601DateFormatter *standard) {
    NSISO8601DateFormatOptions options = [standard formatOptions] ?: NSISO8601DateFormatWithInternetDateTime;
#define WITH(option) (options & NSISO8601DateFormatWith##option)
    NSMutableArray *fields = [NSMutableArray array];
    if (WITH(Year)) [fields addObject:WITH(WeekOfYear) ? @"YYYY" : @"yyyy"];
    if (WITH(Month)) [fields addObject:@"MM"];
    if (WITH(WeekOfYear)) [fields addObject:@"'W'ww"];
    if (WITH(Day)) [fields addObject:WITH(WeekOfYear) ? @"ee" : WITH(Month) ? @"dd" : @"DDD"];
    NSMutableString *format = [NSMutableString stringWithString:[fields componentsJoinedByString:WITH(DashSeparatorInDate) ? @"-" : @""]];
    if (WITH(Time)) {
        if ([fields count]) [format appendString:WITH(SpaceBetweenDateAndTime) ? @" " : @"'T'"];
        [format appendString:WITH(ColonSeparatorInTime) ? @"HH:mm:ss" : @"HHmmss"];
        if (WITH(FractionalSeconds)) [format appendString:@".SSS"];
    }
    if (WITH(TimeZone)) [format appendString:WITH(ColonSeparatorInTimeZone) ? @"XXXXX" : @"XXXX"];
    NSDateFormatter *formatter = [[NSDateFormatter new] autorelease];
    // This locale's weeks are the standard's.
    [formatter setLocale:[NSLocale localeWithLocaleIdentifier:@"en_GB"]];
    [formatter setTimeZone:[standard timeZone] ?: [NSTimeZone timeZoneWithName:@"GMT"]];
    [formatter setDateFormat:format];
    return formatter;
}

static NSString *writeISO8601(id self, SEL command, NSDate *date) {
    return [formatterForISO8601(self) stringFromDate:date];
}

static NSDate *readISO8601(id self, SEL command, NSString *text) {
    return [formatterForISO8601(self) dateFromString:text];
}

WRAPPER(id, initISO8601, NSISO8601DateFormatter *self, SEL command) {
    self = initISO8601InBase(self, command);
    [self setTimeZone:[NSTimeZone timeZoneWithName:@"GMT"]];
    return self;
}

AT_LOAD(finishMethods) {
    WRAP(CLASS(NSURL), getResourceValue:forKey:error:, getResourceValue);
    WRAP(METACLASS(NSKeyedArchiver), archivedDataWithRootObject:requiringSecureCoding:error:, archiveRoot);
    WRAP(CLASS(NSString), initWithContentsOfFile:encoding:error:, readString);
    WRAP(CLASS(NSMutableString), replaceOccurrencesOfString:withString:options:range:, replaceOccurrences);
    WRAP(CLASS(NSCalendar), rangeOfUnit:inUnit:forDate:, rangeOfUnit);
    WRAP(CLASS(NSISO8601DateFormatter), init, initISO8601);
    wrapMethod(CLASS(NSISO8601DateFormatter), @selector(stringFromDate:), writeISO8601);
    wrapMethod(CLASS(NSISO8601DateFormatter), @selector(dateFromString:), readISO8601);
}
