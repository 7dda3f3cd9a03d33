// Seeded trees of queues get a random mix of work from several threads. No item overlaps a barrier,
// a serial queue keeps each submitter's order, and everything runs.
//# variants: chained native-O2
#include "support.h"

enum { QUEUES = 8, SUBMITTERS = 4, ITEMS = 300, SEEDS = 12 };

typedef struct Node {
    dispatch_queue_t queue;
    struct Node *target;
    bool is_concurrent, is_workloop;
    _Atomic int inside;
    int last[SUBMITTERS];
} Node;

static const qos_class_t classes[] = {0, QOS_CLASS_BACKGROUND, QOS_CLASS_UTILITY, QOS_CLASS_USER_INITIATED};
static Node nodes[QUEUES];
static _Atomic int ran;

static unsigned below(unsigned *state, unsigned limit) { return ((*state = *state * 1103515245 + 12345) >> 16) % limit; }

static void plant(unsigned *state) {
    for (int index = 0; index < QUEUES; index++) {
        Node *node = &nodes[index];
        *node = (Node){.target = index && below(state, 3) ? &nodes[below(state, index)] : NULL, .is_concurrent = below(state, 2)};
        node->is_workloop = !node->target && !node->is_concurrent && below(state, 2);
        dispatch_queue_attr_t kind = node->is_concurrent ? DISPATCH_QUEUE_CONCURRENT : DISPATCH_QUEUE_SERIAL;
        dispatch_queue_t root = below(state, 2) ? GLOBAL(UTILITY) : NULL;
        kind = dispatch_queue_attr_make_with_qos_class(kind, classes[below(state, 4)], 0);
        node->queue = node->is_workloop ? dispatch_workloop_create("loop")
                                        : dispatch_queue_create_with_target("node", kind, node->target ? node->target->queue : root);
    }
}

static void run(Node *node, bool is_barrier, int submitter, int number) {
    for (Node *it = node; it; it = it->target) CHECK(++it->inside == 1 || it->is_concurrent);
    if (!node->is_concurrent && !node->is_workloop) CHECK(node->last[submitter] < number), node->last[submitter] = number;
    if (number % 16 == 0) sched_yield();
    CHECK(!is_barrier || node->inside == 1);
    for (Node *it = node; it; it = it->target) it->inside--;
    ran++;
}

static void submit(dispatch_group_t group, unsigned state, int submitter) {
    for (int number = 1; number <= ITEMS; number++) {
        Node *node = &nodes[below(&state, QUEUES)];
        bool is_barrier = below(&state, 4) == 0;
        dispatch_block_flags_t flags = (is_barrier ? DISPATCH_BLOCK_BARRIER : 0) | (below(&state, 2) ? DISPATCH_BLOCK_ENFORCE_QOS_CLASS : 0);
        dispatch_block_t block = dispatch_block_create_with_qos_class(flags, classes[below(&state, 4)], 0, ^{ run(node, is_barrier, submitter, number); });
        switch (below(&state, 10)) {
        case 0: dispatch_async_and_wait(node->queue, block); break;
        case 1: dispatch_suspend(node->queue), dispatch_group_async(group, node->queue, block), dispatch_resume(node->queue); break;
        default: dispatch_group_async(group, node->queue, block);
        }
        Block_release(block);
    }
}

int main(void) {
    dispatch_group_t group = dispatch_group_create();
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        unsigned state = seed;
        plant(&state);
        for (int submitter = 0; submitter < SUBMITTERS; submitter++) {
            dispatch_queue_t own = dispatch_queue_create("submitter", NULL);
            dispatch_group_async(group, own, ^{ submit(group, seed * SUBMITTERS + submitter, submitter); });
            dispatch_release(own);
        }
        dispatch_group_wait(group, FOREVER);
        for (int index = 0; index < QUEUES; index++) dispatch_release(nodes[index].queue);
    }
    printf("%d ran\n", ran); //> 14400 ran
}
