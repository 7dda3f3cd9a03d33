// As on a Mac, `free` takes an object's memory once its life has ended.
#include "check.h"

int main(void) {
    for (size_t extra = 0; extra < 20000; extra = 2 * extra + 8) {
        id object = class_createInstance([NSObject class], extra), weak;
        objc_initWeak(&weak, object);
        free(objc_destructInstance(object));
        CHECK(!objc_loadWeakRetained(&weak));
    }
    free(malloc(1));
    free(NULL);
    puts("freed"); //> freed
}
