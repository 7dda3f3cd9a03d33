// The calls that are exported for tools and bridges, and are in no public header.
//# flags: -fobjc-weak
#include "check.h"
#include <fcntl.h>
#include <unistd.h>

struct large { long words[4]; };

@interface NSBlock : NSObject
@end

@interface Base : NSObject {
    id plain;
    __weak id weak;
}
@end
@implementation Base
- (int)number { return 1; }
- (double)add:(double)first to:(long)second { return first + second; }
- (struct large)large { return (struct large){{1, 2, 3, 4}}; }
- (void)neverMentionedElsewhere {}
@end

@interface Derived : Base
@end
@implementation Derived
- (int)number { return 2; }
@end

@interface Late : NSObject
@end
@implementation Late
+ (void)initialize { note("initialize"); }
@end

@interface SelfFreeing : NSObject
@end
@implementation SelfFreeing
#pragma clang diagnostic ignored "-Wobjc-missing-super-calls"
- (void)dealloc { objc_clear_deallocating(self); }
@end

static int seven(void) { return 7; }
static int eight(void) { return 8; }

#ifdef __APPLE__
#define CALL "call _"
#else
#define CALL "call "
#endif
// Looks a message up and then jumps to its method, as a bridge's assembly would.
#define THROUGH(lookup, then) \
    __attribute__((naked)) static void through_##lookup(void) { __asm("push %rbp;" CALL #lookup "; pop %rbp;" then); }
THROUGH(objc_msgLookup, "jmp *%r11")
THROUGH(objc_msgLookup_stret, "jmp *%r11")
THROUGH(objc_msgLookupSuper2, "mov %r11, %rax; ret")

static void other_ways_to_send(id object) {
    CHECK((int)(intptr_t)objc_msgSend_noarg(object, @selector(number)) == 2);
    CHECK(((int (*)(id, SEL))objc_msgSend_debug)(object, @selector(number)) == 2);
    CHECK(((struct large (*)(id, SEL))objc_msgSend_stret_debug)(object, @selector(large)).words[3] == 4);
    struct objc_super super = {object, [Derived class]};
    CHECK(((int (*)(void *, SEL))objc_msgSendSuper2_debug)(&super, @selector(number)) == 1);

    double (*volatile add)(id, SEL, double, long) = (void *)through_objc_msgLookup;
    CHECK(add(object, @selector(add:to:), 0.5, 3) == 3.5 && add(nil, @selector(add:to:), 0.5, 3) == 0);
    struct large (*volatile large)(id, SEL) = (void *)through_objc_msgLookup_stret;
    CHECK(large(object, @selector(large)).words[2] == 3);
    IMP (*volatile look_up)(void *, SEL) = (void *)through_objc_msgLookupSuper2;
    CHECK(look_up(&super, @selector(number)) == class_getMethodImplementation([Base class], @selector(number)));
    CHECK(look_up(&super, @selector(absent)) == (IMP)_objc_msgForward);
    CHECK(object_getMethodImplementation_stret(object, @selector(absent)) == (IMP)_objc_msgForward_stret);

    void *pool = _objc_autoreleasePoolPush();
    CHECK([[[object retain] autorelease] retainCount] == 2);
    _objc_autoreleasePoolPop(pool);
    CHECK([object retainCount] == 1);
}

static void sends_can_be_logged(id object) {
    char path[64], log[256] = "";
    snprintf(path, sizeof path, "/tmp/msgSends-%d", getpid());
    unlink(path);
    [object number];
    instrumentObjcMessageSends(YES);
    [object number], [object number], [object add:1 to:2];
    instrumentObjcMessageSends(NO);
    [object number];
    CHECK(read(open(path, O_RDONLY), log, sizeof log - 1) > 0 && unlink(path) == 0);
    CHECK_TEXT(log, "- Derived Derived number\n- Derived Derived number\n- Derived Base add:to:\n");
}

