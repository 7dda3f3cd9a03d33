// Locales, character classes and multibyte text.
//# variants: macho
#include "check.h"
#include <ctype.h>
#include <langinfo.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>
#include <xlocale.h>

int main(void) {
    int letters = 0, printable = 0;
    for (int byte = -1; byte < 256; byte++) letters += !!isalpha(byte), printable += !!isprint(byte);
    CHECK(letters == 52 && printable == 95 && digittoint('c') == 12 && toupper(EOF) == EOF);

    // In the C locale every byte is a character.
    wchar_t wide[8];
    char bytes[16];
    SAME(nl_langinfo(CODESET), "US-ASCII");
    CHECK(MB_CUR_MAX == 1 && mbstowcs(wide, "\xc3\xa9", 8) == 2 && wide[0] == 0xc3);
    CHECK(wcstombs(bytes, wide, 16) == 2 && !strcmp(bytes, "\xc3\xa9"));
    FAILS(wctomb(bytes, 0x100), EILSEQ);
    SAME(nl_langinfo(MON_12), "December");
    SAME(nl_langinfo(ABDAY_2), "Mon");
    SAME(localeconv()->decimal_point, ".");

    locale_t utf8 = newlocale(LC_CTYPE_MASK, "UTF-8", NULL);
    CHECK(utf8 && MB_CUR_MAX_L(utf8) == 4 && iswalpha_l(L'é', utf8) && !iswalpha(L'é'));
    CHECK(strtold_l("2.5", NULL, NULL) == 2.5L && strtod_l("2.5", NULL, LC_GLOBAL_LOCALE) == 2.5);
    CHECK(snprintf_l(bytes, 16, utf8, "%.3ls", L"ééé") == 2 && freelocale(utf8) == 0);
    CHECK(!setlocale(LC_ALL, "xx_XX.UTF-8") && !newlocale(LC_ALL_MASK, "xx", NULL));

    CHECK(setlocale(LC_ALL, "en_US.UTF-8"));
    SAME(nl_langinfo(CODESET), "UTF-8");
    CHECK(towupper(L'é') == L'É' && wcwidth(L'語') == 2 && iswctype(L'É', wctype("upper")));
    mbstate_t state = {0};
    CHECK(mbrtowc(wide, "\xe8\xaa", 2, &state) == (size_t)-2 && !mbsinit(&state));
    CHECK(mbrtowc(wide, "\x9e", 1, &state) == 1 && wide[0] == L'語');
    FAILS(mbstowcs(wide, "a\xff", 8), EILSEQ);
    const wchar_t *rest = L"a語b";
    CHECK(wcsrtombs(NULL, &rest, 0, &state) == 5 && wcsrtombs(bytes, &rest, 3, &state) == 1 && *rest == L'語');

    FILE *file = tmpfile();
    CHECK(fwprintf(file, L"%2s|%lc\n", "é", L'語') == 5 && fwide(file, 0) > 0);
    rewind(file);
    CHECK(fgetwc(file) == L' ' && ungetwc(L'語', file) == L'語' && fgetws(wide, 8, file) && !wcscmp(wide, L"語é|語\n"));
    CHECK(fgetwc(file) == WEOF);
    printf("%ls\n", L"done é"); //> done é
}
