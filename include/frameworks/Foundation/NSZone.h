#import <Foundation/NSObjCRuntime.h>

@class NSString;

NS_ASSUME_NONNULL_BEGIN

typedef struct _NSZone NSZone;

FOUNDATION_EXPORT NSZone *NSDefaultMallocZone(void);
FOUNDATION_EXPORT NSZone *NSCreateZone(NSUInteger startSize, NSUInteger granularity, BOOL canFree);
FOUNDATION_EXPORT void NSRecycleZone(NSZone *zone);
FOUNDATION_EXPORT void NSSetZoneName(NSZone *_Nullable zone, NSString *name);
FOUNDATION_EXPORT NSString *NSZoneName(NSZone *_Nullable zone);
FOUNDATION_EXPORT NSZone *_Nullable NSZoneFromPointer(void *memory);
FOUNDATION_EXPORT void *NSZoneMalloc(NSZone *_Nullable zone, NSUInteger size);
FOUNDATION_EXPORT void *NSZoneCalloc(NSZone *_Nullable zone, NSUInteger count, NSUInteger size);
FOUNDATION_EXPORT void *NSZoneRealloc(NSZone *_Nullable zone, void *_Nullable memory, NSUInteger size);
FOUNDATION_EXPORT void NSZoneFree(NSZone *_Nullable zone, void *memory);

NS_ENUM(NSUInteger) { NSScannedOption = 1UL << 0, NSCollectorDisabledOption = 1UL << 1 };
FOUNDATION_EXPORT void *NSAllocateCollectable(NSUInteger size, NSUInteger options);
FOUNDATION_EXPORT void *NSReallocateCollectable(void *_Nullable memory, NSUInteger size, NSUInteger options);
#if !__has_feature(objc_arc)
NS_INLINE NS_RETURNS_RETAINED id _Nullable NSMakeCollectable(CFTypeRef _Nullable CF_CONSUMED object) { return (id)object; }
#endif

FOUNDATION_EXPORT NSUInteger NSPageSize(void);
FOUNDATION_EXPORT NSUInteger NSLogPageSize(void);
FOUNDATION_EXPORT NSUInteger NSRoundUpToMultipleOfPageSize(NSUInteger bytes);
FOUNDATION_EXPORT NSUInteger NSRoundDownToMultipleOfPageSize(NSUInteger bytes);
FOUNDATION_EXPORT void *NSAllocateMemoryPages(NSUInteger bytes);
FOUNDATION_EXPORT void NSDeallocateMemoryPages(void *memory, NSUInteger bytes);
FOUNDATION_EXPORT void NSCopyMemoryPages(const void *source, void *destination, NSUInteger bytes);
FOUNDATION_EXPORT NSUInteger NSRealMemoryAvailable(void);

NS_ASSUME_NONNULL_END
