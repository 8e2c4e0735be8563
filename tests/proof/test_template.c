/* Each kind of tag. */
#include "proof/template.h"
#include "support/check.h"

static void write_quoted(struct text *out, struct span value)
{
    text_printf(out, "'%.*s'", (int)value.length, value.bytes);
}

static void expect_filled(const struct facts *facts, const char *template, const char *expected)
{
    struct text out = {0};
    fill_template(&out, template, facts, write_quoted);
    text_append(&out, "", 1);
    assert_string_equal(out.bytes, expected);
    text_clear(&out);
}

static void an_item_hides_the_names_around_it(void **state)
{
    (void)state;
    struct facts facts = {0};
    add_number(&facts, "n", 1);
    add_number(add_item(&facts, "row"), "n", -2);
    add_item(&facts, "row");
    expect_filled(&facts, "@n@ [@#row@@n@@|,@@/row@]", "'1' ['-2', '1']");
    facts_clear(&facts);
}

static void a_line_of_one_silent_tag_is_dropped(void **state)
{
    (void)state;
    struct facts facts = {0};
    add_flag(&facts, "yes", true);
    add_flag(&facts, "no", false);
    expect_filled(&facts, "@#yes@\na\n@/yes@\n@#no@\nb\n@/no@\n@!why@\n@^no@c@/no@@^yes@d@/yes@\n",
                  "a\nc\n");
    facts_clear(&facts);
}

static void a_tree_sees_nothing_of_its_parent(void **state)
{
    (void)state;
    struct facts facts = {0};
    struct facts *root = add_item(&facts, "tree");
    add_words(root, "name", "root");
    add_words(add_item(root, "child"), "name", "leaf");
    expect_filled(&facts, "@#tree@(@name@@#child@ @>tree@@/child@)@/tree@", "(root (leaf))");
    facts_clear(&facts);
}

static void a_fraction_has_its_sign_apart(void **state)
{
    (void)state;
    struct facts facts = {0};
    mpq_t fraction;
    mpq_init(fraction);
    mpq_set_si(fraction, -3, 5);
    add_fraction(&facts, fraction);
    expect_filled(&facts,
                  "@num@ @#negative@minus@/negative@ @magnitude@@^whole@ over @den@@/whole@",
                  "'-3' minus '3' over '5'");
    mpq_clear(fraction);
    facts_clear(&facts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_hides_the_names_around_it),
        cmocka_unit_test(a_line_of_one_silent_tag_is_dropped),
        cmocka_unit_test(a_tree_sees_nothing_of_its_parent),
        cmocka_unit_test(a_fraction_has_its_sign_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
