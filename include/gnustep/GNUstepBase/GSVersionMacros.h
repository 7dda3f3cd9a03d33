// Base's header would define some of a Mac's version macros in its own way.
#if __has_include(<AvailabilityMacros.h>)
#include <AvailabilityMacros.h>
#endif

#include_next <GNUstepBase/GSVersionMacros.h>

// Base hides some methods once it sees those macros. A program gets them all, in both modes.
#undef GS_OPENSTEP_V

// Apple's ABI finds the size of a superclass at run time, so Base's ivars can stay private. In
// view, their names would clash with those of a subclass's properties.
#undef GS_EXPOSE
#define GS_EXPOSE(class) 0
