// Regular expressions, wildcards and command-line options.
//# variants: chained
#include "check.h"
#include <fnmatch.h>
#include <getopt.h>
#include <regex.h>

// Where the pattern first matches, or -1.
static long find(const char *pattern, int flags, const char *text) {
    regex_t regex;
    regmatch_t match = {-1, -1};
    CHECK(regcomp(&regex, pattern, flags) == 0);
    regexec(&regex, text, 1, &match, 0);
    regfree(&regex);
    return match.rm_so;
}

static void parse(const char *letters, int is_long, char **words) {
    static const struct option options[] = {{"size", required_argument, NULL, 's'}, {"silent", no_argument, NULL, 'q'}, {"color", optional_argument, NULL, 'c'}, {0}};
    int count = 0;
    while (words[count]) count++;
    optreset = optind = 1;
    for (int option; (option = is_long ? getopt_long(count, words, letters, options, NULL) : getopt(count, words, letters)) != -1;)
        printf("%c=%s ", option, optarg ? optarg : "");
    printf("|");
    while (optind < count) printf(" %s", words[optind++]);
    puts("");
}

int main(void) {
    CHECK(find("[[:<:]]b", 0, "ab b") == 3 && find("[][:digit:]\\]w", 0, "a\\w") == 1);
    CHECK(find("\\w", 0, "aw") == 1 && find("a\\+", 0, "aa+") == 1);
    CHECK(find("\\d+\\Q.*\\E", REG_EXTENDED | REG_ENHANCED, "1 22.*") == 2 && find("a.", REG_NOSPEC, "ab a.") == 3);
    regex_t regex;
    regmatch_t matches[3] = {{2, 5}};
    CHECK(regcomp(&regex, "^(B+)(x)?$", REG_EXTENDED | REG_ICASE) == 0 && regex.re_nsub == 2);
    CHECK(regexec(&regex, "aabbbcc", 3, matches, REG_STARTEND) == 0 && matches[1].rm_so == 2 && matches[1].rm_eo == 5 && matches[2].rm_so == -1);
    CHECK(regexec(&regex, "b", 0, NULL, REG_NOTBOL) == REG_NOMATCH);
    regfree(&regex);
    char message[64];
    regerror(regcomp(&regex, "(a", REG_EXTENDED), &regex, message, sizeof message);
    SAME(message, "parentheses not balanced");

    CHECK(fnmatch("*", "a/b", FNM_PATHNAME) == FNM_NOMATCH && fnmatch("\\*", "\\a", FNM_NOESCAPE) == 0);

    parse("ab:", 0, (char *[]){"", "-ab1", "-b", "2", "file", "-a", NULL}); //> a= b=1 b=2 | file -a
    parse("a", 0, (char *[]){"", "-z", "--", "-a", NULL}); //> ?= | -a
    //2> main: illegal option -- z
    parse(":b:", 0, (char *[]){"", "-b", NULL}); //> := |
    parse("ab:", 1, (char *[]){"", "x", "--siz", "3", "y", "-ab", "4", "--color=no", "--col", "z", "--", "-a", NULL});
    //> s=3 a= b=4 c=no c= | x y z -a
    parse("-a", 1, (char *[]){"", "--si", "--silent=1", "--size", NULL}); //> ?= ?= ?= |
    //2> main: option `--si' is ambiguous
    //2> main: option `--silent' doesn't allow an argument
    //2> main: option `--size' requires an argument
    parse("+a", 1, (char *[]){"", "-a", "x", "-a", NULL}); //> a= | x -a
}
