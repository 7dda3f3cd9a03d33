// A program built for an old system imports the garbage collector's functions, and finds it off.
//# variants: chained
//# flags: -lobjc
#include <stdio.h>

signed char objc_collectingEnabled(void);
void *objc_assign_ivar(void *value, void *object, long offset), *objc_assign_global(void *value, void **place);

int main(void) {
    void *object[2] = {0}, *global;
    objc_assign_global(objc_assign_ivar("stored", object, 8), &global);
    printf("%d %s %s\n", objc_collectingEnabled(), (char *)object[1], (char *)global); //> 0 stored stored
}
