# ripgrep: Rust, with threads and mapped files.
## large: it needs npm
## timeout: 300
mac=$("$ROOT/tests/real/fetch" ripgrep)

mkdir -p tree/{a,b}
seq 100000 | tee tree/a/one > tree/b/two
objrun run "$mac/bin/rg" --count '^9+$' tree | sort
#> tree/a/one:5
#> tree/b/two:5
