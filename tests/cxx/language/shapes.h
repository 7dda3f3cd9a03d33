#pragma once

#include <stdexcept>
#include <typeinfo>

// With nothing defined out of line, each image has its own copy of these until dyld picks one.
struct Shape {
    virtual ~Shape() {}
};
struct Named {
    virtual ~Named() {}
    const char *name = "square";
};
struct Square : Shape, virtual Named {};

struct ParseError : std::runtime_error {
    using runtime_error::runtime_error;
};

inline int &shared_counter() {
    static int counter;
    return counter;
}

Shape *make_square();
void parse(const char *text);
