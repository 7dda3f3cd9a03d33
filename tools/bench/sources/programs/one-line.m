#import <Foundation/Foundation.h>

int main(void) {
    @autoreleasepool { return [[NSString stringWithFormat:@"%@ %d", @"one", 1] length] != 5; }
}
