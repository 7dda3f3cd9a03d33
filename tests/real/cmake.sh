# CMake: C++ on libuv, driving the host's compiler.
## large: a large download
## timeout: 300
mac=$("$ROOT/tests/real/fetch" cmake)

echo 'int main(void) { return 0; }' > main.c
printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(example C)' 'add_executable(main main.c)' > CMakeLists.txt
cmake() { objrun run "$(find "$mac" -type f -name cmake -path '*/bin/*')" "$@"; }
cmake -E tar czf sources.tgz main.c
cmake -E tar tf sources.tgz #> main.c
cmake -B build -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=cc -DCMAKE_MAKE_PROGRAM=/usr/bin/make 2> /dev/null | tail -1
#> -- Build files have been written to: {{.*}}/build
