// NSZombieEnabled names the class of an object that is used after its end.
//# variants: opcodes native-O0
//# env: NSZombieEnabled=YES
//# run: $RUN ./main NSObject
//2> objc[{{\d+}}]: *** -[NSObject hash]: message sent to deallocated instance {{0x[0-9a-f]+}}
//# signal: SIGABRT
//# run: $RUN ./main NSMutableArray
//2> objc[{{\d+}}]: *** -[__NSArrayM hash]: message sent to deallocated instance {{0x[0-9a-f]+}}
//# signal: SIGABRT
#import <Foundation/Foundation.h>

int main(int argc, char **argv) {
    @autoreleasepool {
        id object = [NSClassFromString(@(argv[1])) new];
        [object release];
        [object hash];
    }
}
