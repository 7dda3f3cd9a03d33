// Foundation brings the host's C++ library into a Mach-O process. The program's is still Darwin's.
//# variants: chained
//# flags: -fobjc-arc -lc++
#import <Foundation/Foundation.h>
#include <stdexcept>

int main() {
    try {
        [@[ @1 ] enumerateObjectsUsingBlock:^(id, NSUInteger, BOOL *) { throw std::runtime_error("from a block"); }];
    } catch (const std::exception &error) {
        puts(error.what()); //> from a block
    }
    try {
        [NSException raise:NSRangeException format:@"too far"];
    } catch (NSException *exception) {
        printf("%s %d\n", exception.name.UTF8String, std::current_exception() != nullptr); //> NSRangeException 1
    }
}
