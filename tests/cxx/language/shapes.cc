#include "shapes.h"

#include <exception>

Shape *make_square() {
    shared_counter()++;
    return new Square;
}

void parse(const char *text) {
    try {
        throw text;
    } catch (...) {
        std::throw_with_nested(ParseError("cannot parse"));
    }
}
