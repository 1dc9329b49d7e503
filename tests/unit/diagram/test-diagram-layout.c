#include "support/support.h"

#include "figure/diagram/diagram.h"
#include "figure/diagram/layout.h"
#include "figure/diagram/overlay.h"

static const GpssLayoutOptions everything = {true, true};

static GpssModel *translate(const char *text)
{
    GpssModel *model = gpss_model_new(text, "model.gps", NULL, NULL);
    assert_int_equal(model->n_errors, 0);
    return model;
}

static GpssDrawing *draw(const char *text)
{
    g_autoptr(GpssModel) model = translate(text);
    return gpss_layout_blocks(model, everything);
}

static int count_texts(const GpssDrawing *drawing, const char *words)
{
    int count = 0;
    for (guint i = 0; i < drawing->texts->len; i++)
        count += g_str_equal(g_array_index(drawing->texts, GpssText, i).text, words);
    return count;
}

static guint find_arrow(const GpssDrawing *drawing, int32_t from, int32_t to)
{
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        if (arrow->from == from && arrow->to == to)
            return i;
    }
    fail_msg("no arrow from %d to %d", from, to);
    return 0;
}

static GpssXY middle_of(const GpssDrawing *drawing, int32_t block)
{
    return gpss_rect_middle(gpss_drawing_find(drawing, block)->body);
}

static void test_segments_stand_in_columns(void **state)
{
    g_autoptr(GpssDrawing) drawing =
        draw("GENERATE 10\nSEIZE Desk\nTERMINATE\nGENERATE 480\nTERMINATE 1\n");
    assert_near(middle_of(drawing, 3).x, middle_of(drawing, 1).x, 0);
    assert_true(middle_of(drawing, 3).y > middle_of(drawing, 2).y);
    assert_true(gpss_drawing_find(drawing, 4)->box.x >
                gpss_rect_right(gpss_drawing_find(drawing, 2)->results_box));
    assert_near(middle_of(drawing, 4).y, middle_of(drawing, 1).y, 0);
    assert_int_equal(drawing->arrows->len, 3);
}

static void test_operands_labels_and_comments_are_as_written(void **state)
{
    g_autoptr(GpssDrawing) drawing = draw("GENERATE 10,,,3\n"
                                          "Again ENTER Hall,2 ; Заходить <b>\n"
                                          "SAVEVALUE Total+,P$size\n");
    const char *const expected[] = {"10,,,3", "(Again)",      "Hall",
                                    "2",      "Заходить <b>", "Total+,P$size"};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_int_equal(count_texts(drawing, expected[i]), 1);
}

static void test_every_exit_is_labelled(void **state)
{
    g_autoptr(GpssDrawing) drawing = draw("GENERATE 10\n"
                                          "TEST L Q1,5,Out\n"
                                          "TRANSFER .3,,Out\n"
                                          "TRANSFER 250,Out,On\n"
                                          "On SPLIT 2,Out\n"
                                          "TRANSFER X$p,,Out\n"
                                          "ADVANCE 1\n"
                                          "Out TERMINATE\n");
    /* Operand A of TRANSFER is the share that goes to C. */
    const char *const expected[] = {"true",       "false (Out)", "0.7",    "0.3 (Out)",
                                    "0.75 (Out)", "0.25",        "parent", "copies (Out)",
                                    "1 − X$p",    "X$p (Out)"};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        if (count_texts(drawing, expected[i]) != 1)
            fail_msg("“%s” is not there once", expected[i]);
    }
}

static void test_jumps_that_would_cross_take_opposite_sides(void **state)
{
    g_autoptr(GpssDrawing) drawing = draw("GENERATE 10\nTRANSFER .5,,Other\nADVANCE 1\n"
                                          "TRANSFER ,Out\nOther ADVANCE 2\nOut TERMINATE\n");
    double spine = middle_of(drawing, 1).x;
    double a = g_array_index(drawing->arrows, GpssArrow, find_arrow(drawing, 2, 5)).points[1].x;
    double b = g_array_index(drawing->arrows, GpssArrow, find_arrow(drawing, 4, 6)).points[1].x;
    assert_true((a - spine) * (b - spine) < 0);
}

static char *long_model_text(int n_delays)
{
    GString *text = g_string_new("GENERATE 10\nTRANSFER .5,,Far\n");
    for (int i = 0; i < n_delays; i++)
        g_string_append(text, "ADVANCE 1\n");
    return g_string_free(g_string_append(text, "Far TERMINATE\n"), FALSE);
}

static void test_a_long_jump_has_connectors(void **state)
{
    g_autofree char *text = long_model_text(30);
    g_autoptr(GpssDrawing) drawing = draw(text);
    assert_int_equal(count_texts(drawing, "Far"), 2);
    find_arrow(drawing, 2, 0);
    find_arrow(drawing, 0, 33);
}

static void test_a_move_follows_the_arrow(void **state)
{
    g_autoptr(GpssDrawing) drawing =
        draw("GENERATE 10\nTEST E 1,2,Out\nADVANCE 1\nADVANCE 1\nADVANCE 1\nOut TERMINATE\n");
    GpssXY at;
    assert_true(gpss_drawing_locate_move(drawing, 2, 6, 0, &at));
    assert_near(at.y, middle_of(drawing, 2).y, 1e-9);
    gpss_drawing_locate_move(drawing, 2, 6, 0.5, &at);
    assert_near(at.x,
                g_array_index(drawing->arrows, GpssArrow, find_arrow(drawing, 2, 6)).points[1].x,
                1e-9);
    gpss_drawing_locate_move(drawing, 2, 6, 1, &at);
    assert_near(at.y, middle_of(drawing, 6).y, 1e-6);
    assert_false(gpss_drawing_locate_move(drawing, 2, 7, 0.5, &at));
}

static void test_pages_fit_a4(void **state)
{
    g_autofree char *text = long_model_text(200);
    g_autoptr(GpssModel) model = translate(text);
    g_autoptr(GpssDiagram) diagram = gpss_diagram_new(model, &(GpssDiagramOptions){0}, NULL);
    assert_true(gpss_diagram_count_pages(diagram) > 1);
    for (guint i = 0; i < gpss_diagram_count_pages(diagram); i++) {
        assert_true(gpss_diagram_get_page(diagram, i)->width <= 170 * 96 / 25.4 + 1e-9);
        assert_true(gpss_diagram_get_page(diagram, i)->height <= 235 * 96 / 25.4 + 1e-9);
    }
}

static void test_a_model_without_blocks_is_refused(void **state)
{
    g_autoptr(GpssModel) model = translate("Hall STORAGE 2\n");
    g_autoptr(GError) error = NULL;
    assert_null(gpss_diagram_new(model, &(GpssDiagramOptions){0}, &error));
    assert_contains(error->message, "no blocks");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_segments_stand_in_columns),
        cmocka_unit_test(test_operands_labels_and_comments_are_as_written),
        cmocka_unit_test(test_every_exit_is_labelled),
        cmocka_unit_test(test_jumps_that_would_cross_take_opposite_sides),
        cmocka_unit_test(test_a_long_jump_has_connectors),
        cmocka_unit_test(test_a_move_follows_the_arrow),
        cmocka_unit_test(test_pages_fit_a4),
        cmocka_unit_test(test_a_model_without_blocks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
