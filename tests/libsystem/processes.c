// Children of both formats, their statuses, and spawning.
//# variants: chained
//# no-valgrind: children start through objrun's own executable
#include "check.h"
#include <utmpx.h>
#include <pwd.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/utsname.h>

// Darwin's macros take the address of their argument.
#define OF(macro, call) ({ int result = (call); macro(result); })

static int spawned(const char *program, posix_spawn_file_actions_t *actions, posix_spawnattr_t *attributes, char **words) {
    pid_t child;
    fflush(NULL);
    int error = posix_spawnp(&child, program, actions, attributes, words, (char *[]){"WORD=given", NULL});
    return error ? -error : OF(WEXITSTATUS, status_of(child));
}

int main(int count, char **words) {
    if (count > 1) {
        for (int index = 0; index < count; index++) printf("[%s] ", words[index]);
        printf("%s %d\n", getenv("WORD"), fcntl(9, F_GETFD));
        return 7;
    }
    dup2(1, 9);
    CHECK(spawned("./main", NULL, NULL, (char *[]){"-name", "--", "--help", "", NULL}) == 7); //> [-name] [--] [--help] [] given 0
    CHECK(spawned("sh", NULL, NULL, (char *[]){"sh", "-c", "echo $WORD; exit 3", NULL}) == 3); //> given
    put_file("script", "#!./main -a -b\n");
    CHECK(spawned("./script", NULL, NULL, (char *[]){"script", "c", NULL}) == 7); //> [./main] [-a] [-b] [./script] [c] given 0
    put_file("plain", "exit 4\n");
    CHECK(spawned("./plain", NULL, NULL, (char *[]){"plain", NULL}) == 4);
    FAILS(execl("./plain", "plain", NULL), ENOEXEC);
    put_file("arm", "\xcf\xfa\xed\xfe\x0c");
    FAILS(execl("./arm", "arm", NULL), EBADARCH);
    CHECK(spawned("no-such-program", NULL, NULL, words) == -ENOENT);
    CHECK(OF(WEXITSTATUS, IN_CHILD(execle("main", "main", "x", NULL, (char *[]){"WORD=le", NULL}))) == 7); //> [main] [x] le 0

    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions), posix_spawnattr_init(&attributes);
    posix_spawn_file_actions_addopen(&actions, 1, "output", O_WRONLY | O_CREAT, 0600);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_CLOEXEC_DEFAULT);
    CHECK(spawned("./main", &actions, &attributes, (char *[]){"a", "b", NULL}) == 7);
    SAME(file_text("output"), "[a] [b] given -1\n");
    posix_spawn_file_actions_addchdir_np(&actions, "absent");
    CHECK(spawned("./main", &actions, NULL, words) == -ENOENT);
    CHECK(posix_spawn_file_actions_destroy(&actions) == 0 && posix_spawnattr_destroy(&attributes) == 0);

    CHECK(OF(WTERMSIG, system("kill -USR1 $$")) == SIGUSR1);
    CHECK(OF(WEXITSTATUS, system("WORD=shell ./main 'a b'")) == 7); //> [./main] [a b] shell 0
    char line[64];
    FILE *command = popen("PATH=.:$PATH; main piped | tr a-z A-Z; exit 1", "r");
    SAME(fgets(line, sizeof line, command), "[MAIN] [PIPED] (NULL) 0\n");
    CHECK(OF(WEXITSTATUS, pclose(command)) == 1);

    fflush(NULL);
    pid_t child = fork();
    if (child == 0) raise(SIGSTOP), pause();
    int status = status_of(child);
    CHECK(WIFSTOPPED(status) && WSTOPSIG(status) == SIGSTOP);
    kill(child, SIGCONT);
    CHECK(OF(WIFCONTINUED, status_of(child)));
    kill(child, SIGUSR2);
    siginfo_t ended;
    CHECK(waitid(P_PID, child, &ended, WEXITED) == 0 && ended.si_pid == child && ended.si_status == SIGUSR2);

    struct rlimit limit;
    struct rusage usage;
    struct utsname names;
    CHECK(getrlimit(RLIMIT_CPU, &limit) == 0 && limit.rlim_max <= RLIM_INFINITY && setrlimit(RLIMIT_CPU, &limit) == 0);
    CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){50, 50}) == 0 && sysconf(_SC_OPEN_MAX) == 50);
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > 1 << 20);
    CHECK(uname(&names) == 0 && !strcmp(names.sysname, "Darwin") && !strcmp(names.machine, "x86_64"));
    CHECK(getpwuid(0)->pw_dir[0] == '/' && !strcmp(getpwuid(0)->pw_name, "root"));

    // One of the host's records: its type, process, and user.
    char record[384] = {[0] = 7, [4] = 42, [44] = 'm', 'e'};
    write(creat("logins", 0600), record, sizeof record);
    struct utmpx *login = utmpxname("logins") ? getutxent() : NULL;
    CHECK(login && login->ut_type == USER_PROCESS && login->ut_pid == 42 && !strcmp(login->ut_user, "me") && !getutxent());
}
