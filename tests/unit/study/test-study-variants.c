/* The teacher's table, as spreadsheets and people write it. */
#include "data/variants.h"
#include "fixture.h"

static GpssVariants *parse(const char *text, GError **error)
{
    g_autoptr(GpssModel) model = gpss_model_new(BOOTHS, "model.gps", NULL, NULL);
    return gpss_variants_parse(text, "v.csv", model, error);
}

static void test_forms_of_one_table(void **state)
{
    static const char *const forms[] = {
        "No,Gap,Service\n1,1200,0.5\n2,8,2.25\n",
        "No;Gap;Service\n1;1200;0,5\n2;8;2,25",
        "No\tGap\tService\n1\t1 200\t0,5\n2\t8\t2,25\n",
        "sep=;\nNo;Gap;Service\n1;1\u00a0200;0,5\n2;8;2,25\n",
        "Lab 2, variants;;\n;;\nNo;Gap;Service\n;;\n1;1200;0,5\n\n2;8;2,25\n;;\n",
        "Service\n\nNo,Gap,Service\n1,1.2E+03,.5\n2,+8,2.25\nAsk the teacher\n",
        "\"No\",\"Gap\",\"Service\"\n\"1\",\"1200\",\"0,5\"\n\"2\",\"8\",\"2,25\"\n",
        "No, gap , SERVICE,,\n1, \"1,200.0\", 0.5,,\n2, 8, 2.25,,\n",
        ";No;Gap, min;\"Service\n(min)\"\n;1;1.200,0;0,5\n;2;8;2,25",
        "No;Gap;Service\n1;1200;0,5\nNo;Gap;Service\n2;8;2,25",
        "Variants\nNo;1;2\nGap;1200;8\nService;0,5;2,25\n",
        "No,Gap,Service\n1,\"1,200\",0.5\n2,8,2.25\n",
        "Gap;Service;ВАРІАНТ\n1200;0,5;1\n8;2,25;2\n",
        "Gap,Service\n1200,0.5\n8,2.25\n",
        "No,Gap,Service\n-,min,s\n1,1200,0.5\n2,8,2.25\n",
    };
    const double expected[] = {1200, 0.5, 8, 2.25};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GpssVariants) variants = parse(forms[i], &error);
        assert_string_equal(error ? error->message : "", "");
        assert_int_equal(variants->values->len, 4);
        for (guint j = 0; j < 4; j++)
            assert_near(g_array_index(variants->values, double, j), expected[j], 0);
        assert_string_equal(variants->labels->pdata[1], "2");
        assert_int_equal(variants->ignored->len, 0);
    }
}

static void test_three_decimals_follow_the_table(void **state)
{
    static const char *const forms[] = {
        "No;Gap\n1;1,125", "No,Gap\n1,1.125", "No;Gap\n1;1.125\n2;0.5",
        "Gap\n1,125\n2,5", "Gap\n1.125",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GpssVariants) variants = parse(forms[i], NULL);
        assert_non_null(variants);
        assert_near(g_array_index(variants->values, double, 0), 1.125, 0);
    }
}

static void test_mistakes_name_their_line(void **state)
{
    static const char *const cases[][2] = {
        {"", "v.csv: No heading names"},
        {"1;2\n3;4\n", "No heading names"},
        {"No;Gap\n", "v.csv:1: There are no variants"},
        {"No;Gap;gap\n1;2;3\n", "v.csv:1: Two columns set gap"},
        {"Gap;Servise\n1;2\n", "If SERVICE was meant"},
        {"No;Gap;Sеrviсе\n1;2;3\n", "If SERVICE was meant"},
        {"No;Gap;Service\n1;2;3\n\n2;;3\n", "v.csv:4: Gap has no value"},
        {"No;Gap\n1;2\n2\n", "v.csv:3: Gap has no value"},
        {"No;Gap\n1;01.трав\n", "v.csv:2: Gap is “01.трав”, which is not a number"},
        {"No;Gap\n1;1.5.2024\n", "not a number"},
        {"No;Gap\n1;5%\n", "not a number"},
        {"No;Gap\n1;2\n2;3\nTotal;5\n", "v.csv:4: The row “Total”"},
        {";Gap\n1;2\n2;3\nРАЗОМ:;5\n", "The row “РАЗОМ:”"},
        {"No;Gap\n1;-\n", "not a number"},
        {"No;Gap\n1;1e999\n", "not a number"},
        {"No,Gap\n1,\"1,200\"\n", "Write 1,2000 for the fraction, or 1200"},
        {"No;Gap\n1;1.200\n2;0,5\n", "two ways"},
        {"No,Gap\n1,2,5\n", "v.csv:2: The row has more cells"},
        {"No,Gap\n1,2\n\"2,3\n", "v.csv:3: A quotation mark"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parse(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void test_other_columns(void **state)
{
    g_autoptr(GpssStudy) study = study_of("Gap", 1);
    study->variants = parse("Студент;Gap;Група\n\"Перший; \"\"А\"\"\";−2;КН\n;3;КН\n", NULL);
    assert_string_equal(study->variants->label_name, "Студент");
    assert_string_equal(study->variants->labels->pdata[0], "Перший; \"А\"");
    assert_string_equal(study->variants->labels->pdata[1], "2");
    assert_near(g_array_index(study->variants->values, double, 0), -2, 0);
    g_autoptr(GpssStudyResults) results = run_study(study, BOOTHS);
    assert_warns(results, "column “Група” is not used");

    g_autoptr(GpssVariants) remarked = parse("Gap;Remarks\n1;easy\n", NULL);
    assert_null(remarked->label_name);
    assert_string_equal(remarked->ignored->pdata[0], "Remarks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_forms_of_one_table),
        cmocka_unit_test(test_three_decimals_follow_the_table),
        cmocka_unit_test(test_mistakes_name_their_line),
        cmocka_unit_test(test_other_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
