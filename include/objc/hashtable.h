// An older name for this header.
#include <objc/hashtable2.h>
