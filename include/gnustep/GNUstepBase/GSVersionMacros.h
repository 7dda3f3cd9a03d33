// Apple's ABI finds the size of a superclass at run time, so Base's ivars can stay private. In
// view, their names would clash with those of a subclass's properties.
#include_next <GNUstepBase/GSVersionMacros.h>

#undef GS_EXPOSE
#define GS_EXPOSE(class) 0
