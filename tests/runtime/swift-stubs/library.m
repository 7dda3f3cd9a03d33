#include "swift-metadata.h"

int stub_calls;

#define STUB(name)                                                                 \
    SWIFT_CLASS(name, #name);                                                      \
    static Class make_##name(Class stub, void *argument) {                         \
        stub_calls++;                                                              \
        return _objc_realizeClassFromSwift(CLASS_OF(name), stub);                  \
    }                                                                              \
    void *name##_stub[] SYMBOL("OBJC_CLASS_$_" #name) = {(void *)1, make_##name}; \
    IN_SECTION("objc_stublist") static void *name##_entry = name##_stub

STUB(Used);
STUB(Unused);
STUB(Loaded);
