// Constructors and main get what the macOS kernel and dyld would give them.
//# variants: macho
//# env: GREETING=hello
//# run: $RUN ./main one 'two words'
//> 3 ./main one two words hello
//> main main
//> {{/.*}}/main
//# exit: 42
#include <assert.h>
#include <crt_externs.h>
#include <errno.h>
#include <mach-o/dyld.h>
#include <mach-o/ldsyms.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern char **environ;
extern const char *__progname;

struct ProgramVars {
    const void *header;
    int *argc;
    char ***argv, ***environment, **name;
};

static char **first_argv;

__attribute__((constructor)) static void before(int argc, char **argv, char **envp, char **apple, struct ProgramVars *variables) {
    assert(argc == 3 && envp == argv + argc + 1);
    assert(variables->header == &_mh_execute_header && *variables->argc == argc && *variables->argv == argv);
    assert(*variables->environment == environ && strcmp(*variables->name, "main") == 0);
    first_argv = argv;
}

int main(int argc, char **argv, char **envp, char **apple) {
    assert(errno == 0);
    assert(argv == first_argv && *_NSGetArgc() == argc && *_NSGetArgv() == argv && _NSGetEnviron() == &environ);
    assert((const void *)_NSGetMachExecuteHeader() == &_mh_execute_header);
    while (*envp)
        envp++;
    assert(apple == envp + 1);
    printf("%d %s %s %s %s\n", argc, argv[0], argv[1], argv[2], getenv("GREETING"));
    printf("%s %s\n", __progname, *_NSGetProgname());

    char path[4096];
    uint32_t size = 1;
    assert(_NSGetExecutablePath(path, &size) == -1 && _NSGetExecutablePath(path, &size) == 0);
    assert(size == strlen(path) + 1 && strcmp(apple[0] + strlen("executable_path="), path) == 0);
    puts(path);
    return 42;
}
