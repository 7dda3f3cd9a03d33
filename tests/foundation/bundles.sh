# NSBundle loads the code of a bundle that is laid out as on a Mac.
## variants: chained native-O0

cat > main.m <<'END'
#import <Foundation/Foundation.h>
int main(void) {
    @autoreleasepool {
        NSBundle *bundle = [NSBundle bundleWithPath:[[NSBundle mainBundle] pathForResource:@"Extra" ofType:@"bundle"]];
        Class principal = bundle.principalClass;
        printf("%s %d\n", [[principal new] description].UTF8String, [NSBundle bundleForClass:principal] == bundle);
        printf("%d\n", [NSBundle bundleForClass:NSClassFromString(@"Extra")] == [NSBundle mainBundle]);
    }
}
END
cat > extra.m <<'END'
#import <Foundation/Foundation.h>
@interface Extra : NSObject
@end
@implementation Extra
- (NSString *)description { return @"an extra"; }
@end
END
mkdir -p Extra.bundle/Contents/MacOS
echo '{ CFBundleExecutable = Extra; NSPrincipalClass = Extra; }' > Extra.bundle/Contents/Info.plist
$CC -fobjc-arc -bundle extra.m -o Extra.bundle/Contents/MacOS/Extra
$CC -fobjc-arc main.m -o main
$RUN ./main #> an extra 1
#> 0
