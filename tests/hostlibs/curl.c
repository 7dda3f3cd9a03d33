// Each of libcurl's handles has its own callback for opening sockets. These two open none.
//# variants: chained
//# flags: -lcurl
//# needs: /sbin/ldconfig -p | grep -q libcurl.so.4
#include <netinet/in.h>
#include <stdio.h>

enum { URL = 10002, PROXY = 10004, OPEN_DATA = 10164, OPEN_FUNCTION = 20163 };
struct endpoint { int family, kind, protocol; unsigned length; struct sockaddr address; };
void *curl_easy_init(void), *curl_easy_duphandle(void *), curl_easy_cleanup(void *);
int curl_easy_setopt(void *, int, ...), curl_easy_perform(void *);

static int first(char *name, int purpose, struct endpoint *to) { return printf("first %s %d\n", name, to->address.sa_family), -1; }
static int second(char *name, int purpose, struct endpoint *to) { return printf("second %s\n", name), -1; }

static void *handle_with(void *function) {
    void *handle = curl_easy_init();
    curl_easy_setopt(handle, URL, "http://127.0.0.1/"), curl_easy_setopt(handle, PROXY, "");
    return curl_easy_setopt(handle, OPEN_FUNCTION, function) ? NULL : handle;
}

int main(void) {
    void *one = handle_with(first), *two = handle_with(second);
    curl_easy_setopt(one, OPEN_DATA, "one");
    void *copy = curl_easy_duphandle(one);
    curl_easy_setopt(one, OPEN_DATA, "changed");
    curl_easy_perform(one); //> first changed 2
    curl_easy_perform(two); //> second (null)
    curl_easy_cleanup(one);
    curl_easy_perform(copy); //> first one 2
}
