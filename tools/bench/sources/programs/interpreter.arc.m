// A small Lisp, written as an application would be under ARC: boxed values, properties, a tree of
// polymorphic nodes with weak parents, and environments that closures keep alive.
//
//     interpreter SIZE
#include "../root.h"

@class Environment;

@interface Value : Root
- (BOOL)isTrue;
- (long)integer;
@end

@interface Number : Value
@property(nonatomic) long integer;
+ (Number *)numberWithInteger:(long)integer;
@end

@interface Pair : Value
@property(nonatomic) Value *head, *tail;
@end

@interface Node : Root
@property(nonatomic, weak) Node *parent;
@property(nonatomic) Node *firstChild, *next;
- (Value *)evaluateIn:(Environment *)environment;
@end

@interface Closure : Value
@property(nonatomic) Node *lambda;
@property(nonatomic) Environment *environment;
@end

@interface Environment : Root
@property(nonatomic) const char *name;
@property(nonatomic) Value *value;
@property(nonatomic) Environment *outer;
@end

@interface Literal : Node
@property(nonatomic) Value *value;
@end

@interface Variable : Node
@property(nonatomic) const char *name;
@end

@implementation Value
- (BOOL)isTrue { return YES; }
- (long)integer { abort(); }
@end

@implementation Number
@synthesize integer = _integer;
+ (Number *)numberWithInteger:(long)integer {
    Number *number = [[self alloc] init];
    number.integer = integer;
    return number;
}
- (BOOL)isTrue { return self.integer != 0; }
@end

@implementation Pair
@end

@implementation Closure
@end

@implementation Environment
- (Environment *)binding:(const char *)name to:(Value *)value {
    Environment *inner = [[Environment alloc] init];
    inner.name = name;
    inner.value = value;
    inner.outer = self;
    return inner;
}
- (Environment *)find:(const char *)name {
    Environment *scope = self;
    while (scope.name != name)
        scope = scope.outer;
    return scope;
}
@end

@implementation Node
- (Value *)evaluateIn:(Environment *)environment { abort(); }
- (long)depth { return self.parent ? self.parent.depth + 1 : 0; }
@end

@implementation Literal
- (Value *)evaluateIn:(Environment *)environment { return self.value; }
@end

@implementation Variable
- (Value *)evaluateIn:(Environment *)environment { return [environment find:self.name].value; }
@end

#define FORM(name) @interface name : Node @end @implementation name - (Value *)evaluateIn:(Environment *)environment
#define FIRST [self.firstChild evaluateIn:environment]
#define SECOND [self.firstChild.next evaluateIn:environment]

FORM(Add) { return [Number numberWithInteger:FIRST.integer + SECOND.integer]; } @end
FORM(Subtract) { return [Number numberWithInteger:FIRST.integer - SECOND.integer]; } @end
FORM(Multiply) { return [Number numberWithInteger:FIRST.integer * SECOND.integer % 65521]; } @end
FORM(Less) { return [Number numberWithInteger:FIRST.integer < SECOND.integer]; } @end
FORM(Head) { return ((Pair *)FIRST).head; } @end
FORM(Tail) { return ((Pair *)FIRST).tail; } @end
FORM(Depth) { return [Number numberWithInteger:self.depth]; } @end
FORM(If) { return FIRST.isTrue ? SECOND : [self.firstChild.next.next evaluateIn:environment]; } @end

FORM(Cons) {
    Pair *pair = [[Pair alloc] init];
    pair.head = FIRST;
    pair.tail = SECOND;
    return pair;
} @end

// (Lambda parameter... body)
FORM(Lambda) {
    Closure *closure = [[Closure alloc] init];
    closure.lambda = self;
    closure.environment = environment;
    return closure;
} @end

// (Let name value ... body), where each value can see its own name
FORM(Let) {
    Node *child = self.firstChild;
    for (; child.next; child = child.next.next) {
        environment = [environment binding:((Variable *)child).name to:nil];
        environment.value = [child.next evaluateIn:environment];
    }
    return [child evaluateIn:environment];
} @end

FORM(Call) {
    @autoreleasepool {
        Closure *closure = (Closure *)FIRST;
        Environment *scope = closure.environment;
        Node *parameter = closure.lambda.firstChild;
        for (Node *argument = self.firstChild.next; argument; argument = argument.next) {
            scope = [scope binding:((Variable *)parameter).name to:[argument evaluateIn:environment]];
            parameter = parameter.next;
        }
        return [parameter evaluateIn:scope];
    }
} @end

static const char *source =
    "(Let fib (Lambda n (If (Less n 2) n (Add (fib (Subtract n 1)) (fib (Subtract n 2)))))"
    " range (Lambda n (If n (Cons n (range (Subtract n 1))) 0))"
    " map (Lambda f l (If l (Cons (f (Head l)) (map f (Tail l))) 0))"
    " fold (Lambda f a l (If l (fold f (f a (Head l)) (Tail l)) a))"
    " insert (Lambda x l (If l (If (Less x (Head l)) (Cons x l) (Cons (Head l) (insert x (Tail l)))) (Cons x 0)))"
    " sort (Lambda l (fold (Lambda a x (insert x a)) 0 l))"
    " (Add (fib 15) (fold (Lambda a x (Add (Multiply a 31) (Add x (Depth)))) seed"
    "                     (sort (map (Lambda x (Multiply x (Add seed 7919))) (range 80))))))";

static const char *intern(const char *name) { return sel_getName(sel_registerName(name)); }

static Node *parse(const char **text) {
    char word[20];
    int length;
    *text += strspn(*text, " ");
    if (**text == ')') {
        ++*text;
        return nil;
    }
    if (**text == '(') {
        sscanf(++*text, "%19[A-Za-z]%n", word, &length);
        // ObjFW caches classes by the address of the name.
        Class form = objc_lookUpClass(intern(word));
        *text += form ? length : 0;
        Node *node = [[(form ?: [Call class]) alloc] init], *last = nil, *child;
        for (; (child = parse(text)); last = child) {
            child.parent = node;
            if (last)
                last.next = child;
            else
                node.firstChild = child;
        }
        return node;
    }
    sscanf(*text, "%19[a-z0-9]%n", word, &length);
    *text += length;
    if (word[0] <= '9') {
        Literal *literal = [[Literal alloc] init];
        literal.value = [Number numberWithInteger:atol(word)];
        return literal;
    }
    Variable *variable = [[Variable alloc] init];
    variable.name = intern(word);
    return variable;
}

int main(int argc, char **argv) {
    unsigned long checksum = 0;
    for (long seed = 0; seed < 20 * atol(argv[1]); seed++)
        @autoreleasepool {
            const char *text = source;
            Environment *globals = [[Environment new] binding:intern("seed") to:[Number numberWithInteger:seed]];
            checksum = checksum * 31 + [parse(&text) evaluateIn:globals].integer;
        }
    printf("%lx\n", checksum);
}
