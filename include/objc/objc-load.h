// The 64-bit runtime has no functions for loading modules: call dlopen. Older sources still
// include this header.
#ifndef _OBJC_LOAD_H_
#define _OBJC_LOAD_H_

#include <objc/objc-class.h>
#ifdef __APPLE__
#include <mach-o/loader.h>
#endif

#endif
