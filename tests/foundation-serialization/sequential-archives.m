//# variants: chained
//# flags: -fobjc-arc
#import "expect.h"

typedef struct {
    char letter;
    double weights[2];
    unsigned short count;
} Mixed;

@interface Part : NSObject <NSCoding>
@property (weak) id owner;
@property id child;
@end

@implementation Part
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeConditionalObject:_owner];
    [coder encodeObject:_child];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [super init];
    SAME(@([coder versionForClassName:@"NSObject"]), @0);
    _owner = [coder decodeObject];
    _child = [coder decodeObject];
    return self;
}
@end

// A coder with only the primitives, which keeps bytes.
@interface Tape : NSCoder
@property NSMutableData *bytes;
@end

@implementation Tape
- (void)encodeValueOfObjCType:(const char *)type at:(const void *)value {
    NSUInteger size;
    NSGetSizeAndAlignment(type, &size, NULL);
    [_bytes appendBytes:value length:size];
}
- (void)decodeValueOfObjCType:(const char *)type at:(void *)value {
    NSUInteger size;
    NSGetSizeAndAlignment(type, &size, NULL);
    [_bytes getBytes:value length:size];
    [_bytes replaceBytesInRange:NSMakeRange(0, size) withBytes:NULL length:0];
}
@end

@interface Doubler : NSValueTransformer
@end

@implementation Doubler
+ (BOOL)allowsReverseTransformation { return NO; }
- (id)transformedValue:(id)value { return @([value intValue] * 2); }
@end

static void streams(void) {
    const char bytes[] = "\4\13streamtyped\x81\xe8\3\x84\1@\x84\x84\x84\7NSArray\0\x84\x84\10NSObject\0\x85\x84\1i\1"
                         "\x92\x84\x84\x84\10NSString\1\x94\x84\1+\2hi\x86\x86";
    NSData *known = [NSData dataWithBytes:bytes length:sizeof bytes - 1];
    SAME([NSUnarchiver unarchiveObjectWithData:known], @[@"hi"]);
    SAME([NSArchiver archivedDataWithRootObject:@[@"hi"]], known);
    RAISES(@"NSArchiverArchiveInconsistency", [NSUnarchiver unarchiveObjectWithData:[known subdataWithRange:NSMakeRange(0, 60)]]);
    SAME([NSUnarchiver unarchiveObjectWithData:utf8(@"junk")], nil);

    NSArchiver *archiver = [[NSArchiver alloc] initForWritingWithMutableData:NSMutableData.new];
    [archiver encodeValueOfObjCType:@encode(Mixed) at:&(Mixed){'x', {0.5, -3}, 65535}];
    [archiver encodeValuesOfObjCTypes:"qf*:#", &(long){LONG_MIN}, &(float){0.1}, &(char *){"text"}, &(SEL){@selector(count)}, &(Class){Part.class}];
    [archiver encodePropertyList:@{@"a": @1}];
    [archiver encodeRect:NSMakeRect(1, 2, 3, 4)];
    NSUnarchiver *unarchiver = [[NSUnarchiver alloc] initForReadingWithData:archiver.archiverData];
    Mixed mixed; long least; float tenth; char *text; SEL selector; Class class;
    [unarchiver decodeValueOfObjCType:@encode(Mixed) at:&mixed size:sizeof mixed];
    [unarchiver decodeValuesOfObjCTypes:"qf*:#", &least, &tenth, &text, &selector, &class];
    HOLDS(mixed.letter == 'x' && mixed.weights[1] == -3 && mixed.count == 65535 && least == LONG_MIN && tenth == 0.1f);
    HOLDS(!strcmp(text, "text") && selector == @selector(count) && class == Part.class && !unarchiver.atEnd);
    SAME([unarchiver decodePropertyList], @{@"a": @1});
    HOLDS([unarchiver decodeRect].size.height == 4 && unarchiver.atEnd && unarchiver.systemVersion == 1000);
    unarchiver = [[NSUnarchiver alloc] initForReadingWithData:archiver.archiverData];
    RAISES(@"NSArchiverArchiveInconsistency: *** file inconsistency", [unarchiver decodeObject]);
}

