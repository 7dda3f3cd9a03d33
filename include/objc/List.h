// The 64-bit runtime has no List class. Older sources still include this header.
#ifndef _OBJC_LIST_H_
#define _OBJC_LIST_H_

#include <objc/Object.h>

#endif
