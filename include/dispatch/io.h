/* Native builds have all of libdispatch in one header. */

#if defined(__APPLE__)
#include_next <dispatch/io.h>
#else
#include <dispatch/dispatch.h>
#endif
