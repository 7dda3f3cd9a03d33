// Subclasses of and categories on Foundation's classes, with KVC, KVO, archives and JSON.
//# variants: chained native-O2
//# flags: -fobjc-arc
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

static void show(id object) {
    puts([[object description] UTF8String]);
}

@interface Squares : NSArray
@end
@implementation Squares
- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count { return self; }
- (NSUInteger)count { return 4; }
- (id)objectAtIndex:(NSUInteger)index { return @(index * index); }
@end

// Its ivars slide past Base's, some of which have the same names.
@interface Worker : NSThread
@property(copy) NSString *target;
@property double size;
@end
@implementation Worker
@end

@implementation NSString (Shouting)
- (NSString *)shouted { return [self.uppercaseString stringByAppendingString:@"!"]; }
+ (NSString *)inheritedName { return [super description]; }
@end

@interface Person : NSObject <NSCoding, NSCopying>
@property(copy) NSString *name;
@property int age;
@property NSRange span;
@property Person *friend;
@end
@implementation Person
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:_name forKey:@"name"];
    [coder encodeInt:_age forKey:@"age"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    self = [super init];
    _name = [coder decodeObjectForKey:@"name"];
    _age = [coder decodeIntForKey:@"age"];
    return self;
}
- (id)copyWithZone:(NSZone *)zone { return self; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    show([NSString stringWithFormat:@"%@: %@ to %@", path, change[NSKeyValueChangeOldKey], change[NSKeyValueChangeNewKey]]);
}
@end

int main(void) {
    @autoreleasepool {
        show([[Squares new] componentsJoinedByString:@","]); //> 0,1,4,9
        Worker *worker = [Worker new];
        worker.target = @"ours";
        worker.name = @"Base's";
        worker.size = 1.5;
        printf("%s %s %g\n", worker.target.UTF8String, worker.name.UTF8String, worker.size); //> ours Base's 1.5
        show([@"hey" shouted]); //> HEY!
        show([NSMutableString inheritedName]); //> NSMutableString
        printf("%d %d\n", [Person conformsToProtocol:@protocol(NSCoding)], [@"" conformsToProtocol:@protocol(NSCopying)]); //> 1 1
        printf("%d %d\n", NSClassFromString(@"NSArray") == [NSArray class], NSProtocolFromString(@"NSCoding") == @protocol(NSCoding)); //> 1 1

        Person *ann = [Person new], *observer = [Person new];
        [ann setValue:@"Ann" forKey:@"name"];
        [ann setValue:@41 forKey:@"age"];
        [ann setValue:[NSValue valueWithRange:NSMakeRange(2, 3)] forKey:@"span"];
        observer.friend = ann;
        show([observer valueForKeyPath:@"friend.age"]); //> 41
        printf("%lu\n", ann.span.length); //> 3
        show([@[ ann, ann ] valueForKeyPath:@"@sum.age"]); //> 82

        NSKeyValueObservingOptions both = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
        [ann addObserver:observer forKeyPath:@"age" options:both context:NULL];
        [ann addObserver:observer forKeyPath:@"name" options:both context:NULL];
        ann.age = 42; //> age: 41 to 42
        ann.name = @"Anna"; //> name: Ann to Anna
        printf("%d %d\n", [ann class] == [Person class], object_getClass(ann) == [Person class]); //> 1 0
        [ann removeObserver:observer forKeyPath:@"age"];
        [ann removeObserver:observer forKeyPath:@"name"];
        ann.age = 43;

        Person *copy = [NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:ann]];
        printf("%s %d\n", copy.name.UTF8String, copy.age); //> Anna 43

        NSData *json = [NSJSONSerialization dataWithJSONObject:@{@"list" : @[ @1, @"zwö", [NSNull null] ]} options:0 error:NULL];
        NSDictionary *parsed = [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL];
        show(parsed[@"list"][1]); //> zwö
        NSError *error;
        id broken = [NSJSONSerialization JSONObjectWithData:[@"[1, oops]" dataUsingEncoding:NSUTF8StringEncoding] options:0 error:&error];
        printf("%d %d\n", broken == nil, error != nil); //> 1 1
    }
}
