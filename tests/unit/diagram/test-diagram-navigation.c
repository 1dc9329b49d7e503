#include "support/support.h"

#include "figure/diagram/layout.h"
#include "figure/diagram/navigation.h"

/* Two columns; block 5 jumps into the first one, and so needs a pair of connectors. */
static GpssDrawing *new_drawing(void)
{
    g_autoptr(GpssModel) model = gpss_model_new("GENERATE 5\nWork ADVANCE 3\nTERMINATE\n"
                                                "GENERATE 7\nTRANSFER ,Work\n",
                                                "model.gps", NULL, NULL);
    return gpss_layout_blocks(model, (GpssLayoutOptions){0});
}

static void test_arrow_keys_keep_to_a_column_or_a_row(void **state)
{
    g_autoptr(GpssDrawing) drawing = new_drawing();
    const GpssXY down = {0, 1}, up = {0, -1}, right = {1, 0};
    assert_int_equal(gpss_drawing_find_neighbour(drawing, 0, down), 1);
    assert_int_equal(gpss_drawing_find_neighbour(drawing, 1, down), 2);
    assert_int_equal(gpss_drawing_find_neighbour(drawing, 1, up), 1);
    assert_int_equal(gpss_drawing_find_neighbour(drawing, 1, right), 4);
    assert_int_equal(gpss_drawing_find_last(drawing), 5);
}

static void test_each_connector_leads_to_the_other_end(void **state)
{
    g_autoptr(GpssDrawing) drawing = new_drawing();
    double second_column = gpss_rect_middle(gpss_drawing_find(drawing, 5)->body).x;
    double first_column = gpss_rect_middle(gpss_drawing_find(drawing, 2)->body).x;
    int n_connectors = 0;
    for (guint i = 0; i < drawing->nodes->len; i++) {
        const GpssNode *node = &g_array_index(drawing->nodes, GpssNode, i);
        if (node->number > 0)
            continue;
        double x = gpss_rect_middle(node->box).x;
        bool at_jump = fabs(x - second_column) < fabs(x - first_column);
        assert_int_equal(gpss_drawing_follow_connector(drawing, node), at_jump ? 2 : 5);
        n_connectors++;
    }
    assert_int_equal(n_connectors, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_arrow_keys_keep_to_a_column_or_a_row),
        cmocka_unit_test(test_each_connector_leads_to_the_other_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
