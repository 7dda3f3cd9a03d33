#import <Foundation/Foundation.h>

int main(void) {
    [NSAutoreleasePool new];
    return [[NSString stringWithFormat:@"%@ %d", @"one", 1] length] != 5;
}
