/* What a model offers to be measured. */
#include "fixture.h"
#include "study/entities.h"

/* A computed one has a star. */
static void assert_lists(const char *text, GpssEntityKind kind, const char *expected)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    g_autoptr(GArray) entities = gpss_study_list_entities(model, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < entities->len; i++) {
        const GpssStudyEntity *entity = &g_array_index(entities, GpssStudyEntity, i);
        if (entity->kind == kind)
            g_string_append_printf(names, "%s%s%s", names->len ? " " : "", entity->name,
                                   entity->is_computed ? "*" : "");
    }
    assert_string_equal(names->str, expected);
}

static void test_a_parameter_leads_to_numbers_and_to_names(void **state)
{
    const char *text = "Hall STORAGE 2\n"
                       " GENERATE 10\n"
                       " ASSIGN Lane,(XN1@2+1)\n"
                       " ASSIGN Tool,Lathe\n"
                       " ASSIGN Room,Hall\n"
                       " QUEUE (P$Lane+10)\n"
                       " ENTER P$Room\n"
                       " SEIZE P$Lane\n"
                       " SEIZE P$Tool\n"
                       " SEIZE Drill\n"
                       " RELEASE Drill\n"
                       " RELEASE P$Tool\n"
                       " RELEASE P$Lane\n"
                       " LEAVE P$Room\n"
                       " TERMINATE 1\n"
                       " START 4\n";
    assert_lists(text, GPSS_ENTITY_FACILITY, "Drill 1* 2* Lathe*");
    assert_lists(text, GPSS_ENTITY_QUEUE, "11* 12*");
    assert_lists(text, GPSS_ENTITY_STORAGE, "Hall*");
}

static void test_an_entity_reached_in_two_ways_is_listed_once(void **state)
{
    assert_lists("First EQU 1\n"
                 "Second EQU 2\n"
                 " GENERATE 1\n"
                 " QUEUE XN1\n"
                 " QUEUE First\n"
                 " QUEUE 2\n"
                 " TERMINATE 1\n"
                 " START 3\n",
                 GPSS_ENTITY_QUEUE, "First 2 3*");
}

static void test_a_model_that_never_ends_or_starts_or_that_fails_is_tried_too(void **state)
{
    assert_lists(" GENERATE 1\n QUEUE (XN1@2+1)\n TERMINATE\n", GPSS_ENTITY_QUEUE, "1* 2*");
    assert_lists(" GENERATE 1\n QUEUE XN1\n RELEASE 1\n START 1\n", GPSS_ENTITY_QUEUE, "1*");
    assert_lists(" GENERATE 1\n QUEUE XN1\n QUEUE Line\n ADVANSE 1\n", GPSS_ENTITY_QUEUE, "Line");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_parameter_leads_to_numbers_and_to_names),
        cmocka_unit_test(test_an_entity_reached_in_two_ways_is_listed_once),
        cmocka_unit_test(test_a_model_that_never_ends_or_starts_or_that_fails_is_tried_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