static void graphs(void) {
    Part *first = Part.new, *second = Part.new, *stranger = Part.new;
    first.owner = first.child = second;
    second.owner = stranger;
    HOLDS([NSArchiver archiveRootObject:first toFile:@"parts"]);
    Part *read = [NSUnarchiver unarchiveObjectWithFile:@"parts"];
    HOLDS(read.child && read.owner == read.child && ![read.child owner]);

    NSArchiver *archiver = NSArchiver.new;
    [archiver encodeClassName:@"Part" intoClassName:@"Piece"];
    [archiver replaceObject:second withObject:@"instead"];
    [archiver encodeRootObject:first];
    SAME([archiver classNameEncodedForTrueClassName:@"Part"], @"Piece");
    RAISES(@"NSArchiverArchiveInconsistency: *** class error for 'Piece'", [NSUnarchiver unarchiveObjectWithData:archiver.archiverData]);
    [NSUnarchiver decodeClassName:@"Piece" asClassName:@"Part"];
    SAME([NSUnarchiver classNameDecodedForArchiveClassName:@"Piece"], @"Part");
    SAME([[NSUnarchiver unarchiveObjectWithData:archiver.archiverData] child], @"instead");
}

static void own_coder(void) {
    Tape *tape = Tape.new;
    tape.bytes = NSMutableData.new;
    [tape encodeValuesOfObjCTypes:"ci", &(char){1}, &(int){2}];
    [tape encodePropertyList:@[@"a"]];
    char one; int two;
    [tape decodeValuesOfObjCTypes:"ci", &one, &two];
    HOLDS(one == 1 && two == 2 && !tape.allowsKeyedCoding && !tape.requiresSecureCoding);
    SAME([tape decodePropertyList], @[@"a"]);
    RAISES(@"NSInvalidArgumentException: *** -encodeInt:forKey: only defined for abstract class.", [tape encodeInt:1 forKey:@"a"]);
}

static void transformers(void) {
    NSValueTransformer *(^named)(NSString *) = ^(NSString *name) { return [NSValueTransformer valueTransformerForName:name]; };
    SAME([named(NSNegateBooleanTransformerName) reverseTransformedValue:@YES], @NO);
    SAME([named(NSIsNilTransformerName) transformedValue:nil], @YES);
    SAME([named(NSIsNotNilTransformerName) transformedValue:nil], @NO);
    for (NSString *name in @[NSUnarchiveFromDataTransformerName, NSKeyedUnarchiveFromDataTransformerName, NSSecureUnarchiveFromDataTransformerName]) {
        SAME([named(name) transformedValue:[named(name) reverseTransformedValue:@{@"a": @[@1]}]], @{@"a": @[@1]});
        SAME([named(name) transformedValue:nil], nil);
    }
    RAISES(@"NSInvalidArgumentException", [named(NSSecureUnarchiveFromDataTransformerName) reverseTransformedValue:Part.new]);
    RAISES(@"NSInvalidUnarchiveOperationException",
           [named(NSSecureUnarchiveFromDataTransformerName) transformedValue:[NSKeyedArchiver archivedDataWithRootObject:Part.new]]);

    SAME([named(@"Doubler") transformedValue:@2], @4);
    RAISES(@"NSInternalInconsistencyException", [named(@"Doubler") reverseTransformedValue:@2]);
    [NSValueTransformer setValueTransformer:named(@"Doubler") forName:@"Twice"];
    HOLDS(named(@"Twice") == named(@"Doubler") && [NSValueTransformer.valueTransformerNames containsObject:@"Twice"]);
    [NSValueTransformer setValueTransformer:nil forName:@"Twice"];
    HOLDS(!named(@"Twice") && !named(@"Part"));
}

int main(void) {
    @autoreleasepool {
        streams();
        graphs();
        own_coder();
        transformers();
    }
    puts("done"); //> done
}
