# objrun as the compiler and test runner of a Makefile and of a CMake project.
## variants: chained native-O2
## timeout: 120
make --silent check   #> 4 sides

# With both C and Objective-C, CMake passes on the program in $CC but not its arguments.
cmake -S . -B build -DCMAKE_CROSSCOMPILING_EMULATOR="${RUN// /;}" -DCMAKE_SYSTEM_NAME=Linux > log
cmake --build build > log
ctest --test-dir build --output-on-failure | grep 'tests passed'   #> 100% tests passed, 0 tests failed out of 2
$RUN build/count_SHARED   #> 4 sides
