/* What the parts of the parser of written games share. It reads by recursive descent. A function
 * that reads returns a node, or NULL after an error. The program owns all nodes. */
#ifndef NEW21_QUERY_WRITTEN_PARSER_H
#define NEW21_QUERY_WRITTEN_PARSER_H

#include "game/written/program.h"
#include "query/notation/reader.h"

struct parser {
    struct program *program;
    struct span rest;      /* It never starts with a blank between two tokens. */
    const char *token_end; /* where the last token ended */
    const char *not_equal; /* the next != in the text, if this is not behind the parser */
    unsigned depth;        /* of the brackets, blocks and games around the parser */
    unsigned game_depth;   /* the depth of the game's own statements */
    unsigned loops;        /* how many loops are around the parser */
    struct error *error;
    const char *given; /* where the last `given` stands, or NULL */
    struct {
        const char *last_set; /* the last place that sets it, or NULL */
        bool is_counting;     /* The parser is inside the name's own `for`. */
    } names[MAX_NAMES];
};

/* parser.c. Sets an error that starts "at character N, ", for this place in the program's text. */
void error_at(const struct program *program, const char *place, struct error *error,
              enum error_code code, const char *format, ...) __attribute__((format(printf, 5, 6)));

/* These set such an error, and have the value NULL. */
#define SYNTAX_ERROR(parser, place, ...)                                                           \
    (error_at((parser)->program, place, (parser)->error, ERROR_SYNTAX, __VA_ARGS__), NULL)
#define RANGE_ERROR(parser, place, ...)                                                            \
    (error_at((parser)->program, place, (parser)->error, ERROR_RANGE, __VA_ARGS__), NULL)

/* Says that `wanted` should come next, and returns NULL. */
void *expected(struct parser *parser, const char *wanted);

/* Puts the place before an error that the readers of dice and numbers have set. Returns NULL. */
void *locate_error(struct parser *parser, const char *place);

/* Goes on at `end`, where a token has ended, and skips any blanks. */
void advance_to(struct parser *parser, const char *end);

/* These take the symbol or the whole word if it comes next. */
bool take(struct parser *parser, const char *symbol);
bool take_keyword(struct parser *parser, const char *word);

/* Takes the symbol. If it does not come next, says that `wanted` should. */
bool expect(struct parser *parser, const char *symbol, const char *wanted);

bool comes_next(const struct parser *parser, const char *symbol);

/* The letters, digits and underscores that come next, if they start with a letter. */
struct span next_word(const struct parser *parser);

/* Whether a d that starts a die comes first in the text. */
bool starts_die(struct span text);

/* Whether a word comes next that is no die and no word of the language. */
bool name_comes_next(const struct parser *parser);

/* Reads a name, which must be used as a list either everywhere or nowhere. */
enum name_kind { PLAIN_NAME, LIST_NAME, LIST_IF_INDEXED };
bool read_name(struct parser *parser, enum name_kind kind, unsigned *name);

/* Calls the function one level deeper, if the limit allows that. */
struct node *read_nested(struct parser *parser, struct node *(*read)(struct parser *parser));

/* tree.c. Makes a node whose text starts at this place. */
struct node *new_node(struct parser *parser, enum node_kind kind, const char *start);

/* Appends a child, and returns the node. If the node or the child is NULL, returns NULL. */
struct node *adopt(struct node *node, struct node *child);

/* Ends the node's text at the last token, finds its traits, and works it out if it is a constant.
 * The node may be NULL. */
struct node *complete(struct parser *parser, struct node *node);

/* These make a node and complete it. A number has no text. A binary node takes its kind, `op` and
 * `sides` from the model, and its text starts where that of `a` does. */
struct node *number_node(struct parser *parser, int64_t number);
struct node *unary_node(struct parser *parser, enum node_kind kind, const char *start,
                        struct node *child);
struct node *binary_node(struct parser *parser, struct node model, struct node *a, struct node *b);

/* operators.c. A run is a value or a range a..b. */
struct node *read_value(struct parser *parser);
struct node *read_run(struct parser *parser);

/* Reads items with commas between them as children of the node, and then the symbol `close`, which
 * may be empty. */
struct node *read_items(struct parser *parser, struct node *node,
                        struct node *(*read)(struct parser *parser), const char *close);

/* atoms.c. A variable is a name or an item of a list. */
struct node *read_atom(struct parser *parser);
struct node *read_variable(struct parser *parser);

/* Reads the (c) of sum(c) or draw(c). */
struct node *read_list_call(struct parser *parser, enum node_kind kind, const char *start);

/* pools.c. Reads a pool from its d on. */
struct node *read_dice(struct parser *parser, const char *start, struct node *count);

/* Returns the node if it has nothing random in it. Else the error says that `what` cannot be
 * thrown. */
struct node *without_dice(struct parser *parser, struct node *node, const char *what);

/* Checks that the pool's dice can be given to names. */
bool check_dealt(struct parser *parser, const struct node *pool);

/* statements.c. Reads statements, and the brace that closes them. */
struct node *read_statements(struct parser *parser);

/* written.c. Parses a game that starts this far into the outermost one, and is nested this deep. */
struct program *parse_program(struct span text, size_t offset, unsigned depth, struct error *error);

/* make_die.c and reports.c have the functions that a program calls in play. */
enum play_error make_die(struct die_call *call, struct error *error);
void report_play_error(const struct program *program, const struct play_report *report,
                       struct error *error);
void blame_growth(const struct name *name, struct error *error);

#endif
