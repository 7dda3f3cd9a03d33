// Assertions for the runtime's tests. A failure goes to standard error, which the harness expects
// to be empty, and the program carries on so that one run shows every failure.
#pragma once

#include <objc/NSObject.h>
#include <objc/message.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#if !__has_feature(objc_arc)
#include <objc/objc-internal.h>
#endif

#define CHECK(...) \
    ((__VA_ARGS__) ? (void)0 : (void)fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #__VA_ARGS__))

#define CHECK_TEXT(actual, expected) compare_text(__FILE__, __LINE__, (const char *)(actual), expected)

// For a string that the caller must free.
#define CHECK_COPIED_TEXT(actual, expected) \
    do {                                    \
        char *copied = (actual);            \
        CHECK_TEXT(copied, expected);       \
        free(copied);                       \
    } while (0)

// Checks the words passed to note() since the last such check.
#define CHECK_NOTES(expected) (CHECK_TEXT(notes, expected), (void)(notes[0] = 0))

// Checks the names of the items in a copied list, in any order, then frees it. `copy` is a call
// that stores the list's length in `count`; `expected` is sorted.
#define CHECK_LIST(copy, name_of, expected)                     \
    do {                                                        \
        unsigned count = 99;                                    \
        __auto_type list = copy;                                \
        const char *names[100] = {0};                           \
        for (unsigned i = 0; i < count; i++)                    \
            names[i] = name_of(list[i]);                        \
        CHECK(count ? list[count] == 0 : list == NULL);         \
        qsort(names, count, sizeof *names, compare_names);      \
        for (unsigned i = 0; i < count; i++)                    \
            note(names[i]);                                     \
        CHECK_NOTES(expected);                                  \
        free((void *)list);                                     \
    } while (0)

// Sends a message that takes no arguments and that no interface declares.
#define SEND(type, receiver, selector) ((type(*)(id, SEL))objc_msgSend)((id)(receiver), selector)

static char notes[4096] __attribute__((unused));

static inline void note(const char *word) {
    if (notes[0])
        strcat(notes, " ");
    strcat(notes, word);
}

static inline void compare_text(const char *file, int line, const char *actual, const char *expected) {
    if (!actual || strcmp(actual, expected))
        fprintf(stderr, "%s:%d: got \"%s\", expected \"%s\"\n", file, line, actual ? actual : "(null)", expected);
}

static inline int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static inline const char *method_name(Method method) {
    return sel_getName(method_getName(method));
}

static inline pthread_t start_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, body, argument) == 0);
    return thread;
}

static inline void *finish_thread(pthread_t thread) {
    void *result = NULL;
    CHECK(pthread_join(thread, &result) == 0);
    return result;
}

static inline void *on_another_thread(void *(*body)(void *), void *argument) {
    return finish_thread(start_thread(body, argument));
}
