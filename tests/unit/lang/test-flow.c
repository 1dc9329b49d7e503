#include "support/support.h"

#include "lang/flow.h"

static const char *const kinds[] = {
    [GPSS_EXIT_NEXT] = "next",           [GPSS_EXIT_JUMP] = "jump",
    [GPSS_EXIT_CHANCE] = "chance",       [GPSS_EXIT_CHOICE] = "choice",
    [GPSS_EXIT_COMPUTED] = "computed",   [GPSS_EXIT_CALL] = "call",
    [GPSS_EXIT_RETURN] = "return",       [GPSS_EXIT_REPEAT] = "repeat",
    [GPSS_EXIT_OTHERWISE] = "otherwise", [GPSS_EXIT_COPY] = "copy",
    [GPSS_EXIT_UNLINKED] = "unlinked",   [GPSS_EXIT_DISPLACED] = "displaced",
};

/* The block under test is number 1. */
static void assert_exits(const char *block, const char *expected)
{
    g_autofree char *text = g_strconcat(block,
                                        "\nTwo ASSIGN Next,Four\nThree TRANSFER SBR,Two,Home\n"
                                        "Four TEST E 1,1,Three\n"
                                        "Route FUNCTION RN1,D3\n.2,Two/.5,Four/1,Two\n"
                                        "Share EQU 1/4\n",
                                        NULL);
    g_autoptr(GpssModel) model = gpss_model_new(text, "m", NULL, NULL);
    g_autoptr(GpssFlow) flow = gpss_flow_new(model);
    g_autoptr(GString) found = g_string_new(NULL);
    int32_t count = gpss_flow_count_exits(flow, 1);
    const GpssExit *exits = gpss_flow_get_exits(flow, 1);

    assert_int_equal(model->n_errors, 0);
    for (int32_t i = 0; i < count; i++) {
        g_string_append_printf(found, "%s%s %d", i ? ", " : "", kinds[exits[i].kind], exits[i].to);
        if (!isnan(exits[i].probability))
            g_string_append_printf(found, " %.0f%%", 100 * exits[i].probability);
    }
    assert_string_equal(found->str, expected);
}

static void transfer_has_the_exits_of_its_mode(void **state)
{
    assert_exits("TRANSFER ,Four", "jump 4");
    assert_exits("TRANSFER .3,Three,Four", "chance 3 70%, chance 4 30%");
    assert_exits("TRANSFER 100,,Four", "chance 2 90%, chance 4 10%");
    assert_exits("TRANSFER Share,Four", "chance 4 75%, chance 2 25%");
    assert_exits("TRANSFER BOTH,,Four", "choice 2, choice 4");
    assert_exits("TRANSFER ALL,Two,Four,2", "choice 2, choice 4");
    assert_exits("TRANSFER PICK,Three,Four", "chance 3 50%, chance 4 50%");
    assert_exits("TRANSFER FN,Route", "computed 2, computed 4");
    assert_exits("TRANSFER P,Home,1", "return 4");
    assert_exits("TRANSFER ,P$Next", "jump 4");
    assert_exits("TRANSFER ,(Two+1)", "jump 3");
    assert_exits("TRANSFER ,Q1", "jump 0");
}

static void other_blocks_have_theirs(void **state)
{
    assert_exits("TERMINATE", "");
    assert_exits("LINK Pool,FIFO,Four", "otherwise 4");
    assert_exits("LOOP 1,Four", "next 2, repeat 4");
    assert_exits("SPLIT 1", "next 2, copy 2");
    assert_exits("UNLINK Pool,Three,1,,,Four", "next 2, unlinked 3, otherwise 4");
    assert_exits("PREEMPT Desk,PR,Four", "next 2, displaced 4");
    assert_exits("EXECUTE Four", "next 2, otherwise 3");
}

static void note_use(const GpssNameUse *use, void *data)
{
    if (g_str_equal(use->name, "DESK"))
        g_string_append_printf(
            data, "%d:%d %s; ", use->span.line, use->span.column,
            use->kind >= GPSS_USE_LOCAL_DEFINITION ? "local" : gpss_entity_kind_noun(use->entity));
}

static void each_use_of_a_name_has_its_place_and_kind(void **state)
{
    g_autoptr(GpssModel) model = gpss_model_new("Desk STORAGE 2\n"
                                                "GATE SNF Desk\n"
                                                "ADVANCE (Q$Desk+FN*Desk)\n"
                                                "JOIN (Desk),1\n"
                                                "PROCEDURE Own(Desk) RETURN Desk;\n",
                                                "m", NULL, NULL);
    g_autoptr(GString) uses = g_string_new(NULL);

    gpss_model_walk_names(model, note_use, uses);
    assert_string_equal(uses->str, "1:1 storage; 2:10 storage; 3:12 queue; 3:20 parameter; "
                                   "4:7 numeric group; 5:15 local; 5:28 local; ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transfer_has_the_exits_of_its_mode),
        cmocka_unit_test(other_blocks_have_theirs),
        cmocka_unit_test(each_use_of_a_name_has_its_place_and_kind),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
