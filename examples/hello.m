// An ordinary Foundation program: `objrun run hello.m`, or `objrun run --native hello.m`.
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool {
        NSDictionary<NSString *, NSNumber *> *moons = @{@"Earth" : @1, @"Mars" : @2};
        for (NSString *planet in [moons.allKeys sortedArrayUsingSelector:@selector(compare:)]) {
            NSLog(@"Hello, %@ (moons: %@)", planet, moons[planet]);
        }
    }
}
//2> {{.*}} main[{{.*}}] Hello, Earth (moons: 1)
//2> {{.*}} main[{{.*}}] Hello, Mars (moons: 2)
