#include "support/support.h"

#include "lang/lint.h"
#include "source/source.h"

static GpssModel *translate(const char *text)
{
    g_autoptr(GError) error = NULL;
    GpssModel *model = gpss_model_new(text, "model.gps", NULL, NULL);

    if (!gpss_model_check(model, &error))
        fail_msg("%s", error->message);
    return model;
}

static char *repeat(const char *before, const char *piece, int count, const char *after)
{
    GString *text = g_string_new(before);

    for (int i = 0; i < count; i++)
        g_string_append(text, piece);
    return g_string_free(g_string_append(text, after), FALSE);
}

static void assert_same_tree(const char *plain, const char *bracketed)
{
    g_autoptr(GpssModel) a = gpss_model_new_expression(plain, NULL);
    g_autoptr(GpssModel) b = gpss_model_new_expression(bracketed, NULL);

    assert_int_equal(a->n_errors + b->n_errors, 0);
    if (!gpss_expr_equal(a->commands[0]->operands[0], b->commands[0]->operands[0]))
        fail_msg("%s is not %s", plain, bracketed);
}

static void operators_bind_as_the_manual_says(void **state)
{
    assert_same_tree("7@2#3", "7@(2#3)");
    assert_same_tree("1+7@2", "1+(7@2)");
    assert_same_tree("8-2-1", "(8-2)-1");
    assert_same_tree("8/2\\3#4", "((8/2)\\3)#4");
    assert_same_tree("-2^2", "(-2)^2");
    assert_same_tree("2^3^2", "2^(3^2)");
    assert_same_tree("1<2=3'G'4", "(1<2)=(3>4)");
    assert_same_tree("1|2&3/=4", "1'OR'(2'AND'(3!=4))");
    assert_same_tree("*3+*Size", "P3+P$Size");
    assert_same_tree("Q*P7+Q*$Dock+Q*P$Dock", "Q*7+Q*Dock+Q*Dock");
    assert_same_tree("P1*2", "P1#2");
}

static void a_statement_keeps_its_fields_and_places(void **state)
{
    g_autoptr(GpssModel) model =
        translate("* Черга\n20 Top  assign Sum-,(2 + MX*1(1,P2)) ; далі \n");
    const GpssStatement *block = model->blocks[0];
    const GpssExpr *element = block->operands[1]->args[1];
    g_autofree char *written = gpss_model_dup_text(model, block->operands[1]->span);

    assert_string_equal(block->label, "TOP");
    assert_int_equal(gpss_model_find_label(model, "TOP"), 1);
    assert_int_equal(block->verb_span.line, 2);
    assert_int_equal(block->verb_span.column, 9);
    assert_int_equal(block->sign, -1);
    assert_string_equal(block->comment, "далі");
    assert_string_equal(written, "(2 + MX*1(1,P2))");
    assert_true(gpss_expr_is_sna(element, GPSS_SNA_MX) && element->indirect);
    assert_int_equal(element->n_args, 3);
}

static void literals_have_their_types(void **state)
{
    g_autoptr(GpssModel) model = translate(" ASSIGN 1,-2147483647\n ASSIGN 1,2147483648\n"
                                           " ASSIGN 1,.25E1\n ASSIGN 1,\"a;\"\"b\"\"\"\n");

    assert_int_equal(model->blocks[0]->operands[1]->kind, GPSS_EXPR_INTEGER);
    assert_near(model->blocks[0]->operands[1]->number, -2147483647.0, 0);
    assert_int_equal(model->blocks[1]->operands[1]->kind, GPSS_EXPR_REAL);
    assert_near(model->blocks[2]->operands[1]->number, 2.5, 0);
    assert_string_equal(model->blocks[3]->operands[1]->text, "a;\"b\"");
}

static void a_word_is_a_keyword_only_where_the_verb_says(void **state)
{
    g_autoptr(GpssModel) model = translate(" PREEMPT Both,PR\n LINK E,PR\n TRANSFER P,1\n"
                                           " TRANSFER P$Share,1\n UNLINK E,1,ALL\n");

    assert_true(gpss_expr_is_name(model->blocks[0]->operands[0]));
    assert_int_equal(gpss_statement_get_keyword(model->blocks[0], 1), GPSS_KEYWORD_PR);
    assert_true(gpss_expr_is_sna(model->blocks[1]->operands[1], GPSS_SNA_PR));
    assert_int_equal(gpss_statement_get_keyword(model->blocks[2], 0), GPSS_KEYWORD_P);
    assert_true(gpss_expr_is_sna(model->blocks[3]->operands[0], GPSS_SNA_P));
    assert_int_equal(model->blocks[4]->op, GPSS_KEYWORD_NONE);
}

static void a_diagnostic_counts_characters_and_quotes_its_line(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new("\n\tASSIGN 1,\"її\",,2\n", "a.gps", NULL, NULL);
    g_autofree char *text = gpss_model_format_diagnostic(model, &model->diagnostics[0]);

    assert_contains(text, "a.gps:2:17: error: ASSIGN has too many operands. [too-many-operands]\n"
                          "    \tASSIGN 1,\"її\",,2\n"
                          "    \t               ^\n");
    assert_int_equal(model->n_blocks, 0);
}

static void generate_is_refused_in_a_live_simulation(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new_interactive("GENERATE 5\nSEIZE Desk", NULL, NULL);

    assert_int_equal(model->n_errors, 1);
    assert_int_equal(model->n_blocks, 1);
}

