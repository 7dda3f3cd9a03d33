// Uses objects correctly, then makes the mistake that its argument names.
#include <objc/NSObject.h>
#include <string.h>

@interface Account : NSObject {
  @public
    long balance;
}
@end
@implementation Account
- (void)deposit:(long)amount {
    balance += amount;
}
@end

__attribute__((noinline)) static Account *open_account(void) {
    Account *account = [Account new];
    [account deposit:5];
    return account;
}

int main(int argc, char **argv) {
    const char *mistake = argc > 1 ? argv[1] : "";
    Account *account;
    @autoreleasepool {
        account = [open_account() autorelease];
        @synchronized(account) {
            [[[^{ [account deposit:1]; } copy] autorelease] self];
        }
        if (!strcmp(mistake, "overrun"))
            (&account->balance)[argc - 1] = 1;
    }
    if (!strcmp(mistake, "use-after-free"))
        account->balance = 1;
    if (!strcmp(mistake, "leak"))
        for (int i = 0; i < 10; i++)
            open_account();
}
