/* That a study's results look the same after a visit to another tab. */
#include "app/shell/session.h"
#include "app/widgets/sheet-view.h"
#include "support/support.h"
#include "support/tabs.h"

static const char model[] = "Gap EQU 1\nGENERATE Gap\nTERMINATE 1\nSTART 1\n";
/* The run ends at the time Gap, so the first point is the best. */
static const char project[] =
    "{\"version\": 1, \"studies\": [{\"name\": \"Gaps\", \"runs\": 2, \"minimise\": \"End\","
    " \"inputs\": [{\"name\": \"Gap\", \"values\": \"1:2\"}],"
    " \"measures\": [{\"name\": \"End\", \"expression\": \"AC1\"}]}]}";

/* The first on show. */
static GtkWidget *find_best_cell(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    GtkWidget *found = gtk_widget_has_css_class(widget, "study-best") ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_best_cell(child);
    return found;
}

static void the_results_come_back_with_the_selected_row_in_colour(void **state)
{
    TestFolder *folder = test_folder_new();
    g_free(test_folder_write(folder, "gaps.workbench", project));
    g_autofree char *path = test_folder_write(folder, "gaps.gps", model);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    WbWindow *window = test_start_window(file);

    test_activate(window, "study-run");
    GtkWidget *cell;
    while (!(cell = find_best_cell(GTK_WIDGET(window))))
        test_await_frame(window);
    wb_sheet_view_select_row(WB_SHEET_VIEW(gtk_widget_get_ancestor(cell, WB_TYPE_SHEET_VIEW)), 0);

    test_activate(window, "new-tab");
    assert_null(find_best_cell(GTK_WIDGET(window)));
    test_close_tab(window);
    for (int frame = 0; frame < 100 && !find_best_cell(GTK_WIDGET(window)); frame++)
        test_await_frame(window);
    assert_non_null(find_best_cell(GTK_WIDGET(window)));

    wb_session_end();
    test_folder_free(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_results_come_back_with_the_selected_row_in_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
