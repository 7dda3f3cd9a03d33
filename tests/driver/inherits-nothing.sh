# A program gets the arguments, signal dispositions and files that objrun itself was given.
## variants: chained native-O2
cat > main.c <<'END'
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    struct sigaction pipe, segv;
    sigaction(SIGPIPE, 0, &pipe);
    sigaction(SIGSEGV, 0, &segv);
    int files = 0;
    for (int fd = 3; fd < 64; fd++) files += fcntl(fd, F_GETFD) != -1;
    printf("pipe=%s segv=%s files=%d path=%s", pipe.sa_handler == SIG_IGN ? "ignored" : "default",
           segv.sa_handler == SIG_DFL ? "default" : "caught", files, getenv("LD_LIBRARY_PATH") ?: "none");
    while (*argv) printf(" [%s]", *argv++);
    puts("");
}
END
$CC main.c -o main
for fd in {3..63}; do exec {fd}>&-; done
run() { env --default-signal=PIPE objrun run "$@"; }
run ./main --help -- ''           #> pipe=default segv=default files=0 path=none [./main] [--help] [--] []
run --argv0 -sh ./main -- --trace #> pipe=default segv=default files=0 path=none [-sh] [--] [--trace]
run main.c                        #> pipe=default segv=default files=0 path=none [{{.*}}/main]
env --ignore-signal=PIPE objrun run main  #> pipe=ignored segv=default files=0 path=none [main]
