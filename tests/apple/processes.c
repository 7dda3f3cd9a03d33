// sysctl and libproc, read through Darwin's own structures.
//# variants: macho
//# run: $RUN ./main first
#include "runtime/check.h"
#include <errno.h>
#include <libproc.h>
#include <stdlib.h>
#include <sys/sysctl.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#define GET(value, ...) \
    sysctl((int[]){__VA_ARGS__}, sizeof (int[]){__VA_ARGS__} / 4, &value, &(size_t){sizeof value}, NULL, 0)
#define NAMED(value, name) sysctlbyname(name, &value, &(size_t){sizeof value}, NULL, 0)

static char text[1 << 18];

static void values(void) {
    int small, other;
    long large;
    size_t size;
    struct utsname system;
    CHECK(GET(small, CTL_HW, HW_NCPU) == 0 && NAMED(other, "hw.logicalcpu") == 0 && small == other && small > 0);
    CHECK(GET(small, CTL_HW, HW_PAGESIZE) == 0 && small == 4096 && NAMED(large, "hw.pagesize") == 0 && large == 4096);
    CHECK(NAMED(small, "hw.cachelinesize") == 0 && small == 64 && NAMED(small, "hw.optional.sse2") == 0 && small);
    CHECK(NAMED(small, "sysctl.proc_translated") == -1 && errno == ENOENT);
    CHECK(NAMED(small, "kern.ostype") == -1 && errno == ENOMEM);
    CHECK(sysctlbyname("kern.ostype", NULL, &size, NULL, 0) == 0 && size == sizeof "Darwin");
    CHECK(sysctlbyname("kern.maxfiles", NULL, NULL, &small, 4) == -1 && errno == EPERM);
    CHECK(GET(text, CTL_KERN, KERN_OSRELEASE) == 0 && uname(&system) == 0);
    CHECK_TEXT(text, system.release);

    int path[CTL_MAXNAME];
    size = CTL_MAXNAME;
    CHECK(sysctlnametomib("kern.osproductversion", path, &size) == 0);
    CHECK(sysctl(path, size, text, &(size_t){sizeof text}, NULL, 0) == 0);
    puts(text); //> 14.0
    if (__builtin_available(macOS 14, *))
        puts("available"); //> available
    if (__builtin_available(macOS 14.1, *))
        puts("too new");

    struct timeval boot;
    struct loadavg load;
    CHECK(GET(boot, CTL_KERN, KERN_BOOTTIME) == 0 && boot.tv_sec > 1e9 && boot.tv_sec <= time(NULL));
    CHECK(GET(load, CTL_VM, VM_LOADAVG) == 0 && load.fscale == 2048);
}

static void this_process(void) {
    pid_t self = getpid();
    struct kinfo_proc kernel;
    CHECK(GET(kernel, CTL_KERN, KERN_PROC, KERN_PROC_PID, self) == 0);
    CHECK(kernel.kp_proc.p_pid == self && kernel.kp_eproc.e_ppid == getppid());
    CHECK(kernel.kp_eproc.e_pgid == getpgrp() && kernel.kp_eproc.e_ucred.cr_uid == geteuid());
    CHECK(kernel.kp_proc.p_stat == SRUN && labs(time(NULL) - kernel.kp_proc.p_starttime.tv_sec) < 100);
    puts(kernel.kp_proc.p_comm); //> main

    CHECK(GET(text, CTL_KERN, KERN_PROCARGS2, self) == 0);
    char *word = text + 4 + strlen(text + 4);
    while (!*word)
        word++;
    printf("%d %s %s %s\n", *(int *)text, text + 4, word, word + strlen(word) + 1); //> 2 /{{.*}}/main ./main first
    CHECK(proc_pidpath(self, text, PROC_PIDPATHINFO_MAXSIZE) == strlen(text));
    puts(text); //> /{{.*}}/main

    struct proc_taskallinfo all;
    struct proc_bsdshortinfo brief;
    struct proc_vnodepathinfo folders;
    struct rusage_info_v2 usage;
    CHECK(proc_pidinfo(self, PROC_PIDTASKALLINFO, 0, &all, sizeof all) == sizeof all);
    CHECK(all.pbsd.pbi_ppid == getppid() && all.ptinfo.pti_threadnum == 1 && all.ptinfo.pti_resident_size > 0);
    CHECK(proc_pidinfo(self, PROC_PIDT_SHORTBSDINFO, 0, &brief, sizeof brief) == sizeof brief);
    CHECK(brief.pbsi_pid == self && brief.pbsi_gid == getegid());
    CHECK(proc_pidinfo(self, PROC_PIDVNODEPATHINFO, 0, &folders, sizeof folders) == sizeof folders);
    CHECK_TEXT(folders.pvi_cdir.vip_path, getcwd(text, sizeof text));
    CHECK(proc_pid_rusage(self, RUSAGE_INFO_V2, (void *)&usage) == 0 && usage.ri_phys_footprint > 0);
    CHECK(proc_pidinfo(1 << 30, PROC_PIDTBSDINFO, 0, &all, sizeof all) == 0 && errno == ESRCH);

    pid_t children[16];
    CHECK(proc_listchildpids(self, children, sizeof children) == 0);
    CHECK(proc_listpgrppids(getpgrp(), children, sizeof children) > 0);
}

_Static_assert(sizeof(struct rusage_info_v0) == 96 && sizeof(struct rusage_info_v1) == 144, "");
_Static_assert(sizeof(struct rusage_info_v3) == 232 && sizeof(struct rusage_info_v4) == 296, "");
_Static_assert(sizeof(struct rusage_info_v5) == 304 && sizeof(struct rusage_info_v6) == 464, "");

int main(void) {
    values();
    this_process();
}
