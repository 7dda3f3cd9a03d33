// Objects that Base makes, counted by ARC, and a block that Base keeps.
//# variants: gnustep
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>

@interface Witness : NSObject
@end
@implementation Witness
- (void)dealloc { puts("freed"); }
@end

@interface Stand : NSProxy
@end
@implementation Stand
- (void)dealloc { puts("proxy freed"); }
@end

int main(void) {
    __weak id weak;
    NSBlockOperation *operation;
    @autoreleasepool {
        NSMutableArray *words = [[@"a b" componentsSeparatedByString:@" "] mutableCopy];
        NSString *joined = [words componentsJoinedByString:@"-"];
        printf("%s %d\n", joined.UTF8String, [[joined copy] isEqual:joined]); //> a-b 1
        [words addObject:[Witness new]];
        weak = words;
        NSString *word = [NSMutableString stringWithString:@"captured"];
        operation = [NSBlockOperation blockOperationWithBlock:^{ puts(word.UTF8String); }];
    }
    //> freed
    puts([[NSString stringWithFormat:@"%@", weak] UTF8String]); //> (null)
    [operation start]; //> captured
    (void)[Stand alloc]; //> proxy freed
}
