# A program that GCC built loads a bundle of Apple-ABI code, with ARC and blocks.
## env: VALGRIND_OPTS=--trace-children=yes

cat > host.m <<'END'
#import <Foundation/Foundation.h>
int main(void) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    NSBundle *bundle = [NSBundle bundleWithPath:@"Greeter.bundle"];
    id greeter = [[[bundle principalClass] new] autorelease];
    puts([[greeter performSelector:@selector(greet:) withObject:@"host"] UTF8String]);
    [pool drain];
}
END
cat > greeter.m <<'END'
#import <Foundation/Foundation.h>
@interface Greeter : NSObject
@end
@implementation Greeter
- (NSString *)greet:(NSString *)whom {
    NSArray *blocks = @[ ^{ return [@"hello, " stringByAppendingString:whom]; } ];
    return _cmd == @selector(greet:) ? ((NSString * (^)(void)) blocks[0])() : @"an alias";
}
- (void)dealloc { puts("released"); }
@end
END
mkdir -p Greeter.bundle/Resources
echo '{ NSExecutable = Greeter; }' > Greeter.bundle/Resources/Info-gnustep.plist
gcc -w -I/usr/include/{,x86_64-linux-gnu/}GNUstep -fconstant-string-class=NSConstantString host.m -lgnustep-base -lobjc -o host
objrun cc --native --gnustep -fobjc-arc -bundle greeter.m -o Greeter.bundle/Greeter
# valgrind's launcher would take the preloaded runtime for itself.
[[ ! -v OBJRUN_TEST_VALGRIND ]] || export LD_LIBRARY_PATH=$(objrun prefix)/lib
$RUN ./host 2> /dev/null #> hello, host
#> released

# With our own Foundation it would be the second in the process.
objrun cc --native -fobjc-arc -bundle greeter.m -o Greeter.bundle/Greeter
{ objrun run ./host || true; } 2>&1 | grep -o 'only one Foundation.*' #> only one Foundation, {{.*}}--gnustep`.

# So would Base be in a program that has ours.
echo '#import <Foundation/Foundation.h>
#include <dlfcn.h>
int main(int argc, char **argv) { return @"ours".length && !dlopen(argv[1], RTLD_NOW); }' > ours.m
objrun cc --native ours.m -o ours
{ ./ours libgnustep-base.so || true; } 2>&1 | grep -c 'only one Foundation' #> 1
