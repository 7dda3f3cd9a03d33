// What the tests of locales, calendars and formatters share.
#import <Foundation/Foundation.h>

static inline NSString *joined(NSArray *objects) {
    NSMutableString *line = [NSMutableString string];
    for (id object in objects) [line appendFormat:@"%@%@", line.length ? @" | " : @"", object];
    // Spaces that look alike are told apart.
    NSString *text = [line stringByReplacingOccurrencesOfString:@"\u202f" withString:@"~"];
    return [text stringByReplacingOccurrencesOfString:@"\u00a0" withString:@"_"];
}

// Prints its arguments, any of which may be nil, on one line.
#define SHOW(...) ({ \
    id items[] = {__VA_ARGS__}; \
    NSMutableArray *all = [NSMutableArray array]; \
    for (size_t i = 0; i < sizeof items / sizeof *items; i++) [all addObject:items[i] ?: @"nil"]; \
    puts(joined(all).UTF8String); \
})

#define RAISED(...) ({ NSString *name = nil; @try { (void)(__VA_ARGS__); } @catch (NSException *exception) { name = exception.name; } name; })

static inline NSLocale *locale(NSString *name) { return [NSLocale localeWithLocaleIdentifier:name]; }
static inline NSTimeZone *zone(NSString *name) { return [NSTimeZone timeZoneWithName:name]; }

// "2024-01-02 03:04:05" in GMT.
static inline NSDate *gmt(NSString *text) { return [NSDate dateWithString:[text stringByAppendingString:@" +0000"]]; }

static inline NSCalendar *calendar(NSString *identifier, NSString *zoneName) {
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:identifier];
    calendar.timeZone = zone(zoneName);
    calendar.locale = locale(@"en_US");
    return calendar;
}

static inline NSDateComponents *parts(NSDictionary *values) {
    NSDateComponents *components = [NSDateComponents new];
    [components setValuesForKeysWithDictionary:values];
    return components;
}

static inline id unarchived(id object) {
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:NO error:NULL];
    return [NSKeyedUnarchiver unarchiveObjectWithData:data];
}
