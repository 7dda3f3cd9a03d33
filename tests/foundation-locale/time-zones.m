// NSTimeZone: names, offsets, transitions, and the default and local zones.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

@interface Ahead : NSTimeZone
@end

@implementation Ahead
- (NSString *)name { return @"Ahead"; }
- (NSInteger)secondsFromGMTForDate:(NSDate *)date { return 7200; }
- (NSString *)abbreviationForDate:(NSDate *)date { return @"AH"; }
- (BOOL)isDaylightSavingTimeForDate:(NSDate *)date { return YES; }
@end

int main(void) {
    @autoreleasepool {
        NSTimeZone *york = zone(@"America/New_York");
        NSDate *winter = gmt(@"2024-01-15 00:00:00"), *summer = gmt(@"2024-07-15 00:00:00");
        SHOW(@([york secondsFromGMTForDate:winter]), @([york secondsFromGMTForDate:summer]), [york abbreviationForDate:winter], [york abbreviationForDate:summer]); //> -18000 | -14400 | EST | EDT
        SHOW(@([york isDaylightSavingTimeForDate:winter]), @([york isDaylightSavingTimeForDate:summer]), @([york daylightSavingTimeOffsetForDate:summer])); //> 0 | 1 | 3600
        NSDate *spring = [york nextDaylightSavingTimeTransitionAfterDate:winter];
        SHOW(spring, [york nextDaylightSavingTimeTransitionAfterDate:spring], zone(@"Asia/Tokyo").nextDaylightSavingTimeTransition); //> 2024-03-10 07:00:00 +0000 | 2024-11-03 06:00:00 +0000 | nil
        SHOW(@([york secondsFromGMTForDate:[spring dateByAddingTimeInterval:-0.0001]]), @([york secondsFromGMTForDate:NSDate.distantPast])); //> -18000 | -17762
        NSMutableArray *names = [NSMutableArray array];
        for (NSTimeZoneNameStyle style = 0; style <= NSTimeZoneNameStyleShortGeneric; style++) [names addObject:[york localizedName:style locale:locale(@"en_US")]];
        SHOW(joined(names)); //> Eastern Standard Time | EST | Eastern Daylight Time | EDT | Eastern Time | ET

        SHOW(zone(@"Asia/Kolkata"), zone(@"UTC"), [NSTimeZone timeZoneForSecondsFromGMT:-12610]); //> Asia/Kolkata (GMT+5:30) offset 19800 | GMT (GMT) offset 0 | GMT-0330 (GMT-3:30) offset -12600
        SHOW(zone(@"GMT+8").name, zone(@"UTC-04:00").name, zone(@"PDT").name, zone(@"GMT-9999"), zone(@"Mars/Olympus"), zone(@""), zone(@"../../etc/hostname")); //> GMT+0800 | GMT-0400 | America/Los_Angeles | nil | nil | nil | nil
        SHOW([NSTimeZone timeZoneWithAbbreviation:@"EST"].name, [NSTimeZone timeZoneWithAbbreviation:@"GMT+1"].name, [NSTimeZone timeZoneWithAbbreviation:@"XXX"], [NSTimeZone timeZoneForSecondsFromGMT:64801]); //> America/New_York | GMT+0100 | nil | nil
        NSUInteger missing = 0;
        for (NSString *name in [NSTimeZone.knownTimeZoneNames arrayByAddingObjectsFromArray:NSTimeZone.abbreviationDictionary.allValues]) missing += !zone(name);
        SHOW(@(missing), @(NSTimeZone.knownTimeZoneNames.count > 400), @(NSTimeZone.timeZoneDataVersion.length)); //> 0 | 1 | 5
        NSTimeZone.abbreviationDictionary = @{@"HOME": @"Europe/Oslo"};
        SHOW([NSTimeZone timeZoneWithAbbreviation:@"HOME"].name, [NSTimeZone timeZoneWithAbbreviation:@"JST"]); //> Europe/Oslo | nil

        NSData *data = zone(@"GMT+1").data;
        SHOW(@(memcmp(data.bytes, "TZif", 4)), @([[NSTimeZone timeZoneWithName:@"Europe/Oslo" data:data].data isEqual:data])); //> 0 | 1
        SHOW(@([york isEqual:zone(@"America/New_York")]), @([york isEqualToTimeZone:zone(@"US/Eastern")]), @([unarchived(york) isEqual:york]), [unarchived(zone(@"GMT+1")) name]); //> 1 | 0 | 1 | GMT+0100

        NSTimeZone *local = NSTimeZone.localTimeZone;
        NSCalendar *fixed = NSCalendar.currentCalendar, *following = NSCalendar.autoupdatingCurrentCalendar;
        NSTimeZone.defaultTimeZone = zone(@"Asia/Tokyo");
        NSTimeZone.defaultTimeZone = local;
        SHOW(local, @([fixed.timeZone isEqual:NSTimeZone.systemTimeZone]), @([following component:NSCalendarUnitHour fromDate:winter])); //> Local Time Zone (Asia/Tokyo (GMT+9) offset 32400) | 1 | 9

        [NSNotificationCenter.defaultCenter addObserverForName:NSSystemTimeZoneDidChangeNotification object:nil queue:nil usingBlock:^(NSNotification *note) {
            SHOW(NSTimeZone.systemTimeZone.name); //> Pacific/Chatham
        }];
        setenv("TZ", "Pacific/Chatham", 1);
        [NSTimeZone resetSystemTimeZone];
        [NSTimeZone resetSystemTimeZone];

        fixed.timeZone = [Ahead new];
        SHOW(fixed.timeZone, @([fixed component:NSCalendarUnitHour fromDate:winter]), RAISED(fixed.timeZone.data)); //> Ahead (AH) offset 7200 (Daylight) | 2 | NSInvalidArgumentException
    }
}
