// CoreFoundation from plain C, with no autorelease pool.
//# variants: chained native-O0
//# flags: -framework CoreFoundation
#include <CoreFoundation/CoreFoundation.h>

// Prints a string, and releases it.
static void show(CFStringRef string) {
    char text[256];
    puts(string && CFStringGetCString(string, text, sizeof text, kCFStringEncodingUTF8) ? text : "(none)");
    if (string) CFRelease(string);
}

static void strings(void) {
    CFStringRef wide = CFSTR("grüße 🌍");
    show(CFStringCreateWithFormat(NULL, NULL, CFSTR("%@ %ld"), wide, CFStringGetLength(wide))); //> grüße 🌍 8
    char small[4];
    printf("%d", CFStringGetCString(CFSTR("abc"), small, 4, kCFStringEncodingUTF8));
    printf(" %d", CFStringGetCString(CFSTR("abcd"), small, 4, kCFStringEncodingUTF8));
    printf(" %d\n", CFStringGetCString(CFSTR("ü"), small, 4, kCFStringEncodingASCII)); //> 1 0 0
    printf("%s %d\n", CFStringGetCStringPtr(CFSTR("abc"), kCFStringEncodingUTF8), !CFStringGetCStringPtr(wide, kCFStringEncodingUTF8)); //> abc 1

    UInt8 bytes[32];
    CFIndex used, all = CFStringGetLength(wide);
    CFIndex done = CFStringGetBytes(wide, CFRangeMake(0, all), kCFStringEncodingUTF8, 0, false, bytes, 11, &used);
    printf("%ld %ld\n", done, used); //> 6 8
    done = CFStringGetBytes(wide, CFRangeMake(0, 6), kCFStringEncodingASCII, '?', false, bytes, sizeof bytes, &used);
    printf("%ld [%.*s]\n", done, (int)used, bytes); //> 6 [gr??e ]
    CFStringGetBytes(wide, CFRangeMake(0, all), kCFStringEncodingUTF16, 0, false, bytes, sizeof bytes, &used);
    show(CFStringCreateWithBytes(NULL, bytes, used, kCFStringEncodingUTF16, false)); //> grüße 🌍
    show(CFStringCreateWithCString(NULL, "\xff", kCFStringEncodingUTF8)); //> (none)
    show(CFStringCreateWithCStringNoCopy(NULL, strdup("taken"), kCFStringEncodingUTF8, kCFAllocatorMalloc)); //> taken

    printf("%ld %ld %ld\n", CFStringCompare(CFSTR("a"), CFSTR("A"), kCFCompareCaseInsensitive),
           CFStringCompare(CFSTR("a9"), CFSTR("a10"), kCFCompareNumerically), CFStringCompare(CFSTR("a9"), CFSTR("a10"), 0)); //> 0 -1 1
    printf("%ld %ld\n", CFStringFind(wide, CFSTR("ß"), 0).location, CFStringFind(wide, CFSTR("x"), 0).location); //> 3 -1
    CFMutableStringRef text = CFStringCreateMutableCopy(NULL, 0, CFSTR(" one"));
    CFStringAppendFormat(text, NULL, CFSTR(" %d "), 2);
    CFStringTrimWhitespace(text);
    CFStringUppercase(text, NULL);
    show(text); //> ONE 2
}

static void values(void) {
    long long big = 1ll << 40;
    CFNumberRef number = CFNumberCreate(NULL, kCFNumberSInt64Type, &big);
    int narrow;
    double real;
    printf("%d %d", CFNumberGetValue(number, kCFNumberIntType, &narrow), CFNumberGetValue(number, kCFNumberDoubleType, &real));
    printf(" %.0f %ld %ld\n", real, CFNumberGetType(number), CFGetRetainCount(number)); //> 0 1 1099511627776 4 9223372036854775807
    show(CFCopyTypeIDDescription(CFGetTypeID(number))); //> CFNumber
    show(CFCopyTypeIDDescription(CFGetTypeID(kCFBooleanTrue))); //> CFBoolean

    CFMutableDataRef data = CFDataCreateMutable(NULL, 0);
    CFDataAppendBytes(data, (const UInt8 *)"abcdef", 7);
    CFDataDeleteBytes(data, CFRangeMake(1, 2));
    puts((const char *)CFDataGetBytePtr(data)); //> adef

    const void *keys[] = {CFSTR("n"), CFSTR("b"), CFSTR("d"), CFSTR("t")}, *items[] = {number, kCFBooleanTrue, data, CFDateCreate(NULL, 60)};
    CFDictionaryRef table = CFDictionaryCreate(NULL, keys, items, 4, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
    for (CFPropertyListFormat format = 100; format <= 200; format += 100) {
        CFPropertyListFormat found;
        CFDataRef saved = CFPropertyListCreateData(NULL, table, format, 0, NULL);
        CFDictionaryRef read = CFPropertyListCreateWithData(NULL, saved, 0, &found, NULL);
        printf("%ld %d %d %d\n", found, CFEqual(table, read), CFEqual(read, table), CFDictionaryGetValue(read, CFSTR("b")) == kCFBooleanTrue);
    }
    //> 100 1 1 1
    //> 200 1 1 1
    CFErrorRef error = NULL;
    printf("%d", !CFPropertyListCreateData(NULL, kCFNull, kCFPropertyListXMLFormat_v1_0, 0, &error));
    printf(" %ld\n", CFErrorGetCode(error)); //> 1 3851

    CFUUIDRef uuid = CFUUIDCreateWithBytes(NULL, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 255);
    show(CFUUIDCreateString(NULL, uuid)); //> 00010203-0405-0607-0809-0A0B0C0D0EFF
    printf("%d\n", fabs(CFAbsoluteTimeGetCurrent() + kCFAbsoluteTimeIntervalSince1970 - time(NULL)) < 30); //> 1
}

static void places(void) {
    CFURLRef folder = CFURLCreateWithFileSystemPath(NULL, CFSTR("/no such/folder"), kCFURLPOSIXPathStyle, true);
    show(CFRetain(CFURLGetString(folder))); //> file:///no%20such/folder/
    CFURLRef file = CFURLCreateCopyAppendingPathComponent(NULL, folder, CFSTR("a.txt"), false);
    show(CFURLCopyFileSystemPath(file, kCFURLPOSIXPathStyle)); //> /no such/folder/a.txt
    printf("%d %d %d\n", CFURLHasDirectoryPath(folder), CFURLHasDirectoryPath(file), CFURLGetPortNumber(file)); //> 1 0 -1
    show(CFURLCreateStringByAddingPercentEscapes(NULL, CFSTR("a b&ü/"), NULL, CFSTR("&"), kCFStringEncodingUTF8)); //> a%20b%26%C3%BC/
    show(CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("a%20b%26"), CFSTR("&"))); //> a b%26
    show(CFURLCopyLastPathComponent(CFBundleCopyExecutableURL(CFBundleGetMainBundle()))); //> main
    show(CFRetain(CFLocaleGetValue(CFLocaleCreate(NULL, CFSTR("de_AT")), kCFLocaleCountryCode))); //> AT
    printf("%.0f\n", CFTimeZoneGetSecondsFromGMT(CFTimeZoneCreateWithTimeIntervalFromGMT(NULL, 3600), 0)); //> 3600
}

int main(void) {
    strings();
    values();
    places();
}
