// An ordinary Linux C++ program. libgcc is its unwinder, since libobjc comes later.
#include <dlfcn.h>
#include <stdio.h>

struct Loud {
    ~Loud() { puts("host's destructor"); }
};

static void through_host(void (*next)()) {
    Loud loud;
    next();
}

int main() {
    void *plugin = dlopen("./plugin.so", RTLD_NOW | RTLD_LOCAL);
    auto run = (void (*)(decltype(through_host), void (*)()))dlsym(plugin, "run");
    try {
        run(through_host, [] { throw 3; });
    } catch (int number) {
        printf("host caught %d\n", number);
    }
}
