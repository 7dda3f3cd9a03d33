# `@import` works beside `#import`, and `objrun run` turns it on by itself.
cat > main.m <<'END'
#import <Foundation/Foundation.h>
@import Foundation;
@import ObjectiveC.runtime;
@import Darwin;
int main(void) { printf("%s %d\n", class_getName(NSString.class), getpid() > 0); }
END
objrun run main.m -fmodules-cache-path=modules #> NSString 1
