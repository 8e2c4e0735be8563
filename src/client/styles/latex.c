/* Tables as LaTeX's tabular, and values as formulas. They need no package. */
#include "client/styles/latex_text.h"
#include "client/styles/numeral.h"
#include "client/styles/style.h"

static void print_between(const char *before, struct span text, const char *after)
{
    fputs(before, stdout);
    print_span(text);
    fputs(after, stdout);
}

static void print_formula(const struct numeral *numeral)
{
    fputs(numeral->negative ? "$-" : "$", stdout);
    fputs(numeral->is_hex ? "\\mathtt{" : "", stdout);
    if (numeral->bottom.length > 0) {
        print_between("\\frac{", numeral->top, "}");
        print_between("{", numeral->bottom, "}");
    } else {
        print_span(numeral->top);
    }
    if (numeral->exponent.length > 0)
        print_between(numeral->has_negative_exponent ? " \\times 10^{-" : " \\times 10^{",
                      numeral->exponent, "}");
    fputs(numeral->is_hex ? "}$" : "$", stdout);
}

/* Prints a number as a formula, and anything else as text. Returns whether it was a fraction. */
static bool print_value(struct span value)
{
    struct numeral numeral;
    if (!numeral_read(&numeral, value)) {
        print_latex_text(value);
        return false;
    }
    print_formula(&numeral);
    return numeral.bottom.length > 0;
}

/* A row with a fraction gets more space below it, or it would touch the next row's fraction. */
static void end_row(bool has_fraction)
{
    puts(has_fraction ? " \\\\[3pt]" : " \\\\");
}

static void print_table_row(struct span row)
{
    bool has_fraction = print_value(span_split(&row, ' '));
    while (row.length > 0) {
        fputs(" & ", stdout);
        has_fraction |= print_value(span_split(&row, ' '));
    }
    end_row(has_fraction);
}

static void print_table(const struct reply *reply)
{
    struct span names = reply->head;
    fputs("\\begin{tabular}{", stdout);
    for (size_t column = 0; span_split(&names, ' ').length > 0; column++)
        putchar(column < reply->label_count ? 'r' : 'l');
    puts("}");
    print_table_row(reply->head);
    puts("\\hline");
    for (struct span rows = reply->rows; rows.length > 0;)
        print_table_row(span_split(&rows, '\n'));
    puts("\\end{tabular}");
}

static void print_latex(const struct reply *reply)
{
    if (reply->kind == REPLY_TABLE) {
        print_table(reply);
    } else if (reply->kind == REPLY_VALUE) {
        print_value(reply->head);
        putchar('\n');
    } else {
        plain_style.print(reply);
    }
}

static void print_row(struct span cells, size_t first_answer)
{
    bool has_fraction = false;
    for (size_t column = 0; cells.length > 0; column++) {
        fputs(column > 0 ? " & " : "", stdout);
        if (column < first_answer)
            print_latex_text(cells_take(&cells));
        else
            has_fraction |= print_value(cells_take(&cells));
    }
    end_row(has_fraction);
}

static void print_heading(const struct sheet *sheet, struct span cells, size_t first_answer)
{
    (void)sheet;
    fputs("\\begin{tabular}{", stdout);
    for (struct span rest = cells; rest.length > 0; cells_take(&rest))
        putchar('l');
    puts("}");
    print_row(cells, first_answer);
    puts("\\hline");
}

static const char *close_sheet(struct sheet *sheet)
{
    (void)sheet;
    puts("\\end{tabular}");
    return NULL;
}

const struct style latex_style = {
    .print = print_latex,
    .open_sheet = open_sheet_as_table,
    .print_case = print_case_as_row,
    .close_sheet = close_sheet,
    .print_heading = print_heading,
    .print_row = print_row,
    .objection = object_to_text,
};
