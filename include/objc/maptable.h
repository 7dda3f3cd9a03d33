// NXMapTable: a map whose keys and values are pointers, or integers that fit in one. It has no lock.
#ifndef _OBJC_MAPTABLE_H_
#define _OBJC_MAPTABLE_H_

#include <objc/objc.h>

// Only the functions below may change a table, or look into its buckets.
typedef struct _NXMapTable {
    const struct _NXMapTablePrototype *prototype;
    unsigned count;
    unsigned nbBucketsMinusOne;
    void *buckets;
} NXMapTable;

// How a table treats its keys. It needs all three functions, and `style` must be 0.
typedef struct _NXMapTablePrototype {
    unsigned (*hash)(NXMapTable *table, const void *key);
    int (*isEqual)(NXMapTable *table, const void *first, const void *second);
    void (*free)(NXMapTable *table, void *key, void *value);
    int style;
} NXMapTablePrototype;

// The one value that cannot be a key.
#define NX_MAPNOTAKEY ((void *)-1)

// The capacity is a hint, and the zone is ignored.
OBJC_EXPORT NXMapTable *NXCreateMapTable(NXMapTablePrototype prototype, unsigned capacity);
OBJC_EXPORT NXMapTable *NXCreateMapTableFromZone(NXMapTablePrototype prototype, unsigned capacity, void *zone);
// Both pass each pair to the prototype's `free`.
OBJC_EXPORT void NXFreeMapTable(NXMapTable *table);
OBJC_EXPORT void NXResetMapTable(NXMapTable *table);

OBJC_EXPORT unsigned NXCountMapTable(NXMapTable *table);
// Whether they have the same keys.
OBJC_EXPORT BOOL NXCompareMapTables(NXMapTable *first, NXMapTable *second);
// Returns the table's own key and stores its value, or returns NX_MAPNOTAKEY.
OBJC_EXPORT void *NXMapMember(NXMapTable *table, const void *key, void **value);
// These three return the value that the key had, or NULL. Insert keeps a key that is there.
OBJC_EXPORT void *NXMapGet(NXMapTable *table, const void *key);
OBJC_EXPORT void *NXMapInsert(NXMapTable *table, const void *key, const void *value);
OBJC_EXPORT void *NXMapRemove(NXMapTable *table, const void *key);

// A walk over the pairs, in no set order. Pairs may be removed meanwhile, but not added.
typedef struct {
    int index;
} NXMapState;
OBJC_EXPORT NXMapState NXInitMapState(NXMapTable *table);
// Returns 0 at the end.
OBJC_EXPORT int NXNextMapState(NXMapTable *table, NXMapState *state, const void **key, const void **value);

// For keys that are pointers, and for strings. Nothing is freed.
OBJC_EXPORT const NXMapTablePrototype NXPtrValueMapPrototype;
OBJC_EXPORT const NXMapTablePrototype NXStrValueMapPrototype;

#endif
