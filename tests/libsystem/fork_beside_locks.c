// The child of a fork can use the zones and the account lists that other threads were busy with.
//# variants: chained
#include "check.h"
#include <grp.h>
#include <malloc/malloc.h>
#include <netdb.h>
#include <pthread.h>
#include <pwd.h>
#include <stdatomic.h>

static atomic_int is_done;
static malloc_zone_t *zone;

static void use_zones(void) {
    malloc_statistics_t statistics;
    malloc_zone_statistics(zone, &statistics);
    malloc_zone_free(zone, malloc_zone_malloc(zone, 40));
    malloc_destroy_zone(malloc_create_zone(0, 0));
}

static void use_lists(void) {
    setpwent(), getpwent(), endpwent();
    setgrent(), getgrent(), endgrent();
    setservent(0), getservent(), endservent();
}

static void *repeat(void *work) {
    while (!is_done) ((void (*)(void))work)(), usleep(1);
    return NULL;
}

int main(void) {
    zone = malloc_create_zone(0, 0);
    // Counting these keeps the zone locked for most of the time.
    for (int index = 0; index < 20000; index++) malloc_zone_malloc(zone, 16);
    use_lists();
    pthread_t threads[2];
    pthread_create(&threads[0], NULL, repeat, use_zones);
    pthread_create(&threads[1], NULL, repeat, use_lists);
    for (int round = 0; round < 100; round++) CHECK(IN_CHILD((use_zones(), use_lists())) == 0);
    is_done = 1;
    pthread_join(threads[0], NULL), pthread_join(threads[1], NULL);
    puts("done"); //> done
}
