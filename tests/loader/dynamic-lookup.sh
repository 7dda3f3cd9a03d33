# A symbol that names no library is taken for macOS's only if it looks it, and a framework is linked.
source "$ROOT/tests/loader/support.bash"

library Kit kit -install_name /System/Library/Frameworks/Kit.framework/Kit
launch() {
    echo "void $1(void), (*used)(void) = $1;" > user.c
    program main user.c -Wl,-undefined,dynamic_lookup "${@:2}"
    status $RUN ./main 2> /dev/null | sed -n 1p
}
launch KTMakeThing ./Kit #> main
launch KTMakeThing #> dyld: Symbol not found: _KTMakeThing
launch SSL_new ./Kit #> dyld: Symbol not found: _SSL_new
