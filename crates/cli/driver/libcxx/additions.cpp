// What objrun adds to libc++: symbols that programs built with later headers import.

#include <functional>

_LIBCPP_BEGIN_NAMESPACE_STD

_LIBCPP_EXPORTED_FROM_ABI size_t __hash_memory(const void *bytes, size_t size) noexcept {
    return __murmur2_or_cityhash<size_t>()(bytes, size);
}

_LIBCPP_END_NAMESPACE_STD
