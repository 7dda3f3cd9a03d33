// NSURL and CFURL.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"
#include <sys/stat.h>
#include <unistd.h>

@interface Tagged : NSURL
@end

@implementation Tagged
@end

static NSURL *U(NSString *text) { return [NSURL URLWithString:text]; }

static void parts(void) {
    NSURL *url = U(@"https://m%65:p%77@ex.com:8080/a%20b/c.tar.gz/?q=%31#f%32");
    SHOW(url.scheme, url.user, url.password, url.host, url.port, url.path, url.query, url.fragment, url.parameterString);
    //> https me p%77 ex.com 8080 /a b/c.tar.gz q=%31 f%32 nil
    SHOW([url.pathComponents componentsJoinedByString:@"|"], url.lastPathComponent, url.pathExtension, @(url.hasDirectoryPath));
    //> /|a b|c.tar.gz c.tar.gz gz 1
    url = U(@"mailto:me@ex.com?subject=hi");
    SHOW(url.scheme, url.resourceSpecifier, url.host, url.path, url.query); //> mailto me@ex.com?subject=hi nil nil nil
    SHOW(U(@"http://[::1]:1").host, U(@"file:///a").host, U(@"file:///a").resourceSpecifier, U(@"http://a?b[]=1")); //> ::1 nil /a http://a?b%5B%5D=1
    SHOW(U(@"a b"), U(@"http://a/%zz"), U(@"http://a/é"), U(nil), [Tagged URLWithString:@"a:b"].class); //> nil nil nil nil Tagged
    SHOW([NSURL URLWithString:@"http://bücher.de/é ?a=[%20]" encodingInvalidCharacters:YES], [NSURL URLWithString:@"http://a:b" encodingInvalidCharacters:YES]);
    //> http://xn--bcher-kva.de/%C3%A9%20?a=%5B%2520%5D nil
    SHOW([[NSURL alloc] initWithScheme:@"ftp" host:@"a" path:@"/b c"], [NSURL URLWithDataRepresentation:bytes_of("a b") relativeToURL:nil]);
    //> ftp://a/b%20c a%20b
    NSString *none = nil;
    RAISES([NSURL fileURLWithPath:none]); //> NSInvalidArgumentException *** -[NSURL initFileURLWithPath:]: nil string parameter
}

static void resolving(void) {
    NSURL *base = U(@"http://a/b/c/d;p?q"), *url = [NSURL URLWithString:@"../g/" relativeToURL:base];
    SHOW(url, url.relativePath, url.path, url.absoluteURL, url.host); //> ../g/ -- http://a/b/c/d;p?q ../g /b/g http://a/b/g/ a
    CHECK(![url isEqual:url.absoluteURL] && [url isEqual:[NSURL URLWithString:@"../g/" relativeToURL:U(base.absoluteString)]]);
    CHECK(![NSURL URLWithString:@"g:h" relativeToURL:base].baseURL && U(@"a").hash == U(@"a").hash);
    for (NSString *reference in @[ @"g", @"//g", @"/g", @"?y", @"#s", @".", @"../..", @"../../../g", @"g/./h/../i?y/../x" ])
        SHOW([NSURL URLWithString:reference relativeToURL:base].absoluteString);
    //> http://a/b/c/g
    //> http://g
    //> http://a/g
    //> http://a/b/c/d;p?y
    //> http://a/b/c/d;p?q#s
    //> http://a/b/c/
    //> http://a/
    //> http://a/../g
    //> http://a/b/c/g/i?y/../x
}

