#include "support/support.h"

#include "lang/format.h"
#include "lang/lint.h"

static void fields_line_up(void **state)
{
    g_autofree char *text = gpss_format("* Перукарня  \n"
                                        "Pace function rn1,d2\n"
                                        "   .5,1/1,2\n"
                                        "\n"
                                        "GENERATE 7 , 4;прихід\n"
                                        "\tCustomer test   le Q$Line,5,Away ; full?\n"
                                        "  LEVE   Desk\n"
                                        "Away TERMINATE",
                                        NULL, GPSS_FORMAT_DEFAULT);

    assert_string_equal(text, "* Перукарня\n"
                              "Pace      function  rn1,d2\n"
                              ".5,1/1,2\n"
                              "\n"
                              "          GENERATE  7,4            ;прихід\n"
                              "Customer  test le   Q$Line,5,Away  ; full?\n"
                              "  LEVE   Desk\n"
                              "Away      TERMINATE");
}

static void comments_can_be_dropped(void **state)
{
    g_autofree char *text = gpss_format("* title\n"
                                        "ASSIGN 1,\"a;b\" ; note\n"
                                        "SEIZE Desk take it\n"
                                        "PROCEDURE One() BEGIN /* first\n"
                                        "  second */\n"
                                        "  RETURN 1; /* third */\n"
                                        "END; the end\n",
                                        NULL, GPSS_FORMAT_NO_COMMENTS);

    assert_string_equal(text, "        ASSIGN    1,\"a;b\"\n"
                              "        SEIZE     Desk\n"
                              "PROCEDURE One() BEGIN\n"
                              "  RETURN 1;\n"
                              "END;\n");
}

static void describe_expr(GString *out, const GpssExpr *expr)
{
    if (!expr) {
        g_string_append(out, "-");
        return;
    }
    g_string_append_printf(out, "(%d %d %d %d %a %s", expr->kind, expr->sna, expr->indirect,
                           expr->parenthesised, expr->number, expr->text ? expr->text : "");
    for (int32_t i = 0; i < expr->n_args; i++)
        describe_expr(out, expr->args[i]);
    g_string_append(out, ")");
}

static void describe_statement(GString *out, const GpssStatement *s)
{
    g_string_append_printf(out, "\n%s %s %d %d %d", s->label ? s->label : "",
                           gpss_verb_name(s->verb), s->op, s->sign, s->function_type);
    for (int32_t i = 0; i < GPSS_MAX_OPERANDS; i++)
        describe_expr(out, s->operands[i]);
    for (int32_t i = 0; i < s->n_points; i++) {
        describe_expr(out, s->points[i].x);
        describe_expr(out, s->points[i].y);
    }
}

static void describe_plus(GString *out, const GpssPlus *plus)
{
    g_string_append_printf(out, "{%d", plus->kind);
    describe_expr(out, plus->target);
    describe_expr(out, plus->value);
    for (int32_t i = 0; i < plus->n_children; i++)
        describe_plus(out, plus->children[i]);
    g_string_append(out, "}");
}

/* All that a run depends on. Lint goes over it too, since this is the oddest text it will meet. */
static char *describe(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "m", NULL, NULL);
    g_autoptr(GpssLint) lint = gpss_lint_new(model);
    GString *out = g_string_new(NULL);

    g_string_append_printf(out, "%d errors", lint->n_errors);
    for (int32_t i = 0; i < model->n_blocks; i++)
        describe_statement(out, model->blocks[i]);
    for (int32_t i = 0; i < model->n_commands; i++)
        describe_statement(out, model->commands[i]);
    for (int32_t i = 0; i < model->n_procedures; i++)
        describe_plus(out, model->procedures[i]->body);
    return g_string_free(out, FALSE);
}

/* In these, ~ stands for any blanks or none, and a space for at least one. */
static const char *const lines[] = {
    "~GENERATE 7~,~4",
    "~GENERATE~,~,~,~1",
    "~10 Top advance~(~2~#~P1~)~,~FN$Pace",
    "~TRANSFER 0.15 Top Away",
    "~Away TERMINATE",
    "~TEST le Q$Line 5~,~Away~,~,",
    "~SAVEVALUE Sum+~,~\"a ;  b\"",
    "~ADVANCE 5 *2",
    "~SEIZE Desk take  it , now",
    "~ADVANCE 5 -3",
    "~Cost VARIABLE 1~+~X1~/~*2",
    "~Pace FUNCTION RN1~,~D2~\n~.5~,~1~/\n* gap\n~1~,~2 так",
    "~STORAGE S(Bays)~,~2~/S(Pumps),3",
    "~* comment",
    "~",
    "~SIMULATE",
    "~20 * note",
    "~Out:~BUFFER",
    "~PROCEDURE Half(Given)~BEGIN /* one\n two */~RETURN Given/2;\n; three\n~END;~words",
    "~/* one\n two */ MARK 1",
    "~MARK~/* why */",
    "~LOGIC S~,~Go",
    "~START 1~,~NP",
    "~SHOW -1",
    "~TRANSFER Top",
    "~ASSIGN 1,(Normal~(1~,~9~,~2))",
    "~Q_ EQU 1 – 2",
    "~INITIAL X1,1/X2,2 both",
};

static char *invent_model(GRand *random)
{
    static const char *const blanks[] = {"", "", " ", "\t", "    ", "\xC2\xA0"};
    static const char *const ends[] = {"\n", "\n", ";note\n", "  ; нотатка \n"};
    static const char slips[] = " ,;()\"*/$+-1Q'\n";
    GString *text = g_string_new(NULL);

    for (int n = g_rand_int_range(random, 1, 8); n > 0; n--) {
        for (const char *at = lines[g_rand_int(random) % G_N_ELEMENTS(lines)]; *at; at++) {
            if (*at == '~' || *at == ' ')
                g_string_append(text, blanks[g_rand_int(random) % G_N_ELEMENTS(blanks)]);
            if ((*at & 0xC0) != 0x80 && g_rand_int_range(random, 0, 100) == 0)
                g_string_append_c(text, slips[g_rand_int(random) % strlen(slips)]);
            if (*at != '~')
                g_string_append_c(text, *at);
        }
        g_string_append(text, ends[g_rand_int(random) % G_N_ELEMENTS(ends)]);
    }
    return g_string_free(text, FALSE);
}

static void assert_meaning_kept(const char *text, GpssFormatFlags flags)
{
    g_autofree char *once = gpss_format(text, NULL, flags);
    g_autofree char *twice = gpss_format(once, NULL, flags);
    g_autofree char *before = describe(text);
    g_autofree char *after = describe(once);

    if (!g_str_equal(before, after))
        fail_msg("the meaning of\n%s\nchanged in\n%s", text, once);
    if (!g_str_equal(once, twice))
        fail_msg("formatting\n%s\nagain gave\n%s", once, twice);
}

static void formatting_never_changes_the_meaning(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2003);

    for (int i = 0; i < 3000; i++) {
        g_autofree char *text = invent_model(random);
        assert_meaning_kept(text, GPSS_FORMAT_DEFAULT);
        assert_meaning_kept(text, GPSS_FORMAT_NO_COMMENTS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_line_up),
        cmocka_unit_test(comments_can_be_dropped),
        cmocka_unit_test(formatting_never_changes_the_meaning),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
