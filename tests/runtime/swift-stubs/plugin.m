#include "stubs.h"
#include "swift-metadata.h"

@implementation Used (Late)
- (int)late { return 3; }
@end

SWIFT_CLASS(unlisted, "Unlisted");
Class unlisted_class = CLASS_OF(unlisted);
