//# variants: chained native-O2
//# flags: -fobjc-arc
#import "expect.h"

#define P(...) [NSPredicate predicateWithFormat:__VA_ARGS__]
#define E(...) [NSExpression expressionWithFormat:__VA_ARGS__]

static NSDictionary *row;

@interface Answer : NSExpression
@end

@implementation Answer
- (id)expressionValueWithObject:(id)object context:(NSMutableDictionary *)context { return @42; }
@end

static void evaluation(void) {
    NSArray *hold = @[
        @"n == 3 && n = 3.0 AND n <> 4 and n != nil", @"n < 4 AND n <= 3 AND n => 3 AND n > -1e3", @"n BETWEEN {3, n + 1}", @"absent == nil AND null_ == NULL",
        @"!(absent > 1) AND NOT absent < 1", @"FALSEPREDICATE OR TRUEPREDICATE", @"n == 1 AND n == 2 OR n == 3", @"(n + 1) * 2 == 8", @"((n) == (3))",
        @"name ==[cd] 'CREME BRULEE'", @"name BEGINSWITH[c] 'cr' AND name ENDSWITH[d] 'lee'", @"name CONTAINS 'è' AND 'me B' IN name", @"name <[c] 'd'",
        @"name LIKE[cd] 'c?eme*e'", @"'a*' LIKE 'a\\\\*' AND NOT 'ab' LIKE 'a\\\\*'", @"name MATCHES[c] 'c\\\\w+ \\\\D+'", @"NOT name MATCHES 'Cr' AND '' MATCHES ''",
        @"n IN {1, 3} AND list CONTAINS 2 AND 'A' IN[c] {'a'} AND 3 IN SELF", @"ANY list > 2 AND ALL list > 0 AND NONE list > 3 AND SOME list == 1", @"NOT ANY absent == 1",
        @"list.@count == 3 AND list.@sum.self == 6 AND SELF.name.length == 12", @"list[0] == 1 AND list[LAST] == 3 AND list[SIZE] == 3 AND SELF['n'] == 3",
        @"SUBQUERY(people, $p, $p.age > n * 10).@count == 1", @"ANY people.age == 40 AND people[FIRST].age == 20", @"TERNARY(n > 2, 'big', 'small') == 'big'",
        @"FUNCTION(name, 'stringByAppendingString:', '!') ENDSWITH '!' AND FUNCTION(name, 'length') == 12", @"#size == YES AND TRUE != FALSE",
        @"now() > CAST(0, 'NSDate') AND random() < 1 AND random(5) < 5", @"\"a\\u00e9\\n\" == 'aé\n' AND 0x10 == 16",
    ];
    for (NSString *format in hold) {
        NSPredicate *predicate = P(format), *reparsed = P(predicate.predicateFormat), *decoded = through_keyed_archive(predicate);
        SAME([predicate evaluateWithObject:row] && [decoded evaluateWithObject:row] ? format : nil, format);
        SAME(reparsed, predicate);
        SAME(decoded, predicate);
        HOLDS(decoded.hash == predicate.hash);
    }
    for (NSString *format in @[@"name == 'creme brulee'", @"ALL list > 1", @"absent BEGINSWITH 'a'", @"n IN absent", @"name ==[n] 'crème brûlée'", @"n BETWEEN {4, 5}"])
        SAME([P(format) evaluateWithObject:row] ? nil : format, format);

    NSDictionary *values = @{
        @"4 + 5 - 2 ** 3": @1, @"7 / 2": @3, @"7.0 / 2": @3.5, @"1 / 0": @0, @"-n": @-3, @"2 ** 3 ** 2": @512, @"modulus:by:(7, 4)": @3, @"1 | 6 & 3 << 1": @7,
        @"sum(list)": @6, @"average:(list)": @2, @"min(list) + max(list) * count(list)": @10, @"median({4, 1, 3, 2})": @2.5, @"mode({1, 2, 2})": @[@2],
        @"stddev({2, 4, 4, 4, 5, 5, 7, 9})": @2, @"sqrt(16) + log(100) + ln(exp(1))": @7, @"floor(1.5) + ceiling(1.5) + trunc(-1.5) + abs(-2)": @4, @"~0": @-1,
        @"uppercase('a')": @"A", @"lowercase('A')": @"a", @"length(name)": @12, @"noindex(n)": @3, @"CAST('12', 'NSNumber')": @12, @"CAST(n, 'NSString')": @"3",
        @"list INTERSECT {3, 4}": [NSSet setWithObject:@3], @"{1} UNION {2} MINUS {1}": [NSSet setWithObject:@2], @"{n, nil}": @[@3, NSNull.null],
    };
    for (NSString *format in values)
        SAME(@[format, [E(format) expressionValueWithObject:row context:nil] ?: @"nil"], @[format, values[format]]);
}

