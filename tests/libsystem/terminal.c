// Terminal settings, on a pseudo-terminal.
//# variants: chained
#include "check.h"
#include <sys/ioctl.h>
#include <termios.h>

int main(void) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    CHECK(grantpt(master) == 0 && unlockpt(master) == 0);
    int terminal = open(ptsname(master), O_RDWR | O_NOCTTY), pending;
    CHECK(isatty(terminal) && !isatty(0) && errno == ENOTTY);

    struct termios settings, again;
    CHECK(tcgetattr(terminal, &settings) == 0 && settings.c_lflag & ICANON && (settings.c_cflag & CSIZE) == CS8);
    CHECK(settings.c_cc[VINTR] == 3 && settings.c_cc[VEOL] == _POSIX_VDISABLE);
    settings.c_lflag &= ~ECHO;
    settings.c_cc[VERASE] = '#';
    cfsetspeed(&settings, B9600);
    CHECK(tcsetattr(terminal, TCSANOW, &settings) == 0 && ioctl(terminal, TIOCGETA, &again) == 0);
    CHECK(again.c_lflag == settings.c_lflag && again.c_iflag == settings.c_iflag && cfgetispeed(&again) == B9600);
    write(master, "ab#c\r", 5);
    SAME(read_text(terminal), "ac\n");

    // A stream on a terminal is line-buffered.
    fputs("line\nrest", fdopen(terminal, "w"));
    char line[7] = "";
    for (int index = 0; index < 6; index++) read(master, line + index, 1);
    SAME(line, "line\r\n");
    CHECK(ioctl(master, FIONREAD, &pending) == 0 && pending == 0);

    cfmakeraw(&settings);
    tcsetattr(terminal, TCSAFLUSH, &settings);
    write(master, "\3", 1);
    SAME(read_text(terminal), "\3");

    struct winsize size = {.ws_row = 24, .ws_col = 100};
    CHECK(ioctl(master, TIOCSWINSZ, &size) == 0);
    size.ws_col = 0;
    CHECK(ioctl(terminal, TIOCGWINSZ, &size) == 0 && size.ws_col == 100);
    CHECK(close(terminal) == 0 && read(master, line, 1) == 0);
    puts("done"); //> done
}
