// The name under which GNUstep's headers look for the type encoding characters.
#include <objc/runtime.h>
