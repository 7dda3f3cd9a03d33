#include_next <GNUstepBase/GSVersionMacros.h>

// Apple's ABI finds an ivar through a symbol, and GCC wrote none. So Base's ivars are private.
#undef GS_EXPOSE
#define GS_EXPOSE(class) 0
