// One round of each everyday job of Foundation's. Any number of threads may do them at once.
#pragma once

#import <Foundation/Foundation.h>
#include "crowd.h"

@interface Parcel : NSObject <NSSecureCoding>
@property(copy) NSString *label;
@property long weight;
@property Parcel *inner;
@end

@implementation Parcel
+ (BOOL)supportsSecureCoding { return YES; }
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:_label forKey:@"label"];
    [coder encodeInteger:_weight forKey:@"weight"];
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    _label = [coder decodeObjectOfClass:NSString.class forKey:@"label"];
    _weight = [coder decodeIntegerForKey:@"weight"];
    return self;
}
@end

// Counts what it is told, and forwards the rest to a parcel.
@interface Courier : NSObject
@property Parcel *parcel;
@property int heard;
@end

@implementation Courier
- (void)hear:(NSNotification *)notification { _heard++; }
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context { _heard++; }
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector { return [_parcel methodSignatureForSelector:selector]; }
- (void)forwardInvocation:(NSInvocation *)invocation {
    [invocation retainArguments];
    [invocation invokeWithTarget:_parcel];
}
@end

// Too long for a tagged pointer, and new in each round, so that a cache with no limit would grow.
static NSString *label(long round) { return [NSString stringWithFormat:@"parcel number %ld", round]; }

static Parcel *parcel(long round) {
    Parcel *made = [Parcel new];
    made.label = label(round);
    made.weight = round;
    return made;
}

static NSDictionary *record(long round) { return @{label(round) : @[ @(round), @0.5, @"é" ]}; }

static void strings(long round) {
    NSMutableString *text = [label(round) mutableCopy];
    [text replaceCharactersInRange:NSMakeRange(0, 1) withString:@"é"];
    CHECK([[text.uppercaseString componentsSeparatedByString:@" "][0] isEqual:@"ÉARCEL"]);
    CHECK([@(text.UTF8String) isEqual:text]);
}

static void formats(long round) {
    CHECK([[NSString stringWithFormat:@"%@ %.2f %s", record(round), 0.5, "end"] hasSuffix:@"} 0.50 end"]);
}

static void boxing(long round) {
    CHECK(@(LONG_MAX - round).longValue == LONG_MAX - round);
    CHECK([NSValue valueWithRange:NSMakeRange(round, 1)].rangeValue.location == round);
    CHECK([NSDecimalNumber decimalNumberWithString:@(round).stringValue].longValue == round);
}

static void collections(long round) {
    NSMutableArray *array = [@[ label(round), @"a", label(round) ] mutableCopy];
    [array sortUsingSelector:@selector(compare:)];
    NSMutableDictionary *dictionary = [record(round) mutableCopy];
    for (NSString *key in [NSSet setWithArray:array])
        dictionary[key] = [NSOrderedSet orderedSetWithArray:array];
    CHECK([[dictionary copy] count] == 2);
}

static void json(long round) {
    NSData *data = [NSJSONSerialization dataWithJSONObject:record(round) options:0 error:NULL];
    CHECK([[NSJSONSerialization JSONObjectWithData:data options:0 error:NULL] isEqual:record(round)]);
    NSError *error;
    CHECK(![NSJSONSerialization JSONObjectWithData:[data subdataWithRange:NSMakeRange(0, data.length - 1)] options:0 error:&error]);
}

static void property_lists(long round) {
    NSPropertyListFormat format = round % 2 ? NSPropertyListXMLFormat_v1_0 : NSPropertyListBinaryFormat_v1_0;
    NSData *data = [NSPropertyListSerialization dataWithPropertyList:record(round) format:format options:0 error:NULL];
    CHECK([[NSPropertyListSerialization propertyListWithData:data options:0 format:NULL error:NULL] isEqual:record(round)]);
}

static void archiving(long round) {
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:parcel(round) requiringSecureCoding:YES error:NULL];
    Parcel *read = [NSKeyedUnarchiver unarchivedObjectOfClass:Parcel.class fromData:data error:NULL];
    CHECK([read.label isEqual:label(round)]);
}

