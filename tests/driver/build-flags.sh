# Flags that Xcode and other builds pass do their work, or are passed over, in both modes.
## variants: chained native-O0
cat > main.m <<'END'
#include <CoreFoundation/CoreFoundation.h>
int twin(void), other(void);
int original(void) { return 1; }
int begin(int argc, char **argv) { dispatch_queue_t queue = dispatch_get_main_queue(); printf("begin %d\n", argc + !queue); return 0; }
int main(void) { printf("%d %d\n", twin(), CHOSEN); }
END
$CC -c main.m -Xarch_x86_64 -DCHOSEN=2 -Xarch_arm64 -DCHOSEN=3 -Qunused-arguments
printf '# aliases\r\n_original _twin\r\n' > aliases
printf '_begin\nmain.o:_original # hot\n' > order
link() { $CC main.o -Wl,-alias_list,aliases "$@" -o main && $RUN ./main; }
link -Wl,-single_module,-multiply_defined,suppress,-S,-ld_classic -ld64 -Xlinker -ld_new -Wl,-no_warn_duplicate_libraries,-no_warn_unused_dylibs #> 1 2
link -Xlinker -objc_abi_version -Xlinker 2 -Wl,-oso_prefix,.,-reproducible,-debug_variant,-no_deduplicate \
    -Wl,-object_path_lto,lto.o,-dependency_info,info,-order_file,order -nostdlib -lSystem #> 1 2
tr '\0\020' '\n<' < info | grep -c '<main.o$' #> 1
"$(dirname "$(realpath "$(which clang-19)")")/llvm-nm" -n main | grep -E ' T _?(original|begin|main)$' |
    grep -oE '[a-z]+$' | xargs #> begin original main
link -e _begin #> begin 1

# The preprocessor gives the source and nothing more, whatever the dialect.
echo word | $CC -std=c89 -E -P - #> word
