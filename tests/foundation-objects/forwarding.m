// Every kind of value crosses a proxy unchanged, and a message that nothing answers raises.
//# variants: chained native-O0 native-O2
//# flags: -fobjc-arc
#import "show.h"

typedef struct { char c[3]; } Odd;
typedef struct { float x[3]; } Floats;
typedef struct { double d; int i; } Mixed;
typedef struct { long a[5]; } Wide;
typedef union { float f; int i; } Either;
typedef struct { unsigned a : 3, b : 9, c : 20; } Bits;
typedef struct { long double d; } Extended;
typedef float Four __attribute__((vector_size(16)));

#define TYPES(X) \
    X(Char, signed char, -5) X(Short, unsigned short, 65000) X(Bool, bool, true) X(Long, long, -1L << 40) X(Float, float, 1.5f) \
    X(Double, double, -2.25) X(LongDouble, long double, 1.0L / 3) X(Huge, __int128, (__int128)7 << 90 | 3) \
    X(Complex, _Complex float, __builtin_complex(1.f, 2.f)) X(LongComplex, _Complex long double, __builtin_complex(3.L, 4.L))
#define RECORDS(X) \
    X(Odd, .c[2], 9) X(Floats, .x[2], 2.5) X(Mixed, .i, -7) X(Wide, .a[4], 77) X(Either, .f, 0.5) X(Bits, .c, 99999) X(Extended, .d, 0.125L) X(Four, [3], 8)

@interface Subject : NSObject
@end
@implementation Subject
#define ECHO(name, type) \
    - (type)echo##name:(type)value then:(int)mark { return mark == 42 ? value : (type){0}; } \
    - (type)late##name:(long)a :(long)b :(long)c :(long)d :(type)value :(double)e { return a + b + c + d + e == 15 ? value : (type){0}; }
#define SCALAR(name, type, value) ECHO(name, type)
#define RECORD(type, part, value) ECHO(type, type)
TYPES(SCALAR)
RECORDS(RECORD)
- (double)sum:(double)a :(double)b :(double)c :(double)d :(double)e :(double)f :(double)g :(double)h :(double)i :(float)j { return a + b + c + d + e + f + g + h + 100 * i + 1000 * j; }
- (id)itself { return self; }
- (void)hidden {}
@end

@interface Relay : NSProxy
@property id target;
@property BOOL drops;
@end
@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [_target methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation { if (!_drops) [invocation invokeWithTarget:_target]; }
@end

@interface Bare : NSProxy
@end
@implementation Bare
@end

@interface Front : NSObject
@end
@implementation Front
+ (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [Subject instanceMethodSignatureForSelector:selector]; }
+ (void)forwardInvocation:(NSInvocation *)invocation { [invocation invokeWithTarget:[Subject new]]; }
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [Subject instanceMethodSignatureForSelector:selector]; }
@end

@protocol Visible <NSObject>
- (id)itself;
@end

@interface Content : NSObject <NSDiscardableContent>
@property int accesses;
@end
@implementation Content
- (BOOL)beginContentAccess { return ++_accesses; }
- (void)endContentAccess { _accesses--; }
- (void)discardContentIfPossible {}
- (BOOL)isContentDiscarded { return NO; }
@end

int main(void) {
    @autoreleasepool {
        Relay *relay = [Relay alloc];
        relay.target = [Subject new];
        Subject *subject = (id)relay;
        int right = 0;
        // More rounds than the x87 stack has places.
        for (int round = 0; round < 10; round++) {
#define CHECK(name, same) if (same) right++; else puts(#name);
#define TRY_SCALAR(name, type, value) CHECK(name, [subject echo##name:value then:42] == (value) && [subject late##name:1:2:3:4:value:5] == (value))
#define TRY_RECORD(type, part, value) { type it = {0}; it part = value; CHECK(type, [subject echo##type:it then:42] part == value && [subject late##type:1:2:3:4:it:5] part == value) }
            TYPES(TRY_SCALAR)
            RECORDS(TRY_RECORD)
        }
        SHOW(@"%d %g", right, [subject sum:1:1:1:1:1:1:1:1:2:3]); //> 180 3208
        SHOW(@"%d %d %d %d", [relay isKindOfClass:Subject.class], [relay isMemberOfClass:Relay.class], [relay respondsToSelector:@selector(hidden)], [relay conformsToProtocol:@protocol(NSCopying)]); //> 1 0 1 0
        SHOW(@"%@ %@ %@ %d %d %@", relay, relay.class, relay.superclass, relay.isProxy, [relay isEqual:relay], [relay performSelector:@selector(itself)]); //> <Relay: 0x> Relay NSProxy 1 1 <Subject: 0x>
        SHOW(@"%@ %d %d %d", Relay.class, [Relay respondsToSelector:@selector(alloc)], [Relay.class instancesRespondToSelector:@selector(drops)], [Relay.class isSubclassOfClass:NSProxy.class]); //> Relay 1 1 1

        relay.drops = YES;
        SHOW(@"%ld %g %Lg %ld %@", [subject echoLong:1 then:42], [subject echoDouble:1 then:42], [subject echoLongDouble:1 then:42], [subject echoWide:(Wide){{1, 2, 3, 4, 5}} then:42].a[4], [subject itself]); //> 0 0 0 0 (null)

        SHOW(@"%ld", [(id)Front.class echoLong:6 then:42]); //> 6
        RAISES([(id)[Front new] hidden]); //> NSInvalidArgumentException: -[Front hidden]: unrecognized selector sent to instance 0x
        RAISES([(id)[NSObject new] hidden]); //> NSInvalidArgumentException: -[NSObject hidden]: unrecognized selector sent to instance 0x
        RAISES([(id)NSObject.class hidden]); //> NSInvalidArgumentException: +[NSObject hidden]: unrecognized selector sent to class 0x
        RAISES([(id)relay length]); //> NSInvalidArgumentException: *** -[NSProxy doesNotRecognizeSelector:length] called!
        RAISES([(id)[Bare alloc] hidden]); //> NSInvalidArgumentException: *** -[NSProxy methodSignatureForSelector:] called!

        id checker = [NSProtocolChecker protocolCheckerWithTarget:relay.target protocol:@protocol(Visible)];
        SHOW(@"%d %d %d %d", [checker itself] == checker, [checker respondsToSelector:@selector(itself)], [checker respondsToSelector:@selector(hidden)], [checker conformsToProtocol:@protocol(Visible)]); //> 1 1 0 1
        RAISES([checker hidden]); //> NSInvalidArgumentException: {{.*}}hidden{{.*}}

        Content *content = [Content new];
        __weak id watched;
        @autoreleasepool {
            Content *proxy = content.autoContentAccessingProxy;
            watched = proxy;
            SHOW(@"%d %d", proxy.accesses, watched == proxy); //> 1 1
        }
        SHOW(@"%d %@", content.accesses, watched); //> 0 (null)
    }
}
