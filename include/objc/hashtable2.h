// NXHashTable: a set of pointers, or of integers that fit in one. It has no lock.
#ifndef _OBJC_LITTLE_HASHTABLE_H_
#define _OBJC_LITTLE_HASHTABLE_H_

#include <objc/objc.h>
#include <stdint.h>

// How a table treats its items. Each function is given the table's `info`, and one that is NULL
// treats them as plain pointers. Equal items must hash alike, and `style` must be 0.
typedef struct {
    uintptr_t (*hash)(const void *info, const void *item);
    int (*isEqual)(const void *info, const void *first, const void *second);
    void (*free)(const void *info, void *item);
    int style;
} NXHashTablePrototype;

// Only the functions below may change a table, or look into its buckets.
typedef struct {
    const NXHashTablePrototype *prototype;
    unsigned count;
    unsigned nbBuckets;
    void *buckets;
    const void *info;
} NXHashTable;

// The capacity is a hint, and the zone is ignored.
OBJC_EXPORT NXHashTable *NXCreateHashTable(NXHashTablePrototype prototype, unsigned capacity, const void *info);
OBJC_EXPORT NXHashTable *NXCreateHashTableFromZone(NXHashTablePrototype prototype, unsigned capacity,
                                                   const void *info, void *zone);
// The copy shares the items.
OBJC_EXPORT NXHashTable *NXCopyHashTable(NXHashTable *table);
// Free and Reset pass each item to the prototype's `free`. Empty does not.
OBJC_EXPORT void NXFreeHashTable(NXHashTable *table);
OBJC_EXPORT void NXResetHashTable(NXHashTable *table);
OBJC_EXPORT void NXEmptyHashTable(NXHashTable *table);

OBJC_EXPORT unsigned NXCountHashTable(NXHashTable *table);
OBJC_EXPORT BOOL NXCompareHashTables(NXHashTable *first, NXHashTable *second);
OBJC_EXPORT int NXHashMember(NXHashTable *table, const void *item);
// These three return the equal item that the table had, or NULL. Insert replaces it.
OBJC_EXPORT void *NXHashGet(NXHashTable *table, const void *item);
OBJC_EXPORT void *NXHashInsert(NXHashTable *table, const void *item);
OBJC_EXPORT void *NXHashRemove(NXHashTable *table, const void *item);
// Returns the item that the table has afterwards.
OBJC_EXPORT void *NXHashInsertIfAbsent(NXHashTable *table, const void *item);

// A walk over the items, in no set order. Items may be removed meanwhile, but not added.
typedef struct {
    int i, j;
} NXHashState;
OBJC_EXPORT NXHashState NXInitHashState(NXHashTable *table);
// Returns 0 at the end.
OBJC_EXPORT int NXNextHashState(NXHashTable *table, NXHashState *state, void **item);

// Parts for prototypes. A NULL string counts as an empty one.
OBJC_EXPORT uintptr_t NXPtrHash(const void *info, const void *pointer);
OBJC_EXPORT uintptr_t NXStrHash(const void *info, const void *string);
OBJC_EXPORT int NXPtrIsEqual(const void *info, const void *first, const void *second);
OBJC_EXPORT int NXStrIsEqual(const void *info, const void *first, const void *second);
OBJC_EXPORT void NXNoEffectFree(const void *info, void *item);
OBJC_EXPORT void NXReallyFree(const void *info, void *item);

// For pointers and for strings, which are not freed.
OBJC_EXPORT const NXHashTablePrototype NXPtrPrototype;
OBJC_EXPORT const NXHashTablePrototype NXStrPrototype;
// For structures from malloc whose first member is such a key. These are freed.
OBJC_EXPORT const NXHashTablePrototype NXPtrStructKeyPrototype;
OBJC_EXPORT const NXHashTablePrototype NXStrStructKeyPrototype;

#endif
