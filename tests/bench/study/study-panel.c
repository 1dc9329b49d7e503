/* The longest that the window goes without answering while it shows a study of 10,000 points. */
#include "app/document/studies.h"
#include "app/shell/session.h"
#include "app/widgets/sheet-view.h"
#include "support/support.h"
#include "support/tabs.h"

#include <time.h>

enum {
    SETTLE_MS = 1500
};

static const char model[] = "Gap     EQU       10\n"
                            "Service EQU       6\n"
                            "        GENERATE  (Exponential(1,0,Gap))\n"
                            "        QUEUE     Line\n"
                            "        SEIZE     Clerk\n"
                            "        DEPART    Line\n"
                            "        ADVANCE   (Exponential(2,0,Service))\n"
                            "        RELEASE   Clerk\n"
                            "        TERMINATE 1\n"
                            "        START     100\n";

static const struct {
    const char *title, *gaps, *services;
} shapes[] = {
    {"100 by 100 points", "101:200", "1:100"},
    {"10,000 points in a row", "101:10100", "90"},
};

/* The thread's own time, which other programs on the machine do not lengthen. */
static double read_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void raise_flag(gpointer flag)
{
    *(bool *)flag = true;
}

/* From `start`, when the action began, until the study and then the window are at rest. */
static double find_longest_turn(WbStudies *studies, double start)
{
    double longest = read_clock_ms() - start;
    guint timer = 0;
    for (bool settled = false; !settled;) {
        if (!timer && !wb_studies_get_progress(studies, NULL))
            timer = g_timeout_add_once(SETTLE_MS, raise_flag, &settled);
        start = read_clock_ms();
        g_main_context_iteration(NULL, TRUE);
        longest = MAX(longest, read_clock_ms() - start);
    }
    return longest;
}

static void report(WbStudies *studies, const char *action, double start)
{
    g_print("  %-22s %5.0f ms\n", action, find_longest_turn(studies, start));
}

static void report_edit(WbStudies *studies, const char *action)
{
    double start = read_clock_ms();
    wb_studies_edited(studies);
    report(studies, action, start);
}

/* The first of that type under `widget` that is on show and that `suits`; or NULL. */
static gpointer find_widget(GtkWidget *widget, GType type, bool (*suits)(gpointer widget))
{
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type) && gtk_widget_get_mapped(widget) && suits(widget))
        return widget;
    gpointer found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_widget(child, type, suits);
    return found;
}

static const char *wanted_choice;

static guint find_choice(gpointer list)
{
    GtkStringList *strings = GTK_STRING_LIST(gtk_drop_down_get_model(list));
    for (guint i = 0; gtk_string_list_get_string(strings, i); i++) {
        if (g_str_equal(gtk_string_list_get_string(strings, i), wanted_choice))
            return i;
    }
    return GTK_INVALID_LIST_POSITION;
}

static bool has_choice(gpointer list)
{
    return find_choice(list) != GTK_INVALID_LIST_POSITION;
}

/* Does nothing if no list offers it. */
static void choose(GtkWidget *panel, WbStudies *studies, const char *choice)
{
    wanted_choice = choice;
    GtkDropDown *list = find_widget(panel, GTK_TYPE_DROP_DOWN, has_choice);
    if (!list)
        return;
    double start = read_clock_ms();
    gtk_drop_down_set_selected(list, find_choice(list));
    report(studies, choice, start);
}

static bool is_any(gpointer widget)
{
    return true;
}

static bool is_long(gpointer view)
{
    return gpss_sheet_count_rows(wb_sheet_view_get_sheet(view)) >= GPSS_STUDY_MAX_POINTS;
}

static void look_around(WbWindow *window, WbStudies *studies)
{
    GtkWidget *panel = wb_window_get_panel(window, "study");
    choose(panel, studies, "All points");
    /* On a slow machine the first of these comes while the rows are still being listed. */
    for (int row = 3000; row < GPSS_STUDY_MAX_POINTS; row += 3000) {
        double start = read_clock_ms();
        WbSheetView *view = find_widget(panel, WB_TYPE_SHEET_VIEW, is_long);
        wb_sheet_view_select_row(view, row);
        wb_sheet_view_reveal_selection(view);
        report(studies, "going to a far row", start);
    }
    double start = read_clock_ms();
    gtk_editable_set_text(find_widget(panel, GTK_TYPE_ENTRY, is_any), "Gap>101");
    report(studies, "filtering", start);
    choose(panel, studies, "as a heat map");
    choose(panel, studies, "around the best point");
}

static void measure(WbWindow *window, const char *gaps, const char *services)
{
    WbStudies *studies = wb_document_get_studies(wb_window_get_document(window));
    g_action_group_activate_action(G_ACTION_GROUP(window), "study-new", NULL);
    GpssStudy *study = wb_studies_get_current(studies);
    gpss_study_add_input(study, "Gap", gaps);
    gpss_study_add_input(study, "Service", services);
    study->runs = 10;
    study->goal = GPSS_GOAL_MAXIMISE;
    gpss_study_set_text(&study->objective, "Utilisation Clerk");
    study->system = GPSS_SYSTEM_MMN;
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_INTERVAL], "Gap");
    gpss_study_set_text(&study->parameters[GPSS_PARAMETER_SERVICE], "Service");
    wb_studies_replaced(studies);
    find_longest_turn(studies, 0);

    double start = read_clock_ms();
    g_action_group_activate_action(G_ACTION_GROUP(window), "study-run", NULL);
    report(studies, "running", start);
    ((GpssStudyMeasure *)study->measures->pdata[1])->at_most = 30;
    report_edit(studies, "changing a limit");
    study->compared[0] = 1;
    study->compared[1] = 2;
    report_edit(studies, "paired comparison");
    study->wants_anova = true;
    report_edit(studies, "analysis of variance");
    study->regression_degree = 2;
    report_edit(studies, "regression");
    look_around(window, studies);
}

int main(void)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autofree char *path = test_folder_write(folder, "clerk.gps", model);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    WbWindow *window = test_start_window(file);

    for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_print("%s, the longest turn of the main loop (target: 100 ms)\n", shapes[i].title);
        measure(window, shapes[i].gaps, shapes[i].services);
    }
    wb_session_end();
    return EXIT_SUCCESS;
}
