/* The style --svg. It holds the cases of a sheet, and at the end makes a figure of them. A request
 * on its own is a sheet of one case with no cells. */
#include "base/alloc.h"
#include "client/styles/numeral.h"
#include "client/styles/style.h"
#include "client/styles/svg/figure.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

_Static_assert(MOST_SERIES == 64, "a message gives this number");

static const char *object_to_svg(const struct reply *reply)
{
    if (!has_heights(reply) || reply->label_count > 1)
        return "ERR range a text, a residue or a table of positions has no picture: leave out "
               "--svg";
    return reply->kind == REPLY_VALUE && reply->cells.length == 0
               ? "ERR range one value makes no picture: ask for DIST, give a range as in HIT 1..30 "
                 "6, or vary the request with --for"
               : NULL;
}

/* A case, as it is read back from the sheet's `stored`. */
struct held {
    struct span cells;
    struct span names; /* a table's head, or what a single value is; empty after an error */
    struct span rows;  /* or the single value */
    struct traits {
        bool is_table, is_law, is_extreme;
    } traits;
};

static void hold_case(const struct reply *reply)
{
    struct sheet *sheet = reply->sheet;
    struct traits traits = {reply->kind == REPLY_TABLE, reply->is_law, reply->is_extreme};
    bool is_value = reply->kind == REPLY_VALUE;
    cells_add(&sheet->stored, reply->cells);
    cells_add(&sheet->stored,
              traits.is_table ? reply->head : span_of(is_value ? reply->quantity : ""));
    cells_add(&sheet->stored, is_value ? reply->head : reply->rows);
    cells_add(&sheet->stored, (struct span){(const char *)&traits, sizeof traits});
}

static bool take_held(struct held *held, struct span *stored)
{
    if (stored->length == 0)
        return false;
    held->cells = cells_take(stored);
    held->names = cells_take(stored);
    held->rows = cells_take(stored);
    memcpy(&held->traits, cells_take(stored).bytes, sizeof held->traits);
    return true;
}

/* Joins the cells of the columns whose flag is `wanted`, each after its name if there are names. */
static struct span join_chosen(struct text *joined, struct span cells, struct span names,
                               const bool *flags, bool wanted)
{
    joined->length = 0;
    text_reserve(joined, 1);
    for (; cells.length > 0; flags++) {
        struct span cell = cells_take(&cells), name = cells_take(&names);
        if (*flags != wanted || cell.length == 0)
            continue;
        text_puts(joined, joined->length > 0 ? ", " : "");
        text_append(joined, name.bytes, name.length);
        text_puts(joined, name.length > 0 ? "=" : "");
        text_append(joined, cell.bytes, cell.length);
    }
    return text_span(joined);
}

/* Columns of the sheet that may run across the picture. A case's cells in these columns give its
 * place on the horizontal axis, and its other cells name its series. */
struct across {
    bool *columns;   /* a flag for each column of the sheet */
    size_t places;   /* how many different places the cases have */
    bool is_numeric; /* there are several places, and each is a number */
};

static struct span place_of(struct sheet *sheet, struct span cells, const bool *columns)
{
    return join_chosen(&sheet->scratch, cells, span_of(""), columns, true);
}

static struct span series_of(struct sheet *sheet, struct span cells, const bool *columns)
{
    return join_chosen(&sheet->scratch, cells, text_span(&sheet->names), columns, false);
}

/* Takes the columns if they are better than the best so far, and else frees them. Numbers are
 * better than words, and more places are better than fewer. */
static void consider(struct across *best, struct sheet *sheet, bool *columns)
{
    struct string_set places = {0};
    struct across candidate = {columns, .is_numeric = true};
    struct held held;
    for (struct span stored = text_span(&sheet->stored); take_held(&held, &stored);) {
        struct span place = place_of(sheet, held.cells, columns);
        string_number(&places, place);
        candidate.is_numeric = candidate.is_numeric && decimal_read(&(int128){0}, place);
    }
    candidate.places = places.count;
    candidate.is_numeric &= places.count > 1;
    string_set_clear(&places);
    bool is_better = candidate.is_numeric == best->is_numeric ? candidate.places > best->places
                                                              : candidate.is_numeric;
    free(is_better ? best->columns : columns);
    *best = is_better ? candidate : *best;
}

/* Each name of the grid is a candidate. The file's columns that vary are together one more. The
 * pivot's column is left out of every candidate. */
