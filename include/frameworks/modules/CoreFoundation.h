// See ../module.modulemap.
#include "system.h"