static void paths(void) {
    NSURL *url = U(@"http://a/b/c.d?q");
    SHOW([url URLByAppendingPathComponent:@"e f?"], [U(@"http://a") URLByAppendingPathComponent:@"b" isDirectory:YES], [url URLByAppendingPathExtension:@"e"]);
    //> http://a/b/c.d/e%20f%3F?q http://a/b/ http://a/b/c.d.e?q
    SHOW(url.URLByDeletingLastPathComponent, url.URLByDeletingPathExtension, U(@"file:///").URLByDeletingLastPathComponent, U(@"http://a/b/./../c").standardizedURL);
    //> http://a/b/?q http://a/b/c?q file:///../ http://a/c
    SHOW([NSURL fileURLWithPath:@"/usr"], [NSURL fileURLWithPath:@"/no/é #%"], [NSURL fileURLWithPath:@"/"], [NSURL fileURLWithPath:@""],
         [NSURL fileURLWithPath:@"/usr/" isDirectory:NO], [[NSURL fileURLWithPath:@"/"] URLByAppendingPathComponent:@"usr"]);
    //> file:///usr/ file:///no/%C3%A9%20%23%25 file:/// nil file:///usr file:///usr/
    SHOW([NSURL fileURLWithPathComponents:@[ @"/", @"no", @"x" ]], [NSURL fileURLWithPath:@"bin" relativeToURL:U(@"file:///usr/")]);
    //> file:///no/x bin/ -- file:///usr/

    CHECK(!mkdir("real", 0700) && !mkdir("real/inner", 0700) && !symlink("real/inner", "link"));
    NSURL *odd = [NSURL fileURLWithPath:@"~a:b"], *here = odd.baseURL;
    CHECK([odd.path isEqual:[here.path stringByAppendingString:@"/~a:b"]] && odd.isFileURL && odd.filePathURL == odd);
    CHECK([[NSURL fileURLWithPath:@"link"].URLByResolvingSymlinksInPath isEqual:[here URLByAppendingPathComponent:@"real/inner"]]);
    CHECK([[here URLByAppendingPathComponent:@"link/../x"].URLByStandardizingPath isEqual:[here URLByAppendingPathComponent:@"real/x"]]);
    char buffer[8];
    url = [NSURL fileURLWithFileSystemRepresentation:"/caf\xe9" isDirectory:NO relativeToURL:nil];
    CHECK(!strcmp(url.fileSystemRepresentation, "/caf\xe9") && [[NSURL fileURLWithPath:url.path] isEqual:url]);
    CHECK([url getFileSystemRepresentation:buffer maxLength:6] && ![url getFileSystemRepresentation:buffer maxLength:5]);
    CHECK(![U(@"file:///a%00b") getFileSystemRepresentation:buffer maxLength:8]);
}

#define OWNED(...) CFBridgingRelease(__VA_ARGS__)

static void core_foundation(void) {
    CFURLRef url = CFURLCreateWithString(NULL, CFSTR("http://u:p@h:1/a%20b.c?x=%31%26#f"), NULL);
    SHOW(OWNED(CFURLCopyNetLocation(url)), OWNED(CFURLCopyPath(url)), OWNED(CFURLCopyStrictPath(url, NULL)), OWNED(CFURLCopyResourceSpecifier(url)),
         OWNED(CFURLCopyQueryString(url, NULL)), OWNED(CFURLCopyQueryString(url, CFSTR("&"))), @(CFURLGetPortNumber(url)));
    //> u:p@h:1 /a%20b.c a%20b.c ?x=%31%26#f x=%31%26 x=1%26 1
    const char *text = [(__bridge id)CFURLGetString(url) UTF8String];
    for (CFURLComponentType part = kCFURLComponentScheme; part <= kCFURLComponentFragment; part++) {
        CFRange wide, range = CFURLGetByteRangeForComponent(url, part, &wide);
        printf("%.*s|%.*s%s", (int)range.length, text + MAX(range.location, 0), (int)wide.length, text + wide.location, part % 6 ? " " : "\n");
    }
    //> http|http:// u:p@h:1|://u:p@h:1 /a%20b.c|/a%20b.c? x=%31%26#f|?x=%31%26#f u|://u: p|:p@
    //> u:p|://u:p@ h|@h: 1|:1 | x=%31%26|?x=%31%26# f|#f
    CHECK(CFURLGetBytes(url, NULL, 0) == (CFIndex)strlen(text) && CFURLCanBeDecomposed(url) && CFGetTypeID(url) == CFURLGetTypeID());
    SHOW(OWNED(CFURLCreateAbsoluteURLWithBytes(NULL, (const UInt8 *)"../../x y", 9, kCFStringEncodingUTF8, url, true))); //> http://u:p@h:1/x%20y
    SHOW(OWNED(CFURLCreateStringByAddingPercentEscapes(NULL, CFSTR("a b&é%"), CFSTR(" "), CFSTR("&"), kCFStringEncodingUTF8)),
         OWNED(CFURLCreateStringByReplacingPercentEscapesUsingEncoding(NULL, CFSTR("%E9"), CFSTR(""), kCFStringEncodingISOLatin1)));
    //> a b%26%C3%A9%25 é
    CFURLRef windows = CFURLCreateWithFileSystemPath(NULL, CFSTR("C:\\a b\\c"), kCFURLWindowsPathStyle, true);
    SHOW((__bridge id)windows, OWNED(CFURLCopyFileSystemPath(windows, kCFURLWindowsPathStyle)), OWNED(CFURLCopyPathExtension(windows)));
    //> file:///C:/a%20b/c/ C:\a b\c nil
    CFRelease(windows);
    CFRelease(url);
}

int main(void) {
    @autoreleasepool {
        parts();
        resolving();
        paths();
        core_foundation();
    }
}