static struct across choose_across(struct sheet *sheet)
{
    struct across best = {.columns = allocate(sheet->width, sizeof(bool))};
    for (size_t i = sheet->file_width; i < sheet->width; i++) {
        bool *columns = allocate(sheet->width, sizeof(bool));
        columns[i] = !sheet->has_pivot || i != sheet->pivot_column;
        consider(&best, sheet, columns);
    }
    if (sheet->file_width == 0)
        return best;
    bool *varies = allocate(sheet->width, sizeof(bool));
    struct span stored = text_span(&sheet->stored), first = cells_at(stored, 0);
    for (struct held held; take_held(&held, &stored);) {
        struct span others = first;
        for (size_t i = 0; i < sheet->file_width; i++)
            varies[i] |= !cells_are_equal(cells_take(&held.cells), cells_take(&others));
    }
    if (sheet->has_pivot)
        varies[sheet->pivot_column] = false;
    consider(&best, sheet, varies);
    return best;
}

static void add_spot(struct series *series, int128 x, struct span value)
{
    MPFR_DECL_INIT(real, DBL_MANT_DIG);
    numeral_value(real, value);
    series->spots = make_room(series->spots, series->count, &series->capacity, sizeof(struct spot));
    struct spot *spot = &series->spots[series->count++];
    *spot = (struct spot){x, .fraction = NAN};
    if (!mpfr_nan_p(real))
        spot->fraction = mpfr_get_d_2exp(&spot->exponent, real, MPFR_RNDN);
}

static void add_table(struct series *series, struct span rows)
{
    while (rows.length > 0) {
        struct span row = span_split(&rows, '\n'), label = span_split(&row, ' ');
        add_spot(series, decimal_of_label(label), span_split(&row, ' '));
    }
}

/* Returns NULL, or why the cases make no figure. */
static const char *add_cases(struct figure *figure, struct sheet *sheet, struct across across,
                             bool are_tables)
{
    struct held held;
    for (struct span stored = text_span(&sheet->stored); take_held(&held, &stored);) {
        figure->error_count += held.names.length == 0;
        if (held.names.length > 0 && held.traits.is_table != are_tables)
            return "tables and single values do not fit one picture: draw each kind on its own";
        uint32_t number =
            string_number(&figure->names, series_of(sheet, held.cells, across.columns));
        if (number == MOST_SERIES)
            return "a picture holds up to 64 series: give fewer values, or use --csv";
        if (are_tables) {
            add_table(&figure->series[number], held.rows);
            continue;
        }
        struct span place = place_of(sheet, held.cells, across.columns);
        int128 x;
        if (!across.is_numeric || !decimal_read(&x, place))
            x = DECIMAL_ONE * string_number(&figure->categories, place);
        add_spot(&figure->series[number], x, held.rows);
    }
    return NULL;
}

static int compare_spots(const void *left, const void *right)
{
    const struct spot *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

/* The first answer gives the figure its kind and its names. If that answer is a table, its labels
 * run across, and no column of the sheet does. */
static const char *make_figure(struct figure *figure, struct sheet *sheet, struct held first)
{
    struct across across =
        first.traits.is_table
            ? (struct across){allocate(sheet->width + 1, sizeof(bool)), .is_numeric = true}
            : choose_across(sheet);
    join_chosen(&figure->x_name, text_span(&sheet->names), span_of(""), across.columns, true);
    if (first.traits.is_table) {
        struct span name = span_split(&first.names, ' ');
        text_append(&figure->x_name, name.bytes, name.length);
    }
    figure->y_name = span_split(&first.names, ' ');
    figure->is_law = first.traits.is_table && first.traits.is_law;
    figure->wants_bars = figure->is_law || first.traits.is_extreme || !across.is_numeric;

    mpfr_exp_t least_exponent = mpfr_get_emin();
    mpfr_set_emin(mpfr_get_emin_min());
    const char *failure = add_cases(figure, sheet, across, first.traits.is_table);
    mpfr_set_emin(least_exponent);
    free(across.columns);
    for (struct series *series = figure->series; series < figure->series + MOST_SERIES; series++)
        if (series->count > 0)
            qsort(series->spots, series->count, sizeof(struct spot), compare_spots);
    return failure;
}

/* If every case has failed, the errors have said why there is no picture. */
static const char *draw_sheet(struct sheet *sheet)
{
    struct held first = {0};
    for (struct span stored = text_span(&sheet->stored); first.names.length == 0;)
        if (!take_held(&first, &stored))
            return sheet->stored.length > 0 ? NULL : "there are no cases to draw";

    struct figure figure = {sheet->title, .is_log = sheet->is_log};
    const char *failure = make_figure(&figure, sheet, first);
    if (!failure && !figure_draw(&figure))
        failure = sheet->is_log ? "no value is above 0: leave out --log, or add sig=4 if the "
                                  "values are too small for a double"
                                : "the table has no rows to draw";
    text_clear(&figure.x_name);
    string_set_clear(&figure.categories);
    string_set_clear(&figure.names);
    for (size_t i = 0; i < MOST_SERIES; i++)
        free(figure.series[i].spots);
    return failure;
}

const struct style svg_style = {
    .needs_question = true,
    .is_picture = true,
    .objection = object_to_svg,
    .print_case = hold_case,
    .close_sheet = draw_sheet,
};
