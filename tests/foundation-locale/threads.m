// Many threads make the first use of locales, zones, calendars and formatters, and then share them. Memory stays flat.
//# variants: chained
//# flags: -fobjc-arc
//# no-valgrind: it holds freed memory back
#import "show.h"
#include "stress/crowd.h"

static NSDateFormatter *dates;
static NSNumberFormatter *numbers;

static void use(int number) {
    @autoreleasepool {
        NSDate *date = [NSDate dateWithTimeIntervalSince1970:number * 1000003.0];
        NSCalendar *own = NSCalendar.currentCalendar;
        own.timeZone = dates.timeZone = zone(@"Europe/Paris");
        NSDateComponents *components = [own components:0xfe fromDate:date];
        CHECK([own date:[own dateFromComponents:components] matchesComponents:components]);
        CHECK([[dates dateFromString:[dates stringFromDate:date]] isEqual:date]);
        CHECK([numbers numberFromString:[numbers stringFromNumber:@(number)]].intValue == number);
        CHECK([locale(@"de_DE").decimalSeparator isEqual:@","] && NSLocale.currentLocale.groupingSeparator && own.firstWeekday);
    }
}

static void useOften(int number) {
    for (int round = 0; round < 100; round++) use(number * 100 + round);
}

int main(void) {
    dates = [NSDateFormatter new];
    dates.dateFormat = @"y-MM-dd HH:mm:ss Z";
    numbers = [NSNumberFormatter new];
    numbers.numberStyle = NSNumberFormatterDecimalStyle;
    run_crowd(useOften);

    long before = 0;
    for (int round = 0; round < scaled(3000); round++) @autoreleasepool {
        if (round == 500) before = resident_kilobytes();
        use(round % 600);
        // Each needs an object of ICU's that no other can use.
        NSNumberFormatter *unique = [NSNumberFormatter new];
        unique.positivePrefix = @(round).stringValue;
        CHECK([unique stringFromNumber:@1].intValue == round * 10 + 1);
    }
    printf("%d\n", resident_kilobytes() - before < 1024); //> 1
}
