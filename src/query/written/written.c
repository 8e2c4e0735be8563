#include "query/written/written.h"

#include "base/alloc.h"
#include "query/written/parser.h"

#include <stdlib.h>

struct span find_written_game(struct span text)
{
    struct span rest = text;
    bool has_word = span_take(&rest, "game");
    skip_blanks(&rest);
    if (!has_word || !span_take(&rest, "{"))
        return (struct span){text.bytes, 0};
    size_t length = text.length - rest.length;
    for (size_t depth = 1; length < text.length && depth > 0; length++) {
        depth += text.bytes[length] == '{';
        depth -= text.bytes[length] == '}';
    }
    return (struct span){text.bytes, length};
}

static void free_program(struct model_source *source)
{
    struct program *program = (struct program *)source;
    while (program->newest_node) {
        struct node *node = program->newest_node;
        program->newest_node = node->made_before;
        if (node->game)
            free_program(&node->game->source);
        expression_free(node->law);
        free(node);
    }
    text_clear(&program->text);
    free(program);
}

/* Checks that every name is set somewhere, and gives each its cells. */
static bool place_names(struct parser *parser)
{
    struct program *program = parser->program;
    unsigned values = 0;
    for (unsigned i = 0; i < program->name_count; i++) {
        struct name *name = &program->names[i];
        if (!parser->names[i].last_set)
            return SYNTAX_ERROR(
                parser, name->text.bytes, "%s is %s", QUOTE(name->text),
                name->is_list ? "used as a list, but nothing like c=[0,0,0] makes it"
                : program->offset
                    ? "read, but set nowhere in this inner game, which sees no names from outside"
                    : "read, but set nowhere: is it misspelt?");
        name->cell = program->cell_count;
        program->cell_count += cells_of(name);
        values += name->length;
        if (values > MAX_ITEMS)
            return RANGE_ERROR(parser, name->text.bytes,
                               "the names and their lists hold more than %d values", MAX_ITEMS);
    }
    return true;
}

static bool check_given(struct parser *parser)
{
    return !parser->given || !parser->program->has_choice ||
           RANGE_ERROR(parser, parser->given,
                       "given cannot stand in a game with a choice: throw again in a loop until "
                       "the condition holds");
}

/* A word of another language is read as a name. The syntax error that follows is then about
 * something else, so we put advice on the word in its place. */
static void blame_foreign_word(struct parser *parser)
{
    static const struct {
        const char *word, *advice;
    } habits[] = {
        {"true", "write 1"},
        {"false", "write 0"},
        {"elif", "write else if"},
        {"repeat", "write for i in 1..3 {...}"},
        {"continue", "put the rest of the loop's body in an if"},
    };
    for (unsigned i = parser->program->name_count; i-- > 0;) {
        struct span word = parser->program->names[i].text;
        for (size_t j = 0; j < COUNT_OF(habits); j++)
            if (!parser->names[i].last_set && span_is(word, habits[j].word))
                error_at(parser->program, word.bytes, parser->error, ERROR_SYNTAX,
                         "%s is no word of the language: %s", QUOTE(word), habits[j].advice);
    }
}

struct program *parse_program(struct span text, size_t offset, unsigned depth, struct error *error)
{
    struct program *program = allocate(1, sizeof *program);
    program->source = (struct model_source){program_new_model, free_program};
    program->offset = offset;
    program->make_die = make_die;
    program->report = report_play_error;
    program->blame_growth = blame_growth;
    text_append(&program->text, text.bytes, text.length);

    struct parser parser = {
        program,        text_span(&program->text), .not_equal = program->text.bytes,
        .depth = depth, .game_depth = depth,       .error = error};
    take(&parser, "game");
    take(&parser, "{");
    program->body = read_statements(&parser);
    if (program->body && place_names(&parser) && check_given(&parser))
        return program;
    if (error->code == ERROR_SYNTAX)
        blame_foreign_word(&parser);
    free_program(&program->source);
    return NULL;
}

struct model_source *parse_written_game(struct span text, struct error *error)
{
    return (struct model_source *)parse_program(text, 0, 0, error);
}

bool solve_games_within(struct model_source *source, law_finder *find_law, void *context,
                        struct error *error)
{
    const struct program *program = (const struct program *)source;
    for (struct node *node = program->newest_node; node; node = node->made_before) {
        if (node->kind != NODE_GAME)
            continue;
        if (!solve_games_within(&node->game->source, find_law, context, error))
            return false;
        node->law = find_law(context, &node->game->source);
        if (node->law && fmax(-node->law->range.least, node->law->range.most) <= MAX_VALUE)
            continue;
        if (node->law)
            error_set(error, ERROR_RANGE, "a game that stands as a die has an outcome past 10^15");
        if (error->cause == IN_WORDS && !strstr(error->message, "at character "))
            error_at(program, node->text.bytes, error, error->code, "%s", error->message);
        return false;
    }
    return true;
}
