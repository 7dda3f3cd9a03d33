# Every constant and layout that libSystem's source states is compiled against Darwin's headers.
{
    echo '#define _XOPEN_SOURCE 700'
    echo '#define _DARWIN_C_SOURCE'
    echo '#define __APPLE_USE_RFC_3542'
    for header in ctype dirent errno fcntl fenv fnmatch fts ftw getopt glob ifaddrs langinfo limits \
        locale math netdb pwd regex search setjmp signal spawn stddef stdio termios time ucontext unistd \
        utmpx wchar wordexp mach/mach mach/vm_inherit mach-o/fat mach-o/loader net/if netinet/in netinet/tcp sys/attr sys/clonefile \
        sys/event sys/ioctl sys/ipc sys/mman sys/mount sys/param sys/msg sys/resource sys/sem sys/shm sys/socket \
        sys/stat sys/statvfs sys/ucred sys/un sys/wait; do
        echo "#include <$header.h>"
    done
    echo '#define CHECK(claim) _Static_assert(claim, #claim);'
    grep -rlE '(rows|darwin|layout)! \{' "$ROOT"/crates/{darwin/libsystem,base/apple-abi}/src | xargs perl -0ne '
        while (/\b(?:rows|darwin)! \{([^}]*)\}/g) {
            my $rows = $1;
            while ($rows =~ /(\w+) = (-?\w+)/g) {
                print length $2 > 11 ? "CHECK($1 == $2)\n" : "CHECK((unsigned)($1) == (unsigned)$2)\n";
            }
        }
        while (/\blayout! \{ \w+ = "([^"]+)", (\d+)([^}]*)\}/g) {
            my ($type, $size, $fields) = ($1, $2, $3);
            print "CHECK(sizeof($type) == $size)\n";
            print "CHECK(offsetof($type, $1) == $2)\n" while $fields =~ /(\w+) @ (\d+)/g;
        }'
} > claims.c
$CC -fsyntax-only -ferror-limit=0 claims.c
grep -c '^CHECK' claims.c #> {{[0-9]{4}}}
