// NXHashTable and NXMapTable, against a plain array through seeded random changes.
#include <objc/hashtable.h>
#include <objc/maptable.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (void)fprintf(stderr, "line %d: not true: %s\n", __LINE__, #__VA_ARGS__))

enum { KEYS = 300 };

static void both_agree_with_an_array(void) {
    NXHashTable *set = NXCreateHashTable((NXHashTablePrototype){0}, 0, NULL);
    NXMapTable *map = NXCreateMapTable(NXPtrValueMapPrototype, 0);
    void *model[KEYS] = {0}, *value;
    unsigned count = 0, seed = 1;
    for (uintptr_t step = 1; step < 20000; step++) {
        seed = seed * 1664525 + 1013904223;
        uintptr_t number = (seed >> 8) % KEYS;
        void *key = (void *)number, *old = model[number];
        CHECK(NXHashMember(set, key) == !!old && NXMapGet(map, key) == old);
        CHECK(NXMapMember(map, key, &value) == (old ? key : NX_MAPNOTAKEY) && (!old || value == old));
        model[number] = seed >> 30 ? (void *)step : NULL;
        if (model[number])
            CHECK(NXHashInsert(set, key) == (old ? key : NULL) && NXMapInsert(map, key, (void *)step) == old);
        else
            CHECK(NXHashRemove(set, key) == (old ? key : NULL) && NXMapRemove(map, key) == old);
        count += !!model[number] - !!old;
        CHECK(NXCountHashTable(set) == count && set->count == count && NXCountMapTable(map) == count);
    }

    NXHashTable *copy = NXCopyHashTable(set);
    CHECK(NXCompareHashTables(set, copy));
    // A walk sees each item once, even as they are removed.
    const void *key, *found;
    unsigned seen = 0;
    for (NXHashState state = NXInitHashState(set); NXNextHashState(set, &state, &value); seen++)
        CHECK(model[(uintptr_t)value] && NXHashRemove(set, value) == value);
    for (NXMapState state = NXInitMapState(map); NXNextMapState(map, &state, &key, &found); seen++)
        CHECK(model[(uintptr_t)key] == found && NXMapRemove(map, key) == found);
    CHECK(seen == 2 * count && set->count == 0 && map->count == 0);
    CHECK(copy->count == count && !NXCompareHashTables(set, copy));
    NXFreeHashTable(set), NXFreeHashTable(copy), NXFreeMapTable(map);
}

static int freed;
static void count_item(const void *info, void *item) { freed += *(const int *)info; }
static void count_pair(NXMapTable *table, void *key, void *value) { freed++; }

static void prototypes_decide_equality_and_freeing(void) {
    char first[] = "name", second[] = "name";
    NXHashTable *set = NXCreateHashTableFromZone((NXHashTablePrototype){NXStrHash, NXStrIsEqual, count_item}, 4, &(int){10}, NULL);
    CHECK(NXHashInsertIfAbsent(set, first) == first && NXHashInsertIfAbsent(set, second) == first);
    CHECK(NXHashInsert(set, second) == first && NXHashGet(set, "name") == second);
    NXEmptyHashTable(set);
    CHECK(freed == 0 && !NXHashMember(set, "name") && !NXHashInsert(set, first));
    NXResetHashTable(set);
    CHECK(freed == 10 && !NXHashInsert(set, first));
    NXFreeHashTable(set);
    CHECK(freed == 20);

    set = NXCreateHashTable(NXStrStructKeyPrototype, 0, NULL);
    char **record = malloc(sizeof *record), *probe = second;
    *record = first;
    CHECK(!NXHashInsert(set, record) && NXHashGet(set, &probe) == record);
    NXFreeHashTable(set);

    NXMapTablePrototype counting = NXStrValueMapPrototype;
    counting.free = count_pair;
    NXMapTable *map = NXCreateMapTable(counting, 0), *other = NXCreateMapTableFromZone(counting, 9, NULL);
    void *value;
    CHECK(!NXMapInsert(map, first, first) && NXMapInsert(map, second, second) == first);
    CHECK(NXMapMember(map, "name", &value) == first && value == second);
    CHECK(!NXCompareMapTables(map, other) && !NXMapInsert(other, "name", NULL) && NXCompareMapTables(map, other));
    NXFreeMapTable(map);
    CHECK(freed == 21);

    CHECK(!NXMapInsert(other, NX_MAPNOTAKEY, first)); //2> objc[{{\d+}}]: *** NXMapInsert: invalid key: -1
    CHECK(!NXCreateMapTable((NXMapTablePrototype){0}, 0)); //2> objc[{{\d+}}]: *** NXCreateMapTable: invalid creation parameters
}

int main(void) {
    both_agree_with_an_array();
    prototypes_decide_equality_and_freeing();
    puts("done"); //> done
}
