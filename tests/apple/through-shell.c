// A Mach-O program can be started by a Linux shell, env, xargs or make that a Mach-O program started.
//# variants: chained
//# no-valgrind: valgrind has its own LD_PRELOAD
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc > 1)
        return printf("%s %s %d%s\n", argv[0], argv[1], argc, getenv("LD_PRELOAD") ? " preloaded" : "") < 0;
    system("./main directly");                             //> ./main directly 2
    system("bash -c 'env PATH=. main nested'");            //> main nested 2
    system("seq 3000 | xargs ./main");                     //> ./main 1 3001
    system("echo 'a: ; @./main made' | make -sf -");       //> ./main made 2
    system("env | grep -c LD_PRELOAD");                    //> 0
    system("printf '#!/bin/sh\\n./main script' > script && chmod +x script && ./script"); //> ./main script 2
}
