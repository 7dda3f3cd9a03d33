// Broken-down time, and reading it from text.
//# variants: chained
//# env: TZ=EST5EDT,M3.2.0,M11.1.0
#include "check.h"
#include <time.h>
#include <wchar.h>

static void show(const char *text, const char *format) {
    struct tm fields = {.tm_isdst = -1};
    char *rest = strptime(text, format, &fields);
    if (rest) printf("%d:%02d %d '%s' ", fields.tm_hour, fields.tm_min, fields.tm_isdst, rest);
    printf("%ld\n", rest ? mktime(&fields) : -1);
}

int main(void) {
    show("2001-09-09 07:16:40 +0530", "%F %T %z"); //> 21:46 1 '' 1000000000
    show("(GMT) 2001-09-09 01:46:40 AM!", "(%Z) %F %I:%M:%S %p"); //> 21:46 1 '!' 1000000000
    show("Sun Sep  9 01:46:40 UTC 2001", "%+"); //> 21:46 1 '' 1000000000
    show("2001-09-08 20:46:40 EST", "%F %T %Z"); //> 20:46 0 '' 1000000000
    show("2001-09-08 21:46:40 %z", "%F %T %%z"); //> 21:46 -1 '' 1000000000
    show("1000000000 +0200", "%s %z"); //> 21:46 1 '' 1000000000
    show("2001-09-08 21:46:40 XYZ", "%F %T %Z"); //> -1

    time_t time = 1000000000;
    struct tm fields = *localtime(&time);
    fields.tm_isdst = 0;
    CHECK(timelocal(&fields) == time && timegm(&fields) == time - 4 * 3600);
    SAME(fields.tm_zone, "UTC");

    char text[64];
    wchar_t wide[64];
    strftime(text, sizeof text, "%+ %%v", gmtime(&time)), wcsftime(wide, 64, L"%v", gmtime(&time));
    printf("%s|%ls|%s", text, wide, ctime(&time)); //> Sun Sep  9 01:46:40 UTC 2001 %v| 9-Sep-2001|Sat Sep  8 21:46:40 2001
    FAILS(gmtime(&(time_t){1l << 62}) ? 0 : -1, EOVERFLOW);
}
