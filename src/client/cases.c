#include "client/cases.h"

#include "query/respond.h"

/* Asking pauses when the cases that wait for their replies hold more bytes than this. */
enum { MOST_BACKLOG = 4 << 20 };

static void add_grid_names(struct text *names, const struct grid *grid)
{
    for (size_t i = 0; i < grid->count; i++)
        cells_add(names, grid->at[i].name);
}

/* Finds the column that --pivot names. If it is a name of the grid, that name is made to vary
 * fastest, so that each row of the output is whole before the next one begins. */
static bool find_pivot(struct cases *cases, struct span names, struct error *error)
{
    struct sheet *sheet = &cases->sheet;
    struct span name = span_of(cases->pivot);
    if (find_column(&sheet->pivot_column, names, name) != 1)
        return FAIL(error, ERROR_SYNTAX,
                    "--pivot takes the name of one --for or of one column of --each, not %s",
                    QUOTE(name));
    sheet->has_pivot = true;
    if (sheet->pivot_column >= sheet->file_width && !cases->batch->display->style->is_picture) {
        cases->grid->fastest = sheet->pivot_column - sheet->file_width;
        sheet->pivot_period = (size_t)cases->grid->at[cases->grid->fastest].size;
    }
    return true;
}

bool cases_set_columns(struct cases *cases, struct span names, size_t width, struct error *error)
{
    struct text all = {0};
    for (size_t i = 0; i < width; i++)
        cells_add(&all, cells_take(&names));
    add_grid_names(&all, cases->grid);
    cases->sheet.file_width = width;
    sheet_name_columns(&cases->sheet, text_span(&all), width + cases->grid->count);
    bool is_bound = template_bind(cases->template, text_span(&all), error) &&
                    (!cases->pivot || find_pivot(cases, text_span(&all), error));
    text_clear(&all);
    return is_bound;
}

/* Sets `cells` and `line` for the grid's current point. The first `row_length` bytes of `cells`
 * hold the row of the file already. */
static void write_case(struct cases *cases, size_t row_length, struct span words)
{
    cases->cells.length = row_length;
    grid_point(cases->grid, &cases->cells);
    cases->line.length = 0;
    template_fill(cases->template, text_span(&cases->cells), &cases->line);
    text_append(&cases->line, words.bytes, words.length);
}

bool cases_write_sample(struct cases *cases, struct span words)
{
    struct error ignored;
    cases->cells.length = 0;
    add_grid_names(&cases->cells, cases->grid);
    if (!template_bind(cases->template, text_span(&cases->cells), &ignored))
        return false;
    write_case(cases, 0, words);
    return true;
}

static void refuse(struct batch *batch, const struct error *error, uint64_t number)
{
    struct text reply = {0};
    write_error(&reply, error);
    batch->backend->catch_up(batch->backend);
    if (batch_goes_on(batch))
        display_reply(batch->display, text_span(&reply), span_of(""), number);
    text_clear(&reply);
}

void cases_ask(struct cases *cases, const struct record *row, struct span words,
               const struct error *refusal, uint64_t number)
{
    struct backend *backend = cases->batch->backend;
    cases->cells.length = 0;
    record_fit(&cases->cells, row, cases->sheet.file_width);
    size_t row_length = cases->cells.length;
    do {
        write_case(cases, row_length, words);
        sheet_push(&cases->sheet, text_span(&cases->cells));
        if (refusal)
            refuse(cases->batch, refusal, number);
        else
            backend->ask(backend, text_span(&cases->line), number);
        if (sheet_backlog(&cases->sheet) > MOST_BACKLOG)
            backend->catch_up(backend);
    } while (grid_step(cases->grid) && batch_goes_on(cases->batch));
}

void cases_clear(struct cases *cases)
{
    sheet_clear(&cases->sheet);
    text_clear(&cases->cells);
    text_clear(&cases->line);
}
