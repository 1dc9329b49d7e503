#include "marked.h"

#include "lang/editing/describe.h"
#include "lang/editing/help.h"
#include "lang/editing/reference.h"

static void test_help_matches_the_tables(void **state)
{
    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++) {
        for (int i = 0; i < GPSS_MAX_OPERANDS; i++) {
            if ((gpss_help_verb(verb)->operands[i].text != NULL) !=
                (i < gpss_verb_count_operands(verb)))
                fail_msg("operand %c of %s", 'A' + i, gpss_verb_name(verb));
        }
    }
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++) {
        guint count = g_strv_length((char **)gpss_help_builtin(builtin)->arguments);

        if ((int)count != ABS(gpss_builtin_count_arguments(builtin)))
            fail_msg("the arguments of %s", gpss_builtin_name(builtin));
    }
}

static void expect_readable(const GpssModel *model, const GpssStatement *const *statements,
                            int count)
{
    g_autoptr(GpssNames) names = gpss_names_new(model);

    for (int i = 0; i < count; i++) {
        g_autofree char *reading = gpss_describe_statement(model, names, statements[i]);

        assert_true(g_str_has_suffix(reading, "."));
        assert_null(strstr(reading, "(null)"));
    }
}

static void test_examples_translate(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *path = test_folder_write(folder, "runs.txt", "START 1\n");
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    g_autoptr(GPtrArray) reference = gpss_reference_new();

    for (guint i = 0; i < reference->len; i++) {
        const GpssTopic *topic = reference->pdata[i];

        if (!topic->example)
            continue;
        g_autoptr(GpssModel) model = gpss_model_new(topic->example, topic->id, NULL, files);
        if (model->n_errors > 0)
            fail_msg("%s", gpss_model_format_diagnostic(model, &model->diagnostics[0]));
        if (topic->signature)
            assert_contains(topic->example, topic->title);
        expect_readable(model, model->blocks, model->n_blocks);
        expect_readable(model, model->commands, model->n_commands);
    }
}

static void expect_topic_at(const char *text, const char *id)
{
    g_auto(Marked) m = marked(text);
    g_autoptr(GPtrArray) reference = gpss_reference_new();
    GpssPlace place = gpss_place_find(m.text, m.line, m.column);

    assert_string_equal(gpss_reference_find_at(reference, &place)->id, id);
}

static void test_topic_at_the_cursor(void **state)
{
    expect_topic_at("adv|ance 1", "verb/ADVANCE");
    expect_topic_at("SEIZE Cl|erk", "verb/SEIZE");
    expect_topic_at("TRANSFER BO|TH,A,B", "verb/TRANSFER");
    expect_topic_at("SHOW QT$Li|ne", "sna/QT");
    expect_topic_at("ADVANCE (nor|mal(1,9,2))", "procedure/Normal");
    expect_topic_at("ADVANCE (Normal(1,|9,2))", "procedure/Normal");
    expect_topic_at("PROCEDURE F_() RET|URN 1;", "article/procedures");
    expect_topic_at("Way FUNCTION P1,D2\n1,2/|3,4", "verb/FUNCTION");
    expect_topic_at("|", "article/statements");
}

static void expect_found(const char *query, const char *id, guint among)
{
    g_autoptr(GPtrArray) reference = gpss_reference_new();
    g_autoptr(GPtrArray) found = gpss_reference_search(reference, query);
    guint position;

    assert_true(g_ptr_array_find(found, gpss_reference_find(reference, id), &position));
    assert_in_range(position, 0, among - 1);
}

static void test_search(void **state)
{
    g_autoptr(GPtrArray) reference = gpss_reference_new();
    g_autoptr(GPtrArray) all = gpss_reference_search(reference, " ");
    g_autoptr(GPtrArray) none = gpss_reference_search(reference, "zebra");

    assert_int_equal(all->len, reference->len);
    assert_int_equal(none->len, 0);
    expect_found("seize", "verb/SEIZE", 1);
    expect_found("qx", "sna/QX", 1);
    expect_found("Erlang", "procedure/Gamma", 1);
    expect_found("показниковий", "procedure/Exponential", 1);
    expect_found("пам’ять", "verb/STORAGE", 1);
    expect_found("ланцюг user", "verb/LINK", 2);
    expect_found("завантаження приладу", "sna/FR", 1);
    expect_found("mean waiting time", "sna/QT", 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_help_matches_the_tables),
        cmocka_unit_test(test_examples_translate),
        cmocka_unit_test(test_topic_at_the_cursor),
        cmocka_unit_test(test_search),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
