// Threads share their first use of each kind of value, and many rounds leave memory flat.
//# variants: chained
//# no-valgrind: it measures the process's memory
//# flags: -fobjc-arc
#import "show.h"

static long resident_kilobytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * 4;
}

static NSData *in_two_pieces(void) {
    static char bytes[300];
    dispatch_data_t half = dispatch_data_create(bytes, sizeof bytes, NULL, DISPATCH_DATA_DESTRUCTOR_DEFAULT);
    return (NSData *)dispatch_data_create_concat(half, half);
}

static void use_each(void) {
    @autoreleasepool {
        CHECK([[NSNumber alloc] initWithDouble:1e300].doubleValue == 1e300 && [[NSDate alloc] init] && NSUUID.UUID && @(NSZeroRect));
        CHECK([NSDecimalNumber.one decimalNumberByAdding:[NSDecimalNumber numberWithInt:2]].intValue == 3);
        NSMutableData *data = [NSMutableData dataWithBytesNoCopy:calloc(1, 200) length:200];
        [data appendData:in_two_pieces()];
        NSURL *url = [NSURL URLWithString:@"b?c=d" relativeToURL:[NSURL fileURLWithPath:@"/a" isDirectory:YES]];
        CHECK([NSURLComponents componentsWithURL:url resolvingAgainstBaseURL:YES].queryItems.count == 1 && url.fileSystemRepresentation);
        @try {
            [data subdataWithRange:NSMakeRange(0, 801)];
            CHECK(!"it raises");
        } @catch (NSException *exception) {
        }
    }
}

int main(void) {
    NSData *shared = in_two_pieces();
    static const void *seen[16];
    dispatch_apply(16, dispatch_get_global_queue(0, 0), ^(size_t index) {
        seen[index] = shared.bytes;
        use_each();
    });
    for (int index = 0; index < 16; index++)
        CHECK(seen[index] == shared.bytes);

    for (int round = 0; round < 500; round++)
        use_each();
    long before = resident_kilobytes();
    for (int round = 0; round < 4000; round++)
        use_each();
    CHECK(resident_kilobytes() - before < 300);
    puts("flat"); //> flat
}
