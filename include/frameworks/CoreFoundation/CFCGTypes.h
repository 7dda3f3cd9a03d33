#pragma once

#include <CoreFoundation/CFBase.h>
#include <float.h>

#define CF_DEFINES_CG_TYPES
#define CF_BOXABLE __attribute__((objc_boxable))

#ifndef CGFLOAT_DEFINED
#define CGFLOAT_DEFINED 1
#define CGFLOAT_TYPE double
#define CGFLOAT_IS_DOUBLE 1
#define CGFLOAT_MIN DBL_MIN
#define CGFLOAT_MAX DBL_MAX
#define CGFLOAT_EPSILON DBL_EPSILON
typedef CGFLOAT_TYPE CGFloat;
#endif

#define CGVECTOR_DEFINED 1

typedef struct CF_BOXABLE CGPoint { CGFloat x, y; } CGPoint;
typedef struct CF_BOXABLE CGSize { CGFloat width, height; } CGSize;
typedef struct CF_BOXABLE CGVector { CGFloat dx, dy; } CGVector;
typedef struct CF_BOXABLE CGRect { CGPoint origin; CGSize size; } CGRect;
typedef struct CGAffineTransform { CGFloat a, b, c, d, tx, ty; } CGAffineTransform;

typedef struct CGAffineTransformComponents {
    CGSize scale;
    CGFloat horizontalShear, rotation;
    CGVector translation;
} CGAffineTransformComponents;

typedef CF_ENUM(uint32_t, CGRectEdge) { CGRectMinXEdge, CGRectMinYEdge, CGRectMaxXEdge, CGRectMaxYEdge };
