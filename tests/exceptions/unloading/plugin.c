// Two builds of this have the same return address, under frames of different sizes.
void call(void (*next)(void)) {
    char space[SIZE];
    next();
    __asm__ volatile("" ::"r"(space) : "memory");
}