static void included_files_nest_and_are_found_beside_each_other(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);

    g_free(test_folder_write(folder, "parts/a.txt", " SEIZE Desk\n INCLUDE \"b.txt\"\n"));
    g_free(test_folder_write(folder, "parts/b.txt", "\n RELEASE Desk\n LEVE Desk"));

    g_autoptr(GpssModel) model =
        gpss_model_new(" GENERATE 1\n INCLUDE \"parts\\a.txt\"\n TERMINATE", "m", NULL, files);
    assert_int_equal(model->n_blocks, 4);
    assert_int_equal(model->blocks[2]->verb, GPSS_VERB_RELEASE);
    assert_int_equal(model->blocks[3]->span.file, 0);
    assert_int_equal(model->n_errors, 1);
    assert_string_equal(model->files[model->diagnostics[0].span.file].name, "b.txt");
    assert_int_equal(model->diagnostics[0].span.line, 3);
}

static void a_file_that_includes_itself_many_times_is_refused(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    g_autofree char *text = repeat("", " INCLUDE \"self.txt\"\n", 100, "");

    g_free(test_folder_write(folder, "self.txt", text));

    g_autoptr(GpssModel) model = gpss_model_new(text, "m", NULL, files);
    assert_in_range(model->n_errors, 1, GPSS_MAX_ERRORS + 1);
    assert_in_range(model->n_files, 2, GPSS_MAX_INCLUDES + 1);
}

static void deep_nesting_is_refused(void **state)
{
    static const char *const pieces[][2] = {
        {" ADVANCE ", "("},
        {"A_ EQU ", "-"},
        {"A_ EQU ", "1+"},
        {"A_ EQU ", "2^"},
        {"A_ EQU ", "ABS("},
        {"A_ EQU ", "MX1("},
        {"PROCEDURE A_() ", "BEGIN "},
        {"PROCEDURE A_() ", "IF (1) THEN "},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autofree char *text = repeat(pieces[i][0], pieces[i][1], 100000, "1");
        g_autoptr(GpssModel) model = gpss_model_new(text, "m", NULL, NULL);

        assert_int_equal(model->n_errors, 1);
        assert_string_equal(model->diagnostics[0].code, "too-deep");
    }
}

static void diagnostics_are_capped(void **state)
{
    g_autofree char *errors = repeat("", " LEVE Desk\n", 5000, "");
    g_autofree char *warnings = repeat("", " ADVANCE 3,4\n", 5000, "");
    g_autoptr(GpssModel) broken = gpss_model_new(errors, "m", NULL, NULL);
    g_autoptr(GpssModel) doubtful = translate(warnings);
    g_autoptr(GpssLint) lint = gpss_lint_new(doubtful);

    assert_int_equal(broken->n_errors, GPSS_MAX_ERRORS + 1);
    assert_string_equal(broken->diagnostics[GPSS_MAX_ERRORS].code, "too-many-errors");
    assert_int_equal(lint->n_diagnostics, GPSS_MAX_WARNINGS);
}

static void assert_kept_or_refused(const char *head, int32_t position, const char *operand)
{
    g_autofree char *text = repeat(head, "1,", position, operand);
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);

    if (model->n_errors == 0 && model->n_blocks + model->n_commands != 1)
        fail_msg("“%s” vanished without an error", text);
}

static void no_odd_operand_makes_a_statement_vanish(void **state)
{
    static const char *const odd[] = {"\"так\"", "“так”", "«1»", "так", "\"так", "№",  "–1",
                                      "1так",    "так$A", "P$ї", "(ї)", "ї(1)",  "*ї", "1\u00a0ї"};

    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++) {
        const GpssVerbInfo *info = gpss_verb_info(verb);
        GpssKeyword op = 0;

        while (info->needs_operator && !(info->operators & GPSS_KEYWORD_BIT(op)))
            op++;

        g_autofree char *head = g_strjoin(" ", info->needs_label ? "Name" : "", info->name,
                                          op ? gpss_keyword_name(op) : "", "", NULL);
        for (int32_t position = 0; position < gpss_verb_count_operands(verb); position++) {
            for (gsize i = 0; i < G_N_ELEMENTS(odd); i++)
                assert_kept_or_refused(head, position, odd[i]);
        }
    }
}

/* These all ran in GPSS World. */
static void real_models_translate(void **state)
{
    g_autofree char *root = test_source_path("../shared/conformance/pairs");

    if (!g_file_test(root, G_FILE_TEST_IS_DIR)) {
        g_clear_pointer(&root, g_free);
        skip();
    }

    g_autoptr(GDir) dir = g_dir_open(root, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(root, name, "model.gps", NULL);
        g_autoptr(GpssSource) source = gpss_source_load(path, NULL, NULL);

        assert_non_null(source);
        gpss_model_unref(translate(source->text));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_the_manual_says),
        cmocka_unit_test(a_statement_keeps_its_fields_and_places),
        cmocka_unit_test(literals_have_their_types),
        cmocka_unit_test(a_word_is_a_keyword_only_where_the_verb_says),
        cmocka_unit_test(a_diagnostic_counts_characters_and_quotes_its_line),
        cmocka_unit_test(generate_is_refused_in_a_live_simulation),
        cmocka_unit_test(included_files_nest_and_are_found_beside_each_other),
        cmocka_unit_test(a_file_that_includes_itself_many_times_is_refused),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(diagnostics_are_capped),
        cmocka_unit_test(no_odd_operand_makes_a_statement_vanish),
        cmocka_unit_test(real_models_translate),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
