// -sectcreate puts a file into the image, where getsectiondata and the linker's symbols find it.
//# build: printf 'first ' > 'a "file"' && printf second > b
//# build: $CC $SOURCE -sectcreate __TEXT __words 'a "file"' -Wl,-sectcreate,__TEXT,__words,b,-sectalign,__TEXT,__words,100,-dead_strip -o main
#include <mach-o/getsect.h>
#include <mach-o/ldsyms.h>
#include <stdio.h>

extern char start __asm__("section$start$__TEXT$__words"), end __asm__("section$end$__TEXT$__words");
__attribute__((used, retain, section("__DATA,__own,regular"))) static int own = 7;

int main(void) {
    unsigned long size;
    char *words = (char *)getsectiondata(&_mh_execute_header, "__TEXT", "__words", &size);
    printf("%.5s %.6s\n", words, words + size - 6); //> first second
    char *volatile bounds[] = {&start, &end};
    printf("%d %d %d\n", bounds[0] == words, bounds[1] == words + size, (int)((uintptr_t)words % 256)); //> 1 1 0
    printf("%d\n", *(int *)getsectiondata(&_mh_execute_header, "__DATA", "__own", &size)); //> 7
    printf("%d\n", !getsectiondata(&_mh_execute_header, "__DATA", "__words", &size)); //> 1
}
