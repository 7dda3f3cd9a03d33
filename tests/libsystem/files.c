// Files, their attributes and locks, and the guarantees that protect data.
//# variants: chained
//# flags: -Wno-deprecated-declarations
#include "check.h"
#include <limits.h>
#include <sys/attr.h>
#include <sys/clonefile.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/time.h>

// Darwin's headers for these are not among ours.
ssize_t getxattr(const char *, const char *, void *, size_t, uint32_t, int);
int fsetxattr(int, const char *, const void *, size_t, uint32_t, int);
ssize_t listxattr(const char *, char *, size_t, int);

static void opening(void) {
    put_file("a", "first");
    FAILS(open("a", O_CREAT | O_EXCL | O_WRONLY, 0600), EEXIST);
    CHECK(symlink("a", "link") == 0 && symlink(".", "here") == 0);
    FAILS(open("link", O_RDONLY | O_NOFOLLOW), ELOOP);
    struct stat found;
    CHECK(fstat(open("link", O_SYMLINK), &found) == 0 && S_ISLNK(found.st_mode));
    FAILS(open("here/a", O_RDONLY | O_NOFOLLOW_ANY), ELOOP);
    int fd = openat(AT_FDCWD, "a", O_RDWR | O_APPEND | O_NONBLOCK | O_CLOEXEC);
    CHECK(fcntl(fd, F_GETFL) == (O_RDWR | O_APPEND | O_NONBLOCK) && fcntl(fd, F_GETFD) == FD_CLOEXEC);
    CHECK(fcntl(fd, F_FULLFSYNC) == 0 && lseek(fd, 0, SEEK_HOLE) == 5);
    FAILS(fcntl(fd, F_SETFL, O_SYNC), ENOTSUP);
    char path[PATH_MAX], real[PATH_MAX], template[] = "tXXX.c";
    CHECK(fcntl(fd, F_GETPATH, path) == 0);
    SAME(realpath("here/link", real), path);
    CHECK(mkstemps(template, 2) >= 0 && !strstr(template, "XXX") && access(template, R_OK) == 0);
    CHECK(mkdir("folder", 0700) == 0);
    FAILS(unlink("folder"), EPERM);
    CHECK(mkpath_np("x/y/z/", 0700) == 0 && mkpath_np("x/y", 0700) == EEXIST && mkpath_np("a", 0700) == ENOTDIR);
}

static void locking(void) {
    FAILS(open("a", O_ACCMODE), EINVAL);
    int fd = open("a", O_RDWR | O_EXLOCK);
    FAILS(open("a", O_WRONLY | O_TRUNC | O_EXLOCK | O_NONBLOCK), EWOULDBLOCK);
    SAME(file_text("a"), "first");
    struct flock lock = {.l_start = 1, .l_len = 2, .l_type = F_WRLCK};
    FAILS(fcntl(fd, F_SETLK, &lock), EAGAIN);
    CHECK(flock(fd, LOCK_UN) == 0 && fcntl(fd, F_SETLK, &lock) == 0);
    // Whether or not the volume can do these, the lock outlasts them.
    CHECK(clonefile("a", "twin", 0) == 0 ? unlink("twin") == 0 : errno == ENOTSUP);
    CHECK(chflags("a", UF_NODUMP) == 0 ? chflags("a", 0) == 0 : errno == ENOTSUP);
    CHECK(IN_CHILD(
        struct flock wanted = {.l_type = F_RDLCK};
        FAILS(fcntl(fd, F_SETLK, &wanted), EAGAIN);
        FAILS(lockf(fd, F_TEST, 0), EAGAIN);
        CHECK(fcntl(fd, F_GETLK, &wanted) == 0 && wanted.l_type == F_WRLCK);
        CHECK(wanted.l_start == 1 && wanted.l_len == 2 && wanted.l_pid == getppid())) == 0);
    close(fd);
}

static void renaming(void) {
    put_file("b", "second");
    FAILS(renamex_np("a", "b", RENAME_EXCL), EEXIST);
    FAILS(clonefile("a", "b", 0), EEXIST);
    FAILS(renamex_np("a", "c", RENAME_SECLUDE), ENOTSUP);
    // Not every file system can do these, but none may do something else.
    int swapped = renamex_np("a", "b", RENAME_SWAP) == 0;
    CHECK(swapped || errno == ENOTSUP);
    SAME(file_text("b"), swapped ? "first" : "second");
    if (clonefile("b", "clone", 0) == 0) SAME(file_text("clone"), swapped ? "first" : "second");
    else CHECK(errno == ENOTSUP && access("clone", F_OK) == -1);
}

