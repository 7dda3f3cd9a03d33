// Keyed archives, secure coding, and values of a stated size.
#import "modern.h"

NSString *const NSKeyedArchiveRootObjectKey = @"root";

static void requireSize(const char *type, NSUInteger size) {
    NSUInteger own;
    NSGetSizeAndAlignment(type, &own, NULL);
    if (own != size) [NSException raise:NSInvalidArgumentException format:@"a value of type %s has %lu bytes, not %lu", type, own, size];
}

WHERE_ABSENT(NSValue)
- (void)getValue:(void *)buffer size:(NSUInteger)size {
    requireSize([self objCType], size);
    [self getValue:buffer];
}
@end

WHERE_ABSENT(NSCoder)
- (void)decodeValueOfObjCType:(const char *)type at:(void *)buffer size:(NSUInteger)size {
    requireSize(type, size);
    [self decodeValueOfObjCType:type at:buffer];
}
@end

WHERE_ABSENT(NSKeyedArchiver)
- (id)initRequiringSecureCoding:(BOOL)isSecure {
    NSMutableData *data = [NSMutableData data];
    if (!(self = [self initForWritingWithMutableData:data])) return nil;
    [self setRequiresSecureCoding:isSecure];
    objc_setAssociatedObject(self, @selector(encodedData), data, OBJC_ASSOCIATION_RETAIN);
    return self;
}

- (NSData *)encodedData {
    NSData *data = objc_getAssociatedObject(self, @selector(encodedData));
    if (![data length]) [self finishEncoding];
    return data;
}
@end

static BOOL isOneOf(Class class, id<NSFastEnumeration> kinds) {
    for (Class kind in kinds) {
        if ([class isSubclassOfClass:kind]) return YES;
    }
    return NO;
}

// Base does not check classes while it decodes. So those that the archive names are checked first,
// and only values and classes that adopt secure coding may be among them.
static void requireSecureClasses(NSData *data) {
    NSArray *values = @[
        [NSString class], [NSValue class], [NSData class], [NSDate class], [NSArray class], [NSDictionary class], [NSSet class],
        [NSOrderedSet class], [NSNull class], [NSURL class], [NSUUID class], [NSIndexSet class], [NSError class], [NSTimeZone class]
    ];
    NSDictionary *archive = [NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL];
    for (id object in archive[@"$objects"]) {
        NSString *name = [object isKindOfClass:[NSDictionary class]] ? object[@"$classname"] : nil;
        Class class = name ? [NSKeyedUnarchiver classForClassName:name] ?: NSClassFromString(name) : Nil;
        if (!name || isOneOf(class, values)) continue;
        if ([class respondsToSelector:@selector(supportsSecureCoding)] && [class supportsSecureCoding]) continue;
        [NSException raise:NSInvalidUnarchiveOperationException format:@"%@ does not support secure coding", name];
    }
}

WHERE_ABSENT(NSKeyedUnarchiver)
- (id)initForReadingFromData:(NSData *)data error:(NSError **)error {
    __block id ready = nil;
    if (attempt(error, NSCoderReadCorruptError, ^{ ready = [self initForReadingWithData:data]; }) && !ready) {
        failWith(error, NSCoderReadCorruptError, @{NSLocalizedDescriptionKey : @"the data is not a keyed archive"});
    }
    return ready;
}
@end

// A newer Base has these, and checks no class.
ALWAYS(NSKeyedUnarchiver)
+ (id)unarchivedObjectOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    NSKeyedUnarchiver *reader = [[[self alloc] initForReadingFromData:data error:error] autorelease];
    __block id root = nil;
    BOOL isRead = reader && attempt(error, NSCoderReadCorruptError, ^{
        requireSecureClasses(data);
        root = [reader decodeObjectForKey:NSKeyedArchiveRootObjectKey];
        [reader finishDecoding];
        if (isOneOf([root class], classes)) return;
        [NSException raise:NSInvalidUnarchiveOperationException format:@"the root has the unexpected class %@", [root class]];
    });
    return isRead ? root : nil;
}

+ (id)unarchivedObjectOfClass:(Class)class fromData:(NSData *)data error:(NSError **)error {
    return [self unarchivedObjectOfClasses:[NSSet setWithObject:class] fromData:data error:error];
}

+ (NSArray *)unarchivedArrayOfObjectsOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    NSArray *array = [self unarchivedObjectOfClass:[NSArray class] fromData:data error:error];
    for (id member in array) {
        if (isOneOf([member class], classes)) continue;
        NSString *cause = [NSString stringWithFormat:@"a member has the unexpected class %@", [member class]];
        failWith(error, NSCoderReadCorruptError, @{NSLocalizedDescriptionKey : cause});
        return nil;
    }
    return array;
}

+ (NSArray *)unarchivedArrayOfObjectsOfClass:(Class)class fromData:(NSData *)data error:(NSError **)error {
    return [self unarchivedArrayOfObjectsOfClasses:[NSSet setWithObject:class] fromData:data error:error];
}
@end

// Base's refuses every request for secure coding.
WRAPPER(NSData *, archiveRoot, Class self, SEL command, id root, BOOL isSecure, NSError **error) {
    __block NSData *data = nil;
    attempt(error, NSCoderInvalidValueError, ^{ data = archiveRootInBase(self, command, root, NO, NULL); });
    return data;
}

AT_LOAD(archiveSecurely) {
    WRAP(METACLASS(NSKeyedArchiver), archivedDataWithRootObject:requiringSecureCoding:error:, archiveRoot);
}
