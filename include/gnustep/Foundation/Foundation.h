// GNUstep Base's umbrella header, with what Apple's brings in besides.
#include_next <Foundation/Foundation.h>

#include <dispatch/dispatch.h>