static void attributes(void) {
    put_file("c", "12345");
    struct timeval times[2];
    memset(times, 0xff, sizeof times);
    times[0].tv_sec = 100, times[0].tv_usec = 1, times[1].tv_sec = 200, times[1].tv_usec = 2;
    CHECK(utimes("c", times) == 0 && chmod("c", 0640) == 0);
    CHECK(utimensat(AT_FDCWD, "c", (struct timespec[]){{0, UTIME_OMIT}, {300, 3}}, 0) == 0);
    struct stat found;
    CHECK(stat("c", &found) == 0 && found.st_mode == (S_IFREG | 0640) && found.st_size == 5 && found.st_nlink == 1);
    CHECK(found.st_atimespec.tv_nsec == 1000 && found.st_mtime == 300 && found.st_uid == geteuid() && found.st_birthtime > 300);
    CHECK(chflags("c", 0) == 0 && lchmod("link", 0777) == 0);
    FAILS(lchmod("link", 0700), ENOTSUP);
    FAILS(chflags("c", UF_HIDDEN), ENOTSUP);
    CHECK(stat("/dev/null", &found) == 0 && major(found.st_rdev) == 1 && minor(found.st_rdev) == 3);

    struct attrlist list = {ATTR_BIT_MAP_COUNT, .commonattr = ATTR_CMN_MODTIME};
    CHECK(setattrlist("c", &list, &(struct timespec){400, 4}, sizeof(struct timespec), 0) == 0);
    struct __attribute__((packed)) { uint32_t length; attrreference_t name; struct timespec changed; off_t size; char rest[64]; } got;
    list.commonattr |= ATTR_CMN_NAME, list.fileattr = ATTR_FILE_DATALENGTH;
    CHECK(getattrlist("c", &list, &got, sizeof got, 0) == 0 && got.changed.tv_sec == 400 && got.size == 5);
    SAME((char *)&got + 4 + got.name.attr_dataoffset, "c");
    put_file("folder/one", ""), put_file("folder/two", "");
    list.commonattr = ATTR_CMN_RETURNED_ATTRS | ATTR_CMN_NAME;
    int folder = open("folder", O_RDONLY);
    for (int left = 2; left >= 0; left--) CHECK(getattrlistbulk(folder, &list, &got, 64, 0) == (left > 0));

    char text[32] = "";
    if (fsetxattr(open("c", O_RDONLY), "com.example", "value", 6, 0, 0) == 0) {
        CHECK(getxattr("c", "com.example", text, sizeof text, 0, 0) == 6 && !strcmp(text, "value"));
        CHECK(listxattr("c", text, sizeof text, 0) == 12 && !strcmp(text, "com.example"));
        FAILS(getxattr("c", "absent", NULL, 0, 0, 0), ENOATTR);
    } else {
        CHECK(errno == ENOTSUP);
    }

    struct statfs volume, *all;
    struct statvfs portable;
    CHECK(statfs("/proc/self", &volume) == 0 && !strcmp(volume.f_fstypename, "proc") && !strcmp(volume.f_mntonname, "/proc"));
    CHECK(statfs(".", &volume) == 0 && statvfs(".", &portable) == 0 && volume.f_blocks == portable.f_blocks);
    CHECK(getmntinfo(&all, MNT_NOWAIT) > 1 && pathconf(".", _PC_PATH_MAX) == PATH_MAX && sysconf(_SC_PAGESIZE) == 4096);
}

static void mapping(void) {
    char *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    *page = 7;
    CHECK(madvise(page, 4096, MADV_DONTNEED) == 0 && *page == 7);
    page = mmap(NULL, 5, PROT_WRITE, MAP_SHARED, open("c", O_RDWR), 0);
    *page = 'x';
    CHECK(msync(page, 5, MS_SYNC) == 0 && munmap(page, 5) == 0);
    SAME(file_text("c"), "x2345");

    int segment = shmget(IPC_PRIVATE, 100, 0600), set = semget(IPC_PRIVATE, 2, 0600);
    struct shmid_ds state;
    page = shmat(segment, NULL, 0);
    CHECK(IN_CHILD(*page = 9; semop(set, &(struct sembuf){1, 3}, 1)) == 0 && *page == 9 && semctl(set, 1, GETVAL) == 3);
    CHECK(shmctl(segment, IPC_STAT, &state) == 0 && state.shm_segsz == 100 && state.shm_nattch == 1);
    CHECK(shmctl(segment, IPC_RMID, NULL) == 0 && semctl(set, 0, IPC_RMID) == 0);

    int queue = msgget(IPC_PRIVATE, 0600);
    struct { long type; char text[4]; } message = {7, "abc"};
    struct msqid_ds waiting;
    CHECK(msgsnd(queue, &message, 4, 0) == 0 && msgctl(queue, IPC_STAT, &waiting) == 0);
    CHECK(waiting.msg_qnum == 1 && waiting.msg_cbytes == 4 && waiting.msg_lspid == getpid());
    FAILS(msgrcv(queue, &message, 4, 8, IPC_NOWAIT), ENOMSG);
    CHECK(msgrcv(queue, &message, 2, 7, MSG_NOERROR) == 2 && msgctl(queue, IPC_RMID, NULL) == 0);

    struct statfs *volumes;
    CHECK(getmntinfo_r_np(&volumes, MNT_NOWAIT) > 0 && volumes->f_mntonname[0] == '/');
    free(volumes);
}

int main(void) {
    opening(), locking(), renaming(), attributes(), mapping();
    puts("done"); //> done
}
