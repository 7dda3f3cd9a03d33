// Random reads, writes, seeks and push-backs, under each kind of buffering, against an array.
//# variants: chained
#include "check.h"

static unsigned char model[1 << 17], piece[40000];

static void exercise(int mode, size_t buffer_size, const char *access) {
    FILE *file = fopen("data", access);
    int writes = access[1] == '+';
    setvbuf(file, NULL, mode, buffer_size);
    fseek(file, 0, SEEK_END);
    long length = ftell(file), position = length;
    for (int step = 0; step < 3000; step++) {
        long count = random() % (random() % 20 ? 50 : sizeof piece), left = length - position;
        switch (random() % 6) {
        case 0:
            position = random() % 2 ? random() % (length + 1) : position - (count < position ? count : 0);
            CHECK(fseek(file, position - ftell(file), SEEK_CUR) == 0);
            break;
        case 1:
            CHECK(fread(piece, 1, count, file) == (size_t)(count < left ? count : left));
            count = count < left ? count : left;
            CHECK(memcmp(piece, model + position, count) == 0);
            position += count;
            break;
        case 2:
            for (; count-- && position < length; position++) CHECK(getc_unlocked(file) == model[position]);
            break;
        case 3:
            for (count %= 70; count-- && position > 0;) CHECK(ungetc(model[--position], file) != EOF);
            break;
        default:
            if (!writes || position + count > (long)sizeof model) break;
            for (long index = 0; index < count; index++) model[position + index] = random() % 40;
            if (count < 25) for (long index = 0; index < count; index++) putc_unlocked(model[position + index], file);
            else CHECK(fwrite(model + position, 1, count, file) == (size_t)count);
            position += count;
            length = position > length ? position : length;
        }
        CHECK(ftell(file) == position);
    }
    CHECK(!ferror(file) && fclose(file) == 0);
    static unsigned char stored[sizeof model];
    int fd = open("data", O_RDONLY);
    CHECK(read(fd, stored, sizeof stored) == length && memcmp(stored, model, length) == 0);
    close(fd);
}

int main(void) {
    srandom(1);
    for (int mode = _IOFBF; mode <= _IONBF; mode++)
        for (size_t size = 0; size < 100; size += 33) {
            exercise(mode, size, "w+");
            exercise(mode, size, "r");
        }
    puts("done"); //> done
}
