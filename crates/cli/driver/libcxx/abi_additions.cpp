// What objrun adds to libc++abi.

#include <cxxabi.h>
#include <exception>
#include <new>

// libobjc links no C++ library, so this one introduces itself. The fields are those of `Library`
// in the runtime's exceptions/cxx.rs.
extern "C" void _objc_setCxxLibrary(const void *const *functions);

__attribute__((constructor)) static void introduce_to_libobjc() {
    using namespace __cxxabiv1;
    static const void *const functions[] = {
        (void *)__cxa_allocate_exception, (void *)__cxa_throw,
        (void *)__cxa_rethrow,            (void *)__cxa_begin_catch,
        (void *)__cxa_end_catch,          (void *)__cxa_current_exception_type,
        (void *)__gxx_personality_v0,     (void *)std::terminate,
        (void *)std::set_terminate,
    };
    _objc_setCxxLibrary(functions);
}

// Apple's compiler can pass a hint of the type, for its allocator to segregate by. The hint means
// nothing to ours. These stay replaceable through the plain operators.
namespace std {
enum class __type_descriptor_t : unsigned long long {};
}

#pragma GCC visibility push(default)
void *operator new(size_t size, std::__type_descriptor_t) { return operator new(size); }
void *operator new[](size_t size, std::__type_descriptor_t) { return operator new[](size); }
void operator delete(void *block, std::__type_descriptor_t) noexcept { operator delete(block); }
void operator delete[](void *block, std::__type_descriptor_t) noexcept { operator delete[](block); }
#pragma GCC visibility pop
