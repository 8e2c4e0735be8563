/* Bytes into lines, and doubles into bytes. */
#include "base/integer.h"
#include "number/format.h"
#include "query/lines.h"
#include "support/check.h"
#include "support/forms.h"

/* Feeds the input in pieces of random sizes, and returns the lines, each followed by a bar. */
static struct text frame(struct span input, size_t largest_piece)
{
    struct lines lines = {0};
    struct text out = {0};
    while (!lines.ended) {
        size_t piece = lesser(random_between(1, largest_piece), input.length);
        lines_feed(&lines, input.bytes, piece);
        input = span_after(input, piece);
        lines.ended = piece == 0;
        for (struct span line; lines_next(&lines, &line); text_puts(&out, "|"))
            text_append(&out, line.bytes, line.length);
        assert_true(lines.held.length <= MAX_LINE + 1);
    }
    assert_null(lines.held.bytes);
    text_append(&out, "", 1);
    return out;
}

static void lines_do_not_depend_on_how_bytes_arrive(void **state)
{
    (void)state;
    struct text input = {0};
    struct text expected = {0};
    text_printf(&input, "a\nb\r\n\n%0*d\r\n%0*d\n%0*d\r\nc", MAX_LINE, 0, MAX_LINE + 1, 0,
                9 * MAX_LINE, 0);
    text_printf(&expected, "a|b||%0*d|%0*d|%0*d|c|", MAX_LINE, 0, MAX_LINE + 1, 0, MAX_LINE + 1, 0);
    text_append(&expected, "", 1);
    for (size_t largest = 1; largest < 1000000; largest *= 3) {
        struct text lines = frame(text_span(&input), largest);
        assert_true(strcmp(lines.bytes, expected.bytes) == 0);
        text_clear(&lines);
    }
    text_clear(&input);
    text_clear(&expected);
}

static void check_double(double number)
{
    struct text ours = {0};
    struct text expected = {0};
    write_double(&ours, number);
    expected_double(&expected, number);
    text_append(&ours, "", 1);
    text_append(&expected, "", 1);
    assert_string_equal(ours.bytes, expected.bytes);
    text_clear(&ours);
    text_clear(&expected);
}

static void check_neighbourhood(double number)
{
    check_double(nextafter(number, 0));
    check_double(number);
    check_double(nextafter(number, INFINITY));
}

static void doubles_are_written_as_printf_writes_them(void **state)
{
    (void)state;
    for (int exponent = -1074; exponent < 200; exponent++)
        check_neighbourhood(ldexp(1, exponent));
    for (int exponent = -30; exponent < 30; exponent++)
        check_neighbourhood(pow(10, exponent));
    for (unsigned round = rounds(30000); round > 0; round--) {
        double whole = (double)random_up_to(UINT64_C(1) << 53);
        check_double(ldexp(whole, -(int)random_between(0, 105)));
        check_neighbourhood(whole / pow(10, (double)random_between(0, 22)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_do_not_depend_on_how_bytes_arrive),
        cmocka_unit_test(doubles_are_written_as_printf_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
