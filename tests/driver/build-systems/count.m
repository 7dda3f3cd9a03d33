#include <stdio.h>

#include "square.h"

int main(void) { printf("%d sides\n", [[Square new] sides]); }
