# AddressSanitizer sees each object of a native program as an allocation of its own.
## variants: native-O0

$CC -g -fsanitize=address "$ROOT/tests/runtime/tools/misuse.m" -o main
finding() { { ./main "$1" 2>&1 || true; } | grep -o -m1 'ERROR: [A-Za-z]*: [a-z-]*'; }
export ASAN_OPTIONS=symbolize=0

./main
finding use-after-free #> ERROR: AddressSanitizer: heap-use-after-free
finding overrun        #> ERROR: AddressSanitizer: heap-buffer-overflow
finding leak           #> ERROR: LeakSanitizer: detected
