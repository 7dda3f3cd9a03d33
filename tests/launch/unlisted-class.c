// A class that is only in the non-lazy list, and whose fourth word is the old vtable's, gets its
// +load. Xcode links one, from libarclite, into every app that supports an old system.
//# variants: macho
#include <objc/runtime.h>
#include <stdio.h>

struct methods { unsigned size, count; const char *name, *types; void (*code)(Class); };
struct ro { unsigned flags, start, size; void *layout; const char *name; struct methods *methods; void *rest[4]; };
struct class { struct class *isa, *superclass; void *cache, *vtable; struct ro *ro; };
extern char _objc_empty_cache, _objc_empty_vtable;

static void load(Class self) { printf("+[%s load]\n", class_getName(self)); } //> +[Hidden load]

static struct class hidden, meta = {
    &meta, &hidden, &_objc_empty_cache, &_objc_empty_vtable,
    &(struct ro){3, 40, 40, 0, "Hidden", &(struct methods){24, 1, "load", "v16@0:8", load}},
};
static struct class hidden = {&meta, 0, &_objc_empty_cache, &_objc_empty_vtable, &(struct ro){2, 0, 0, 0, "Hidden"}};

__attribute__((used, section("__DATA,__objc_nlclslist,regular,no_dead_strip"))) static void *list = &hidden;
__attribute__((used, section("__DATA,__objc_imageinfo,regular,no_dead_strip"))) static unsigned info[2];

int main(void) {
    printf("%d\n", objc_lookUpClass("Hidden") == Nil); //> 1
}