static void formats(void) {
    NSDictionary *formats = @{
        @"a=1&&b<>'x\"'||not c=<2.5": @"(a == 1 AND b != \"x\\\"\") OR (NOT c <= 2.5)",
        @"not (a = yes and b = nil)": @"NOT (a == 1 AND b == nil)",
        @"none self.tags contains[dc] $tag": @"NOT ANY tags CONTAINS[cd] $tag",
        @"a between {1,2+3*b}": @"a BETWEEN {1, 2 + (3 * b)}",
        @"sum(a) > #first[first]": @"sum:(a) > #first[FIRST]",
        @"subquery(a,$x,$x.b=1).@count>0": @"SUBQUERY(a, $x, $x.b == 1).@count > 0",
    };
    for (NSString *format in formats)
        SAME(P(format).description, formats[format]);
    SAME(P(@"%K.%K == %@ OR a IN %@ OR a == %@", @"a", @"b", @"%@ OR", @[@1, @"x"], nil).predicateFormat, @"a.b == \"%@ OR\" OR a IN {1, \"x\"} OR a == nil");
    SAME(E(@"{%d, %ld, %u, %.2f, %s, '%@', %@}", -1, LONG_MIN, UINT_MAX, 0.5, "c", [NSDate dateWithTimeIntervalSinceReferenceDate:1]).description,
         @"{-1, -9223372036854775808, 4294967295, 0.5, \"c\", \"%@\", CAST(1.000000, \"NSDate\")}");
    SAME([NSPredicate predicateWithFormat:@"%K == %d" argumentArray:@[@"a", @1]], P(@"a == 1"));

    for (NSString *format in @[@"", @"a", @"a ==", @"a == 1 AND", @"(a == 1", @"a ==[x] 1", @"a == 'b", @"a == 1 == 2", @"ANY a", @"(a == 1) + 2 == 3"])
        RAISES(([NSString stringWithFormat:@"NSInvalidArgumentException: Unable to parse the format string \"%@\"", format]), P(format));
    RAISES(@"NSInvalidArgumentException: Unable to parse function name 'what:'", P(@"what(1) == 1"));
    RAISES(@"NSInvalidArgumentException: Insufficient arguments", [NSPredicate predicateWithFormat:@"a == %@" argumentArray:@[]]);
    RAISES(@"NSInvalidArgumentException: Can't use in/contains operator with collection 3", [P(@"n CONTAINS 1") evaluateWithObject:row]);
    RAISES(@"NSInvalidArgumentException: The left hand side for an ALL or ANY", [P(@"ANY n == 1") evaluateWithObject:row]);
    RAISES(@"NSInvalidArgumentException: Can't do a substring operation", [P(@"n BEGINSWITH 'a'") evaluateWithObject:row]);
    RAISES(@"NSInternalInconsistencyException: Can't do regex matching", [P(@"name MATCHES '('") evaluateWithObject:row]);
    RAISES(@"NSInvalidArgumentException: Can't get value for 'x' in bindings", [P(@"n == $x") evaluateWithObject:row]);
    RAISES(@"NSInvalidArgumentException: Can't evaluate FUNCTION", [P(@"FUNCTION(name, 'substringToIndex:', 1) == 1") evaluateWithObject:row]);
}

