// GNUstep Base's umbrella header, with what Apple's brings in besides.
#include_next <Foundation/Foundation.h>

#import <CoreFoundation/CoreFoundation.h>
#import <Foundation/FoundationAdditions.h>
#import <Foundation/FoundationMacros.h>
#import <Foundation/NSByteCountFormatter.h>
#import <Foundation/NSPropertyList.h>
#include <dispatch/dispatch.h>
#include <unistd.h>
