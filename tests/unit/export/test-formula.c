#include "support/support.h"

#include "export/formula/markup.h"
#include "export/formula/typeset.h"

static void assert_tex(const char *text, const char *expected)
{
    g_autoptr(GpssFormula) formula = gpss_formula_parse(text);
    g_autoptr(GString) tex = g_string_new(NULL);
    gpss_formula_append_tex(tex, formula);
    g_string_replace(tex, " ", "", 0);
    assert_string_equal(tex->str, expected);
}

static void a_line_becomes_fractions_roots_and_powers(void **state)
{
    assert_tex("ε = t · s / √n", "\\varepsilon=\\frac{t\\cdots}{\\sqrt{n}}");
    assert_tex("√(Σ(x − m)² / (n − 1))", "\\sqrt{\\frac{\\sum\\left(x-m\\right)^{2}}{n-1}}");
    assert_tex("a / b · c + 1", "\\frac{a}{b}\\cdotc+1");
    assert_tex("(1 / 2)^(n + 1)", "\\left(\\frac{1}{2}\\right)^{n+1}");
    assert_tex("2,5 + 2.5", "\\text{2,5}+2.5");
}

static void a_name_stays_text(void **state)
{
    g_autofree char *word = gpss_formula_quote("a/\"b\"<$");
    g_autoptr(GpssFormula) formula = gpss_formula_parse(word);
    g_autoptr(GString) xml = g_string_new(NULL);
    gpss_formula_append_omml(xml, formula, 12);
    gpss_formula_append_mathml(xml, formula, 12);
    assert_contains(xml->str, ">a/”b”&lt;$</m:t>");
    assert_contains(xml->str, "<mtext>a/”b”&lt;$</mtext>");
    assert_tex("Q$Line_1", "\\text{Q\\$Line\\_1}");
}

static void assert_written(const char *expression, const char *expected)
{
    g_autoptr(GpssModel) model = gpss_model_new_expression(expression, NULL);
    g_autofree char *text = gpss_formula_write_expression(model, model->commands[0]->operands[0]);
    assert_string_equal(text, expected);
}

static void an_expression_keeps_its_meaning(void **state)
{
    assert_written("43200/12", "43200 / 12");
    assert_written("1-(2-3)", "1 − (2 − 3)");
    assert_written("C1/(2#(Mean+1))", "\"C1\" / (2 · (\"Mean\" + 1))");
    assert_written("(1+2)^2", "(1 + 2)^2");
    assert_written("Sqr(2)#(7@2)", "√(2) · (\"7@2\")");
}

static void a_long_formula_breaks_at_its_signs_and_fits(void **state)
{
    g_autoptr(GString) text = g_string_new("y = 1000");
    for (int i = 0; i < 30; i++)
        g_string_append(text, " + 1000");
    g_string_append(text, " = 31000");
    g_autoptr(GArray) lines = gpss_formula_typeset(text->str, 14, 400);
    guint n_numbers = 0;
    for (guint i = 0; i < lines->len; i++) {
        const GpssFormulaLine *line = &g_array_index(lines, GpssFormulaLine, i);
        assert_true(line->width <= 400);
        assert_near(line->size, 14, 0);
        assert_true(i == 0 || strchr("+=", *gpss_formula_get_part(line->formula, 0)->text));
        for (guint k = 0; k < line->formula->parts->len; k++)
            n_numbers += gpss_formula_get_part(line->formula, k)->kind == GPSS_FORMULA_NUMBER;
    }
    assert_int_equal(n_numbers, 32);

    g_autoptr(GArray) unbroken = gpss_formula_typeset("√(1000 + 2000 + 3000 + 4000)", 14, 100);
    assert_int_equal(unbroken->len, 1);
    assert_true(g_array_index(unbroken, GpssFormulaLine, 0).width <= 100);
}

static void a_malformed_line_is_still_a_formula(void **state)
{
    static const char *const texts[] = {"", "(", ")", "1 /", "^", "√", "\"", "Σ", "² ·", "٣"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GArray) lines = gpss_formula_typeset(texts[i], 12, 400);
        assert_int_equal(lines->len, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_becomes_fractions_roots_and_powers),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(an_expression_keeps_its_meaning),
        cmocka_unit_test(a_long_formula_breaks_at_its_signs_and_fits),
        cmocka_unit_test(a_malformed_line_is_still_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
