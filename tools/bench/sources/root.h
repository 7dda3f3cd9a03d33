// The runtime's headers and a root class, `Root`, for each runtime in the comparison.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(RUNTIME_OBJRUN)
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/runtime.h>
#if !__has_feature(objc_arc)
#include <objc/objc-internal.h>
#endif
#elif defined(RUNTIME_LIBOBJC2)
#include <objc/blocks_runtime.h>
#include <objc/runtime.h>
#if !__has_feature(objc_arc)
#include <objc/objc-arc.h>
#endif
#elif defined(RUNTIME_OBJFW)
#include <ObjFWRT/ObjFWRT.h>
#else
#include <objc/runtime.h>
#endif

// GCC's runtime has no counts, pools, weak references or associated objects. ObjFW keeps its
// blocks in its framework.
#ifndef RUNTIME_GCC
#define HAS_ARC 1
#endif
#if defined(RUNTIME_OBJRUN) || defined(RUNTIME_LIBOBJC2)
#define HAS_BLOCKS 1
#endif

#ifdef RUNTIME_OBJRUN
#define Root NSObject
#else
__attribute__((objc_root_class))
@interface Root {
    Class isa;
#ifndef HAS_ARC
    long extraReferences;
#endif
}
+ (Class)class;
+ (instancetype)alloc;
+ (instancetype)new;
- (instancetype)init;
#if !__has_feature(objc_arc)
- (instancetype)retain;
- (oneway void)release;
- (void)dealloc;
#endif
@end
#endif

#ifndef HAS_ARC
#define objc_retain(object) [(id)(object) retain]
#define objc_release(object) [(id)(object) release]
#endif
