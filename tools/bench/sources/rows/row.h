// What the rows of the runtime table share.
#pragma once

#include "../root.h"
#include "timing.h"

// A registered subclass, after `fill` (if not null) has added its methods.
Class make_class(Class superclass, void (*fill)(Class));

@interface Thing : Root {
  @public
    long value;
    id content;
}
@property(retain) id content;
+ (long)number;
- (long)number;
@end

Thing *new_thing(long value) __attribute__((ns_returns_retained));
