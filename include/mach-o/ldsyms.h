// The symbols that the linker puts at an image's Mach-O header. Each kind of image has only its own.
#pragma once

#ifdef __APPLE__
#include <mach-o/loader.h>
#endif

#define _MH_EXECUTE_SYM "__mh_execute_header"
#define MH_EXECUTE_SYM "_mh_execute_header"
#define _MH_BUNDLE_SYM "__mh_bundle_header"
#define MH_BUNDLE_SYM "_mh_bundle_header"
#define _MH_DYLIB_SYM "__mh_dylib_header"
#define MH_DYLIB_SYM "_mh_dylib_header"

extern const struct mach_header_64 _mh_execute_header, _mh_bundle_header, _mh_dylib_header;
