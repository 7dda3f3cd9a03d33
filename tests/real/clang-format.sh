# clang-format: LLVM's C++.
## large: it adds nothing that ninja does not cover
## timeout: 300
mac=$("$ROOT/tests/real/fetch" clang-format)

echo 'int  f( ){return 1 ;}' | objrun run "$(find "$mac" -type f -name clang-format)" --style LLVM #> int f() { return 1; }
