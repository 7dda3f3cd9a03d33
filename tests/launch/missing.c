// What is missing from the program's own files gets dyld's message, with the paths tried.
//# variants: macho
//# no-explain: the launch fails
//# build: mkdir old other && $CC -dynamiclib $SOURCE -DNAME=needed -install_name @rpath/libneeded.dylib -o libneeded.dylib
//# build: $CC $SOURCE libneeded.dylib -Wl,-rpath,@executable_path/lib -o main
//# build: $CC -dynamiclib $SOURCE -DNAME=earlier -o old/libneeded.dylib
//# build: echo text > other/libneeded.dylib
//# env: DYLD_FALLBACK_LIBRARY_PATH=/nowhere
//# run: $RUN ./main
//2> dyld: Library not loaded: @rpath/libneeded.dylib
//2>   Referenced from: {{.*}}/main
//2>   Reason: image not found
//2>   Tried: {{.*}}/lib/libneeded.dylib (no such file)
//2>   Tried: /nowhere/libneeded.dylib (no such file)
//# signal: SIGABRT
//# run: DYLD_LIBRARY_PATH=other $RUN ./main
//2> ...
//2>   Reason: no suitable image found
//2>   Tried: other/libneeded.dylib (not a mach-o file)
//2> ...
//# signal: SIGABRT
//# run: DYLD_LIBRARY_PATH=old $RUN ./main
//2> dyld: Symbol not found: _needed
//2>   Referenced from: {{.*}}/main
//2>   Expected in: {{.*}}/old/libneeded.dylib
//# signal: SIGABRT
//# run: objrun doctor main
//> @rpath/libneeded.dylib: not found, so the program cannot start
//# exit: 1
//# run: DYLD_LIBRARY_PATH=. objrun doctor main
//> objrun has everything that this program needs.
#ifdef NAME
int NAME;
#else
extern int needed;
int main(void) { return needed; }
#endif
