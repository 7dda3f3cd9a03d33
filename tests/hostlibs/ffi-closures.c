// A closure is found by its code, with its fields where Darwin's header has them.
//# variants: chained
//# flags: -lffi
#include <stdio.h>

typedef struct {
    char trampoline[24];
    void *cif, *function, *data;
} Closure;

extern char ffi_type_sint64[];
int ffi_prep_cif(void *cif, int abi, unsigned count, void *result, void *arguments);
int ffi_prep_closure_loc(Closure *, void *cif, void *function, void *data, void *code);
Closure *ffi_closure_alloc(size_t, void **code), *ffi_find_closure_for_code_np(void *code);
void ffi_closure_free(Closure *);

static void answer(void *cif, long *result, void **arguments, long *data) { *result = *data; }

int main(void) {
    long cif[8], number = 42;
    void *code;
    Closure *closure = ffi_closure_alloc(sizeof *closure, &code);
    ffi_prep_cif(cif, 2, 0, ffi_type_sint64, NULL);
    ffi_prep_closure_loc(closure, cif, answer, &number, code);
    Closure *found = ffi_find_closure_for_code_np(code);
    printf("%ld %d %d\n", ((long (*)(void))code)(), found->cif == cif, found->data == &number); //> 42 1 1
    ffi_closure_free(found);
    printf("%d\n", !ffi_find_closure_for_code_np(code)); //> 1
}
