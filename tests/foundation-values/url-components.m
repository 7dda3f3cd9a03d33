// NSURLComponents and NSURLQueryItem.
//# variants: chained
//# flags: -fobjc-arc
#import "show.h"

static NSURLQueryItem *item(NSString *name, NSString *value) { return [NSURLQueryItem queryItemWithName:name value:value]; }

static NSString *random_text(void) {
    NSMutableString *text = [NSMutableString string];
    for (int count = next_random() % 6; count > 0; count--)
        [text appendString:[@"a1:/?#[]@%&=+; é" substringWithRange:NSMakeRange(next_random() % 16, 1)]];
    return text;
}

int main(void) {
    @autoreleasepool {
        NSURLComponents *parts = [NSURLComponents componentsWithString:@"http://m%65@[::1]:80/a%20b/?x=1&y&z=&%26=a=b#f"];
        SHOW(parts.scheme, parts.user, parts.percentEncodedUser, parts.password, parts.host, parts.port, parts.path, parts.fragment);
        //> http me m%65 nil [::1] 80 /a b/ f
        CHECK([parts.queryItems isEqual:@[ item(@"x", @"1"), item(@"y", nil), item(@"z", @""), item(@"&", @"a=b") ]]);
        SHOW(parts.percentEncodedQueryItems.lastObject); //> <NSURLQueryItem {{0x[0-9a-f]+}}> {name = %26, value = a=b}
        SHOW(@(parts.rangeOfHost), @(parts.rangeOfPath), @(parts.rangeOfPassword.location == NSNotFound)); //> NSRange: {12, 5} NSRange: {20, 7} 1

        parts = [NSURLComponents new];
        CHECK([parts.string isEqual:@""] && [parts.path isEqual:@""] && !parts.queryItems);
        parts.path = @"a:b";
        SHOW(parts.string, [parts URLRelativeToURL:[NSURL URLWithString:@"x:/y/"]].absoluteString); //> a%3Ab x:/y/a%3Ab
        parts.host = @"bücher.de";
        SHOW(parts.string, parts.URL, parts.host, parts.encodedHost, parts.percentEncodedHost); //> nil nil bücher.de xn--bcher-kva.de b%C3%BCcher.de
        parts.scheme = @"https";
        parts.port = @8;
        parts.percentEncodedPath = @"/%41";
        parts.queryItems = @[ item(@"a b", @"1+2&3=é"), item(@"c", nil) ];
        SHOW(parts.URL); //> https://xn--bcher-kva.de:8/%41?a%20b=1+2%263%3D%C3%A9&c
        NSURLComponents *copy = parts.copy;
        CHECK([copy isEqual:parts] && copy.hash == parts.hash);
        copy.queryItems = @[];
        copy.encodedHost = @"h";
        SHOW(copy.string, @([copy isEqual:parts]), [NSURLComponents componentsWithString:@"a b"],
             [NSURLComponents componentsWithString:@"a b" encodingInvalidCharacters:YES].string); //> https://h:8/%41? 0 nil a%20b
        RAISES(parts.scheme = @"1"); //> NSInvalidArgumentException *** -[NSURLComponents setScheme:]: invalid characters in scheme
        RAISES(parts.port = @-1); //> NSInvalidArgumentException *** -[NSURLComponents setPort:]: negative port number
        RAISES(parts.percentEncodedQuery = @"a b");
        //> NSInvalidArgumentException *** -[NSURLComponents setPercentEncodedQuery:]: invalid characters in percentEncodedQuery

        // No text can leave the part that it was put in.
        for (int round = 0; round < 1500; round++) {
            NSString *user = random_text(), *password = random_text(), *fragment = random_text();
            NSString *path = [@"/" stringByAppendingString:random_text()];
            NSArray *items = @[ item(random_text(), random_text()), item(random_text(), nil) ];
            parts.user = user, parts.password = password, parts.path = path, parts.queryItems = items, parts.fragment = fragment;
            parts.host = random_text();
            copy = [NSURLComponents componentsWithURL:[NSURL URLWithString:parts.string] resolvingAgainstBaseURL:YES];
            CHECK([copy isEqual:parts] && [copy.user isEqual:user] && [copy.password isEqual:password] && [copy.path isEqual:path]);
            CHECK([copy.queryItems isEqual:items] && [copy.fragment isEqual:fragment]);
        }
    }
}
