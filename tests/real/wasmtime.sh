# Wasmtime: Rust, with a compiler whose traps arrive at a Mach exception port.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" wasmtime)

cat > main.wat <<'END'
(module (memory 1)
  (func (export "divide") (param i32 i32) (result i32) (i32.div_s (local.get 0) (local.get 1)))
  (func (export "load") (param i32) (result i32) (i32.load (local.get 0)))
  (func $recurse (export "recurse") (call $recurse)))
END
invoke() {
    objrun run "$mac/wasmtime_cli/wasmtime" run -C cache=n --invoke "$1" main.wat "${@:2}" 2> errors ||
        grep -o 'wasm trap: .*' errors
}
invoke divide 84 2 #> 42
invoke divide 1 0  #> wasm trap: integer divide by zero
invoke load 65536  #> wasm trap: out of bounds memory access
invoke recurse     #> wasm trap: call stack exhausted
