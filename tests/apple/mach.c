// Mach's time, task, thread, host and memory calls, read through Darwin's own structures.
//# variants: macho
#include "runtime/check.h"
#include <mach/clock.h>
#include <mach/mach.h>
#include <mach/mach_time.h>
#include <sys/sysctl.h>
#include <time.h>
#include <unistd.h>

#define INFO(call, port, flavor, type, count)                             \
    ({                                                                    \
        type result;                                                      \
        mach_msg_type_number_t words = count;                             \
        CHECK(call(port, flavor, (void *)&result, &words) == KERN_SUCCESS); \
        result;                                                           \
    })

static long microseconds(time_value_t time) { return time.seconds * 1000000l + time.microseconds; }

static void clocks(void) {
    mach_timebase_info_data_t base;
    uint64_t start = mach_absolute_time();
    CHECK(mach_timebase_info(&base) == KERN_SUCCESS && base.numer == 1 && base.denom == 1);
    CHECK(mach_wait_until(start + 2000000) == KERN_SUCCESS && mach_absolute_time() >= start + 2000000);
    clock_serv_t calendar;
    mach_timespec_t now;
    host_get_clock_service(mach_host_self(), CALENDAR_CLOCK, &calendar);
    CHECK(clock_get_time(calendar, &now) == KERN_SUCCESS && time(NULL) - now.tv_sec + 1 < 60);
    CHECK(mach_port_deallocate(mach_task_self(), calendar) == KERN_SUCCESS);
}

static void memory(void) {
    task_t self = mach_task_self();
    vm_address_t address = 0, found;
    vm_size_t size = 8 << 20, read;
    CHECK(vm_map(self, &address, size, (1 << 22) - 1, VM_FLAGS_ANYWHERE, 0, 0, 0, VM_PROT_DEFAULT,
                 VM_PROT_ALL, VM_INHERIT_DEFAULT) == KERN_SUCCESS && address % (1 << 22) == 0);
    CHECK(vm_allocate(self, &address, vm_page_size, VM_FLAGS_FIXED) == KERN_NO_SPACE);
    memset((void *)address, 1, size);

    __auto_type basic = INFO(task_info, self, TASK_BASIC_INFO, struct task_basic_info, TASK_BASIC_INFO_COUNT);
    __auto_type newer = INFO(task_info, self, MACH_TASK_BASIC_INFO, struct mach_task_basic_info, MACH_TASK_BASIC_INFO_COUNT);
    __auto_type vm = INFO(task_info, self, TASK_VM_INFO, struct task_vm_info, TASK_VM_INFO_COUNT);
    CHECK(basic.resident_size > size && basic.virtual_size > basic.resident_size);
    CHECK(newer.resident_size > size && newer.resident_size_max > size && newer.policy == POLICY_TIMESHARE);
    CHECK(vm.phys_footprint > size && vm.page_size == 4096);

    CHECK(vm_protect(self, address + 4096, 100, 0, VM_PROT_READ) == KERN_SUCCESS);
    struct vm_region_basic_info_64 region;
    mach_msg_type_number_t words = VM_REGION_BASIC_INFO_COUNT_64;
    found = address + 5000;
    CHECK(vm_region_64(self, &found, &read, VM_REGION_BASIC_INFO_64, (void *)&region, &words, &(mach_port_t){0}) == KERN_SUCCESS);
    CHECK(found == address + 4096 && read == 4096 && region.protection == VM_PROT_READ);

    char byte = 0;
    CHECK(vm_read_overwrite(self, address, 1, (vm_address_t)&byte, &read) == KERN_SUCCESS && byte == 1);
    CHECK(vm_deallocate(self, address, size) == KERN_SUCCESS);
    puts(mach_error_string(vm_read_overwrite(self, address, 1, (vm_address_t)&byte, &read))); //> (os/kern) invalid address
}

static void *threads(void *unused) {
    thread_act_array_t list;
    mach_msg_type_number_t count;
    CHECK(task_threads(mach_task_self(), &list, &count) == KERN_SUCCESS);
    CHECK(count == 2 && list[1] == mach_thread_self());
    pthread_setname_np("second");
    uint64_t id;
    pthread_threadid_np(NULL, &id);
    CHECK(INFO(thread_info, list[1], THREAD_IDENTIFIER_INFO, struct thread_identifier_info, THREAD_IDENTIFIER_INFO_COUNT).thread_id == id);
    __auto_type extended = INFO(thread_info, list[1], THREAD_EXTENDED_INFO, struct thread_extended_info, THREAD_EXTENDED_INFO_COUNT);
    CHECK_TEXT(extended.pth_name, "second");
    __auto_type first = INFO(thread_info, list[0], THREAD_BASIC_INFO, struct thread_basic_info, THREAD_BASIC_INFO_COUNT);
    CHECK(microseconds(first.user_time) + microseconds(first.system_time) > 100);
    CHECK(vm_deallocate(mach_task_self(), (vm_address_t)list, count * sizeof *list) == KERN_SUCCESS);
    return NULL;
}

static void machine(void) {
    host_t host = mach_host_self();
    uint64_t total;
    sysctlbyname("hw.memsize", &total, &(size_t){8}, NULL, 0);
    __auto_type basic = INFO(host_info, host, HOST_BASIC_INFO, struct host_basic_info, HOST_BASIC_INFO_COUNT);
    CHECK(basic.max_mem == total && basic.logical_cpu >= basic.physical_cpu && basic.cpu_type == CPU_TYPE_X86);
    __auto_type vm = INFO(host_statistics64, host, HOST_VM_INFO64, struct vm_statistics64, HOST_VM_INFO64_COUNT);
    CHECK(vm.free_count > 0 && vm.internal_page_count > 0 && vm.free_count * 4096ull < total);
    __auto_type load = INFO(host_statistics, host, HOST_CPU_LOAD_INFO, struct host_cpu_load_info, HOST_CPU_LOAD_INFO_COUNT);
    CHECK(load.cpu_ticks[CPU_STATE_USER] > 0);
}

int main(void) {
    clocks();
    memory();
    on_another_thread(threads, NULL);
    machine();
}
