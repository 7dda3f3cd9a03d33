#include "../root.h"

int main(void) { return [Root new] == nil; }
