// ncurses, libedit and libcurl read and write the program's own streams.
//# variants: chained
//# flags: -lncurses -ledit -lcurl
//# run: echo typed | TERM=xterm $RUN ./main | cat -v
#include "runtime/check.h"
#include <unistd.h>

void *newterm(const char *type, FILE *out, FILE *in);
char *tigetstr(const char *name), *readline(const char *prompt);
int putp(const char *text), addstr(const char *text), refresh(void), endwin(void);
unsigned long mousemask(unsigned long wanted, unsigned long *old);
extern FILE *rl_instream, *rl_outstream;
void *curl_easy_init(void);
int curl_easy_setopt(void *handle, int option, ...), curl_easy_perform(void *handle);
enum { CURLOPT_URL = 10002, BUTTON3_CLICKED = 4 << 12 };

int main(void) {
    char url[2000] = "file://";
    FILE *screen = fopen("screen", "w+"), *page = fopen("page", "w");
    CHECK(newterm("xterm", screen, stdin) != NULL);
    CHECK(mousemask(BUTTON3_CLICKED, NULL) == BUTTON3_CLICKED);
    printf("plain "), putp(tigetstr("bold")), puts("bold"); //> plain ^[[1mbold
    addstr("drawn"), refresh(), endwin();
    char drawn[1000] = {0};
    CHECK(pread(fileno(screen), drawn, 999, 0) > 0 && strstr(drawn, "drawn"));

    rl_instream = stdin, rl_outstream = screen;
    fprintf(page, "%s\n", readline(""));
    fclose(page);

    getcwd(url + 7, 1900);
    void *transfer = curl_easy_init();
    curl_easy_setopt(transfer, CURLOPT_URL, strcat(url, "/page"));
    printf("fetched: ");
    CHECK(curl_easy_perform(transfer) == 0); //> fetched: typed
}