static void methods_and_ivars(id object) {
    Class class = [Derived class];
    CHECK(sel_lookUpByName("number") == @selector(number) && sel_lookUpByName("neverMentionedElsewhere"));
    CHECK(!sel_lookUpByName("unheardOf") && sel_registerName("unheardOf") == sel_lookUpByName("unheardOf"));

    SEL selectors[] = {@selector(fresh), @selector(number)};
    const char *types[] = {"i@:", "i@:"};
    CHECK_LIST(class_addMethodsBulk(class, selectors, (IMP[]){(IMP)seven, (IMP)seven}, types, 2, &count), sel_getName, "number");
    CHECK(SEND(int, object, @selector(fresh)) == 7 && [object number] == 2);
    class_replaceMethodsBulk(class, selectors, (IMP[]){(IMP)eight, (IMP)seven}, types, 2);
    CHECK(SEND(int, object, @selector(fresh)) == 8 && [object number] == 7);
    _method_setImplementationRawUnsafe(class_getInstanceMethod(class, @selector(number)), (IMP)eight);
    CHECK([object number] == 8);

    int count, found = 0;
    objc_imp_cache_entry *entries = class_copyImpCache(class, &count);
    while (count--)
        found += entries[count].sel == @selector(number) && entries[count].imp == (IMP)eight;
    CHECK(found == 1);

    CHECK(_class_getIvarMemoryManagement(class, class_getInstanceVariable(class, "weak")) == objc_ivar_memoryWeak);
    CHECK(_class_getIvarMemoryManagement(class, class_getInstanceVariable(class, "plain")) == objc_ivar_memoryUnknown);
}

static void note_class(void *context, Class class) {
    if (class == (Class)context || !strcmp(class_getName(class), "Late"))
        note(class_getName(class));
}

static const struct mach_header *own_header;
static void find_own_header(const struct mach_header *header, struct _dyld_section_location_info_s *sections) {
    const char **names = objc_copyClassNamesForImageHeader(header, NULL);
    if (names && !strcmp(names[0], "Base"))
        own_header = header;
    free(names);
}

static void classes(id object) {
    _objc_addWillInitializeClassFunc(note_class, [Base class]);
    CHECK_NOTES("Base");
    [Late class], [Late class];
    CHECK_NOTES("Late initialize");

    CHECK_LIST(objc_copyClassesForImage(class_getImageName([Base class]), &count), class_getName, "Base Derived Late SelfFreeing");
    objc_addLoadImageFunc2(find_own_header);
    CHECK_LIST(objc_copyClassNamesForImageHeader(own_header, &count), , "Base Derived Late SelfFreeing");
    CHECK(_class_isFutureClass(objc_getFutureClass("Someday")) && !_class_isFutureClass([Base class]));
    CHECK([(id)^{} isKindOfClass:[NSBlock class]]);

    uintptr_t generation = objc_debug_realized_class_generation_count;
    size_t realized = _objc_getRealizedClassList_trylock(NULL, 0);
    static void *memory[2][OBJC_MAX_CLASS_SIZE / sizeof(void *)];
    CHECK(!objc_initializeClassPair([Base class], "Derived", (Class)memory[0], (Class)memory[1]));
    Class made = objc_initializeClassPair([Base class], "Made", (Class)memory[0], (Class)memory[1]);
    objc_registerClassPair(made);
    CHECK(objc_getClass("Made") == (Class)memory[0] && object_getClass(made) == (Class)memory[1]);
    CHECK([made instancesRespondToSelector:@selector(number)] && gdb_class_getClass(made) == made);
    Class first[2] = {Nil, Nil};
    CHECK(_objc_getRealizedClassList_trylock(first, 1) == realized + 1 && first[0] && !first[1]);
    CHECK(objc_debug_realized_class_generation_count != generation);
    objc_disposeClassPair(made);
    CHECK(!gdb_class_getClass(made) && gdb_object_getClass(object) == [Derived class]);

    id dying = [SelfFreeing new], variable;
    objc_initWeak(&variable, dying);
    [dying release];
    CHECK(variable == nil);
}

static void encodings_are_described(id object) {
    CHECK((*(uintptr_t *)object & objc_debug_isa_magic_mask) == objc_debug_isa_magic_value);
    _objc_registerTaggedPointerClass(3, [Base class]);
    _objc_registerTaggedPointerClass(20, [Late class]);
#define DECODES(pointer, set, payload)                                                                     \
    ((pointer & set##_mask) == set##_mask &&                                                               \
     set##_classes[pointer >> set##_slot_shift & set##_slot_mask] == object_getClass((id)pointer) &&       \
     pointer << set##_payload_lshift >> set##_payload_rshift == payload)
    uintptr_t basic = 99 << 4 | 3 << 1 | 1, extended = 99 << 12 | (20 - 8) << 4 | 0xf;
    CHECK(DECODES(basic, objc_debug_taggedpointer, 99) && object_getClass((id)basic) == [Base class]);
    CHECK(DECODES(extended, objc_debug_taggedpointer_ext, 99) && object_getClass((id)extended) == [Late class]);
}

int main(void) {
    id object = [Derived new];
    other_ways_to_send(object);
    sends_can_be_logged(object);
    methods_and_ivars(object);
    classes(object);
    encodings_are_described(object);
    puts("done"); //> done
}
