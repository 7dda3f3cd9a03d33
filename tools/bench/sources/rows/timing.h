// A row of a table: a loop of one operation, which returns a checksum of its work.
#pragma once

#include <stdint.h>

typedef struct {
    const char *name, *title;
    uint64_t (*run)(long operations);
    // How many operations make one timed batch.
    long operations;
    // Untimed work before the first batch, and before each.
    void (*set_up)(void);
    void (*before_batch)(void);
    // Two threads run the loop at once.
    int paired;
} Row;

void add_row(const Row *row);

#define ROW(function, row_name, row_title, ...)                                   \
    __attribute__((constructor)) static void JOIN(add_row_, __LINE__)(void) {     \
        static const Row row = {row_name, row_title, function, __VA_ARGS__};      \
        add_row(&row);                                                            \
    }
#define JOIN(first, second) JOIN_EXPANDED(first, second)
#define JOIN_EXPANDED(first, second) first##second

// Hides a pointer's origin from the optimiser, at no cost.
#define HIDE(pointer) __asm volatile("" : "+r"(pointer))

// The same sequence on every runtime.
uint32_t next_random(void);

// Each program of rows has one. It runs before anything is timed.
void prepare_rows(void);
