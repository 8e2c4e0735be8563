#include "client/styles/latex_text.h"

#include "client/styles/utf8.h"

#include <stdio.h>
#include <wchar.h>

/* [ and * are escaped because at the start of a row LaTeX would read them as a part of the \\ that
 * ends the row before. */
static const char *const ESCAPES[128] = {
    ['#'] = "\\#",
    ['$'] = "\\$",
    ['%'] = "\\%",
    ['&'] = "\\&",
    ['_'] = "\\_",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['['] = "{[}",
    ['*'] = "{*}",
    ['"'] = "\\texttt{\\char34}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['~'] = "\\textasciitilde{}",
    ['^'] = "\\textasciicircum{}",
    ['\\'] = "\\textbackslash{}",
};

/* Whether pdfLaTeX can set the character in its default font encoding, which has most Latin letters
 * and some punctuation. */
static bool pdflatex_has(uint32_t c)
{
    if (c >= 0xc0 && c < 0x180)
        return !wcschr(L"ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ", (wchar_t)c);
    return c < 0x80 || wcschr(L"\u00a0¡£§°±µ¿–—‘’“”…€", (wchar_t)c);
}

static void print_character(uint32_t c)
{
    if (is_control(c)) {
        putchar(' ');
    } else if (c < 128 && ESCAPES[c]) {
        fputs(ESCAPES[c], stdout);
    } else if (pdflatex_has(c)) {
        utf8_print(c);
    } else {
        fputs("\\ifdefined\\Umathcode ", stdout); /* XeTeX and LuaTeX define it */
        utf8_print(c);
        printf("\\else(U+%04X)\\fi{}", c);
    }
}

/* TeX would join pairs such as -- and '' into one sign, so {} goes between them. */
void print_latex_text(struct span text)
{
    while (text.length > 0) {
        bool may_join = is_one_of(text.bytes[0], "-'`!?");
        print_character(utf8_take(&text));
        if (may_join && text.length > 0 && is_one_of(text.bytes[0], "-'`"))
            fputs("{}", stdout);
    }
}
