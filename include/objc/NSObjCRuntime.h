// The integer types of NSObject's interface.
#ifndef _OBJC_NSOBJCRUNTIME_H_
#define _OBJC_NSOBJCRUNTIME_H_

#include <limits.h>
#include <objc/objc.h>

// Foundation defines these too, and tests the same macro.
#ifndef NSINTEGER_DEFINED
#define NSINTEGER_DEFINED 1
typedef long NSInteger;
typedef unsigned long NSUInteger;
#define NSIntegerMin LONG_MIN
#define NSIntegerMax LONG_MAX
#define NSUIntegerMax ULONG_MAX
#endif

#ifndef NS_DESIGNATED_INITIALIZER
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
#endif

#endif