static void parts(void) {
    NSCompoundPredicate *all = (id)P(@"ANY a.b LIKE[c] 'x' AND n > 1 AND n < 5");
    NSComparisonPredicate *first = all.subpredicates[0];
    HOLDS(all.compoundPredicateType == NSAndPredicateType && all.subpredicates.count == 3 && !first.customSelector);
    HOLDS(first.comparisonPredicateModifier == NSAnyPredicateModifier && first.predicateOperatorType == NSLikePredicateOperatorType);
    HOLDS(first.leftExpression.expressionType == NSKeyPathExpressionType && [first.leftExpression.keyPath isEqual:@"a.b"]);
    NSExpression *x = [NSExpression expressionForConstantValue:@"x"], *n = [NSExpression expressionForKeyPath:@"n"], *v = [NSExpression expressionForVariable:@"v"];
    SAME([NSComparisonPredicate predicateWithLeftExpression:first.leftExpression rightExpression:x modifier:NSAnyPredicateModifier
                                                       type:NSLikePredicateOperatorType options:first.options], first);
    NSPredicate *custom = [NSComparisonPredicate predicateWithLeftExpression:NSExpression.expressionForEvaluatedObject rightExpression:x customSelector:@selector(hasPrefix:)];
    SAME([NSPredicate predicateWithFormat:@"SELF hasPrefix: 'x'"], custom);
    SAME([@[ @1, @"a" ] filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"self isKindOfClass:%@ AND length == 1", NSString.class]], @[ @"a" ]);
    HOLDS([through_keyed_archive(custom) evaluateWithObject:@"xy"] && ![[NSCompoundPredicate notPredicateWithSubpredicate:custom] evaluateWithObject:@"xy"]);
    HOLDS([[NSCompoundPredicate andPredicateWithSubpredicates:@[]] evaluateWithObject:nil] && ![[NSCompoundPredicate orPredicateWithSubpredicates:@[]] evaluateWithObject:nil]);

    SAME([NSExpression expressionForFunction:@"add:to:" arguments:@[n, v]], E(@"n + $v"));
    SAME([NSExpression expressionForFunction:x selectorName:@"length" arguments:nil], E(@"FUNCTION('x', 'length')"));
    SAME([NSExpression expressionForUnionSet:[NSExpression expressionForAggregate:@[x]] with:n], E(@"{'x'} UNION n"));
    SAME([NSExpression expressionForSubquery:n usingIteratorVariable:@"v" predicate:all].collection, n);
    SAME([NSExpression expressionForConditional:all trueExpression:x falseExpression:n].falseExpression, n);
    SAME(@[E(@"n + $v").function, E(@"n + $v").arguments, E(@"$v.a").operand, v.variable, x.constantValue, E(@"n MINUS $v").rightExpression], @[@"add:to:", @[n, v], v, @"v", @"x", v]);
    RAISES(@"NSInvalidArgumentException", x.keyPath);
    SAME([E(@"%@ + 1", [[Answer alloc] initWithExpressionType:NSFunctionExpressionType]) expressionValueWithObject:nil context:nil], @43);

    NSExpression *block = [NSExpression expressionForBlock:^id(id object, NSArray *values, NSMutableDictionary *context) { return values; } arguments:@[n]];
    SAME([block expressionValueWithObject:row context:nil], @[@3]);
    NSMutableDictionary *context = NSMutableDictionary.new;
    SAME([E(@"{$v := n, $v + 1}") expressionValueWithObject:row context:context], @[@3, @4]);
    SAME(context, @{@"v": @3});

    NSPredicate *template = P(@"n == $v AND SUBQUERY(list, $v, $v > $least).@count == 2");
    NSDictionary *variables = @{@"v": @3, @"least": @1};
    SAME([template predicateWithSubstitutionVariables:variables].predicateFormat, @"n == 3 AND SUBQUERY(list, $v, $v > 1).@count == 2");
    HOLDS([template evaluateWithObject:row substitutionVariables:variables]);
    NSPredicate *bound = [NSPredicate predicateWithBlock:^BOOL(id object, NSDictionary *bindings) { return [object isEqual:bindings[@"v"]]; }];
    HOLDS([[bound predicateWithSubstitutionVariables:variables] evaluateWithObject:@3] && ![bound evaluateWithObject:@3]);

    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:P(@"sum(list) > 1 AND n IN {3}") requiringSecureCoding:YES error:NULL];
    NSPredicate *secure = [NSKeyedUnarchiver unarchivedObjectOfClass:NSPredicate.class fromData:data error:NULL];
    RAISES(@"NSInternalInconsistencyException: This predicate has evaluation disabled", [secure evaluateWithObject:row]);
    [secure allowEvaluation];
    HOLDS([secure evaluateWithObject:row]);
}

static void filtering(void) {
    NSPredicate *big = P(@"SELF > 1");
    NSArray *list = @[@3, @1, @2], *kept = @[@3, @2];
    NSMutableArray *array = list.mutableCopy;
    NSMutableSet *set = [NSMutableSet setWithArray:list];
    NSMutableOrderedSet *ordered = [NSMutableOrderedSet orderedSetWithArray:list];
    NSArray *wanted = @[kept, [NSSet setWithArray:kept], [NSOrderedSet orderedSetWithArray:kept]];
    SAME(@[[array filteredArrayUsingPredicate:big], [set filteredSetUsingPredicate:big], [ordered filteredOrderedSetUsingPredicate:big]], wanted);
    for (id collection in @[array, set, ordered])
        [collection filterUsingPredicate:big];
    SAME(@[array, set, ordered], wanted);

    NSPredicate *shared = P(@"SELF MATCHES '[0-9]*[05]'");
    dispatch_apply(200, DISPATCH_APPLY_AUTO, ^(size_t number) { HOLDS([shared evaluateWithObject:@(number).stringValue] == (number % 5 == 0)); });
}

int main(void) {
    @autoreleasepool {
        row = @{@"n": @3, @"name": @"Crème Brûlée", @"list": @[@1, @2, @3], @"null_": NSNull.null, @"size": @YES, @"people": @[@{@"age": @20}, @{@"age": @40}]};
        evaluation();
        formats();
        parts();
        filtering();
    }
    puts("done"); //> done
}
