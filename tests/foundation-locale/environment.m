// The current locale and the system's time zone come from the defaults and the environment, usually without ICU.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import "show.h"

static BOOL hasICU(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[1024];
    BOOL found = NO;
    while (fgets(line, sizeof line, maps)) found |= strstr(line, "libicu") != NULL;
    fclose(maps);
    return found;
}

int main(void) {
    @autoreleasepool {
        NSInteger hour = [NSCalendar.currentCalendar component:NSCalendarUnitHour fromDate:gmt(@"2024-01-02 03:04:05")];
        SHOW(NSLocale.currentLocale.localeIdentifier, [NSLocale.preferredLanguages componentsJoinedByString:@","], NSTimeZone.systemTimeZone.name, @(hour), @(hasICU()));
    }
}

//# run: env LC_ALL=C.UTF-8 TZ=UTC $RUN ./main
//> en_US | en-US | GMT | 3 | 0
//# run: env LC_ALL=de_AT.UTF-8@euro LANGUAGE=de_AT:fr TZ=JST-9 $RUN ./main
//> de_AT | de-AT,fr | GMT+0900 | 12 | 0
//# run: env LC_ALL=de_AT TZ=:/usr/share/zoneinfo/America/New_York $RUN ./main -AppleLocale fr_CA -AppleLanguages "(ja, en)"
//> fr_CA | ja,en | America/New_York | 22 | 1
