#include "proof/preamble.h"

/* A request may hold any bytes. Coq reads quotation marks even in its comments. */
static bool is_safe_in_comment(struct span text, size_t at)
{
    char byte = text.bytes[at];
    bool is_by_bracket = (at > 0 && text.bytes[at - 1] == '(') ||
                         (at + 1 < text.length && text.bytes[at + 1] == ')');
    return byte >= ' ' && byte <= '~' && byte != '"' && !(byte == '*' && is_by_bracket);
}

static void state_request(struct facts *facts, struct span request)
{
    struct text *words = add_text(facts, "request");
    while (request.length > 0 && is_one_of(request.bytes[request.length - 1], " \t\r\n"))
        request.length--;
    for (size_t i = 0; i < request.length; i++) {
        if (is_safe_in_comment(request, i))
            text_append(words, &request.bytes[i], 1);
        else
            text_printf(words, "\\x%02x", (unsigned char)request.bytes[i]);
    }
}

static bool has_word(const char *text, struct span word)
{
    const char *end = text + strlen(text);
    for (const char *at = text; (at = memmem(at, (size_t)(end - at), word.bytes, word.length));
         at++)
        if ((at == text || !is_name_character(at[-1])) && !is_name_character(at[word.length]))
            return true;
    return false;
}

/* A name begins with a capital. These are the keywords and the libraries that do so too. */
static bool is_taken(struct span name, const char *const *templates)
{
    bool taken = has_word("Axiom CoFixpoint Coq Definition Fixpoint Hypothesis Init Lean Parameter "
                          "Prop SProp Set Sort Std Stdlib Theorem Type Variable",
                          name);
    for (; *templates && !taken; templates++)
        taken = has_word(*templates, name);
    return taken;
}

bool state_preamble(struct claim *claim, struct commission commission, const char *const *templates)
{
    state_request(&claim->facts, commission.request);
    if (commission.name.length == 0)
        return true;
    text_append(add_text(add_item(&claim->facts, "named"), "name"), commission.name.bytes,
                commission.name.length);
    return commission.language == AS_LATEX || !is_taken(commission.name, templates) ||
           fail_by(claim->inquiry->error, NAME_IS_TAKEN, 0);
}
