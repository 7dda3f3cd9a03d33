// A protocol that is built at run time takes memory in proportion to its size.
//# variants: chained
//# no-valgrind: measures memory
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { COUNT = 3000 };

static long megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss >> 20;
}

int main(void) {
    long before = megabytes();
    Protocol *large = objc_allocateProtocol("Large");
    objc_property_t first = NULL;
    char name[20];
    for (int index = 0; index < COUNT; index++) {
        snprintf(name, sizeof name, "member%d", index);
        Protocol *parent = objc_allocateProtocol(name);
        objc_registerProtocol(parent);
        protocol_addProtocol(large, parent);
        protocol_addMethodDescription(large, sel_registerName(name), "v@:", YES, YES);
        protocol_addProperty(large, name, &(objc_property_attribute_t){"T", "i"}, 1, YES, YES);
        first = first ?: protocol_getProperty(large, name, YES, YES);
    }
    objc_registerProtocol(large);
    printf("%s\n", megabytes() - before < 16 ? "small" : "large"); //> small

    unsigned counts[3], intact = 0;
    struct objc_method_description *methods = protocol_copyMethodDescriptionList(large, YES, YES, &counts[0]);
    objc_property_t *properties = protocol_copyPropertyList(large, &counts[1]);
    Protocol **parents = protocol_copyProtocolList(large, &counts[2]);
    for (int index = 0; index < COUNT; index++) {
        snprintf(name, sizeof name, "member%d", index);
        intact += !strcmp(sel_getName(methods[index].name), name) && !strcmp(property_getName(properties[index]), name) &&
                  !strcmp(protocol_getName(parents[index]), name);
    }
    printf("%u %u %u %u %s\n", counts[0], counts[1], counts[2], intact, property_getName(first)); //> 3000 3000 3000 3000 member0
}
