# A native program can link a Rust library: the runtime's own copy of Rust's is private.
cat > words.rs <<'END'
#[unsafe(no_mangle)]
pub extern "C" fn survives_panic() -> bool {
    std::panic::set_hook(Box::new(|_| {}));
    std::panic::catch_unwind(|| vec![1, 2][std::env::args().count() + 1]).is_err()
}
END
rustc --edition 2024 --crate-type staticlib words.rs
cat > main.m <<'END'
#include <objc/NSObject.h>
#include <objc/runtime.h>
#include <stdio.h>
_Bool survives_panic(void);
int main(void) { printf("%s %d\n", object_getClassName([NSObject new]), survives_panic()); }
END
objrun cc --native main.m libwords.a -o main
./main #> NSObject 1
