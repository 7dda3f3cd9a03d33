// The 64-bit runtime has no Object class: the root class is in <objc/NSObject.h>. Older sources
// still include this header, and count on it for the runtime's functions.
#ifndef _OBJC_OBJECT_H_
#define _OBJC_OBJECT_H_

#include <objc/objc-runtime.h>

#endif