static void key_value_coding(long round) {
    Parcel *outer = parcel(round);
    [outer setValue:parcel(0) forKey:@"inner"];
    [outer setValue:@(round) forKeyPath:@"inner.weight"];
    CHECK([[@[ outer, outer ] valueForKeyPath:@"@sum.inner.weight"] longValue] == 2 * round);
}

static void key_value_observing(long round) {
    Parcel *outer = parcel(round);
    Courier *courier = [Courier new];
    [outer addObserver:courier forKeyPath:@"inner.label" options:NSKeyValueObservingOptionNew context:NULL];
    outer.inner = parcel(0);
    outer.inner.label = label(round);
    [outer removeObserver:courier forKeyPath:@"inner.label"];
    CHECK(courier.heard == 2);
}

// The courier is never removed, as is allowed.
static void notifications(long round) {
    NSNotificationCenter *center = NSNotificationCenter.defaultCenter;
    Courier *courier = [Courier new];
    Parcel *sender = parcel(round);
    [center addObserver:courier selector:@selector(hear:) name:sender.label object:sender];
    id token = [center addObserverForName:sender.label object:sender queue:nil usingBlock:^(NSNotification *posted) { [courier hear:posted]; }];
    [center postNotificationName:sender.label object:sender userInfo:record(round)];
    [center removeObserver:token];
    CHECK(courier.heard == 2);
}

static void forwarding(long round) {
    Courier *courier = [Courier new];
    courier.parcel = [Parcel new];
    [(Parcel *)courier setLabel:label(round)];
    CHECK([[(Parcel *)courier label] isEqual:label(round)]);
}

static void predicates(long round) {
    NSString *format = [NSString stringWithFormat:@"weight == %ld AND label LIKE[c] '*%ld'", round, round];
    CHECK([@[ parcel(round), parcel(round + 1) ] filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:format]].count == 1);
}

static void patterns(long round) {
    NSString *text = label(round), *source = [NSString stringWithFormat:@"(\\w+) %ld", round];
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:source options:0 error:NULL];
    CHECK([[pattern stringByReplacingMatchesInString:text options:0 range:NSMakeRange(0, text.length) withTemplate:@"$1s"] isEqual:@"parcel numbers"]);
    CHECK([text rangeOfString:source options:NSRegularExpressionSearch].location == 7);
}

static void urls(long round) {
    NSURL *url = [[NSURL URLWithString:@"../b?c=d" relativeToURL:[NSURL URLWithString:@"https://example.com/a/"]] URLByAppendingPathComponent:label(round)];
    CHECK([url.lastPathComponent isEqual:label(round)]);
    CHECK([[NSURLComponents componentsWithURL:url resolvingAgainstBaseURL:YES].queryItems[0].value isEqual:@"d"]);
}

static void dates(long round) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US_POSIX"];
    formatter.dateFormat = @"yyyy-MM-dd HH:mm:ss Z";
    NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:round];
    CHECK([[formatter dateFromString:[formatter stringFromDate:date]] isEqual:date]);
    CHECK([NSCalendar.currentCalendar component:NSCalendarUnitSecond fromDate:date] == round % 60);
}

// It unwinds through Foundation's own frames, which hold objects.
static void exceptions(long round) {
    NSArray *array = @[ label(round), label(round + 1) ];
    NSString *name;
    @try {
        [array sortedArrayUsingComparator:^(id first, id second) { return [array[2 + round] compare:second]; }];
    } @catch (NSException *exception) {
        name = exception.name;
    }
    CHECK([name isEqual:NSRangeException]);
}

#define JOB(name) {#name, name}
static const struct {
    const char *name;
    void (*run)(long round);
} jobs[] = {
    JOB(strings),        JOB(formats),    JOB(boxing),           JOB(collections),         JOB(json),
    JOB(property_lists), JOB(archiving),  JOB(key_value_coding), JOB(key_value_observing), JOB(notifications),
    JOB(forwarding),     JOB(predicates), JOB(patterns),         JOB(urls),                JOB(dates),
    JOB(exceptions),
};
enum { JOBS = sizeof jobs / sizeof *jobs };

static void do_job(long job, long round) {
    @autoreleasepool {
        jobs[job % JOBS].run(round);
    }
}
