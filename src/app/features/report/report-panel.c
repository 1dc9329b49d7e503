#include "app/features/report/report-panel.h"

#include "app/document/buffer.h"
#include "app/document/history.h"
#include "app/document/results.h"
#include "app/document/run.h"
#include "app/features/report/faults-notice.h"
#include "app/features/report/history-page.h"
#include "app/features/report/live-bar.h"
#include "app/features/report/measure-dialog.h"
#include "app/features/report/tables-page.h"
#include "app/shell/other-models.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "base/number.h"
#include "project/measures.h"
#include "source/disk.h"
#include "source/output.h"

#include <string.h>

enum {
    /* Of a section in the classic text on the screen; a saved or copied one has them all. */
    MOST_TEXT_ROWS = 2000
};

struct _WbReportPanel {
    WbPanel panel;
    GtkStack *pages, *tables_or_empty, *text_or_empty;
    WbTablesPage *tables;
    WbHistoryPage *history;
    WbFaultsNotice *faults;
    GtkTextView *text;
    GtkWidget *status_row, *rerun;
    GtkLabel *status;
    GtkDropDown *choices;

    WbResults *results;
    GSignalGroup *results_signals;
    bool owes_contents; /* it has been hidden since the document changed */
    bool quiet;         /* the drop-down is being set from code */
};

G_DEFINE_FINAL_TYPE(WbReportPanel, wb_report_panel, WB_TYPE_PANEL)

static GpssRunReport *get_run_report(WbReportPanel *self)
{
    return self->results ? wb_results_get_run_report(self->results) : NULL;
}

static bool shows_page(WbReportPanel *self, const char *name)
{
    return g_strcmp0(gtk_stack_get_visible_child_name(self->pages), name) == 0;
}

/* The constants that differ from the text. */
static void append_overrides(GString *status, const GpssRecipe *recipe)
{
    for (guint i = 0; recipe && i < recipe->options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(recipe->options->overrides, GpssOverride, i);
        g_string_append_printf(status, " · %s = %s", override->name,
                               gpss_number_brief(override->value, 9).text);
    }
}

static char *describe_run_report(WbReportPanel *self, const GpssRunReport *run_report)
{
    const GpssSnapshot *snapshot = run_report->snapshot;
    if (!snapshot)
        return g_strdup(*run_report->report->name ? run_report->report->name : _("A saved report"));
    WbRun *run = wb_document_get_run(self->panel.document);
    WbRunState state = snapshot->report_number ? WB_RUN_FINISHED : wb_run_get_state(run);
    GpssNumberText from = gpss_number_brief(snapshot->start_time, 3);
    GpssNumberText to = gpss_number_brief(snapshot->clock, 3);
    GString *status = g_string_new(NULL);
    g_string_printf(status,
                    state == WB_RUN_FINISHED  ? _("Model time %s to %s")
                    : state == WB_RUN_RUNNING ? _("Model time %s to %s, so far")
                                              : _("Model time %s to %s, an unfinished run"),
                    from.text, to.text);
    if (wb_run_get_title(run))
        g_string_append_printf(status, " · %s", wb_run_get_title(run));
    else
        append_overrides(status, wb_run_get_recipe(run));
    return g_string_free(status, FALSE);
}

static void show_choices(WbReportPanel *self)
{
    guint chosen = 0;
    g_auto(GStrv) names = wb_results_list_choices(self->results, &chosen);
    gtk_widget_set_visible(GTK_WIDGET(self->choices), g_strv_length(names) > 1);
    self->quiet = true;
    wb_drop_down_set(self->choices, (const char *const *)names, chosen);
    self->quiet = false;
}

static void chosen_cb(WbReportPanel *self)
{
    if (!self->quiet && self->results)
        wb_results_choose(self->results, gtk_drop_down_get_selected(self->choices));
}

static void show_status(WbReportPanel *self, const GpssRunReport *run_report)
{
    bool stale = run_report && wb_results_is_stale(self->results);
    GtkWidget *dimmed[] = {GTK_WIDGET(self->tables), GTK_WIDGET(self->text)};
    for (gsize i = 0; i < G_N_ELEMENTS(dimmed); i++)
        gtk_widget_set_opacity(dimmed[i], stale ? 0.65 : 1);
    bool is_shown = run_report && !shows_page(self, "history");
    gtk_widget_set_visible(self->status_row, is_shown);
    wb_faults_notice_show(self->faults, self->panel.document,
                          is_shown ? run_report->snapshot : NULL);
    if (!run_report)
        return;
    g_autofree char *status = stale
                                  ? g_strdup(_("Out of date: the model has changed since this run"))
                                  : describe_run_report(self, run_report);
    gtk_label_set_text(self->status, status);
    gtk_widget_set_css_classes(GTK_WIDGET(self->status),
                               (const char *[]){"numeric", stale ? "warning" : "dim-label", NULL});
    gtk_widget_set_visible(self->rerun, stale);
    show_choices(self);
}

static void show_text(WbReportPanel *self, const GpssRunReport *run_report)
{
    g_autofree char *whole = gpss_report_to_abridged_text(run_report->classic, MOST_TEXT_ROWS);
    wb_buffer_replace_all(gtk_text_view_get_buffer(self->text), whole + strspn(whole, "\n"));
}

static void show_frame(WbReportPanel *self, const GpssRunReport *run_report)
{
    bool has_model = self->panel.run != NULL;
    wb_window_enable_command(self->panel.window, "copy-report", run_report != NULL);
    wb_window_enable_command(self->panel.window, "save-report", run_report != NULL);
    wb_window_enable_command(self->panel.window, "keep-run", run_report && has_model);
    wb_window_enable_command(self->panel.window, "add-measure", has_model);
    wb_window_enable_command(self->panel.window, "time-unit", has_model);

    const char *content = run_report ? "report" : "empty";
    gtk_stack_set_visible_child_name(self->tables_or_empty, content);
    gtk_stack_set_visible_child_name(self->text_or_empty, content);
    show_status(self, run_report);
}

static void refresh(WbReportPanel *self)
{
    if (!self->panel.window)
        return;
    GpssRunReport *run_report = get_run_report(self);
    show_frame(self, run_report);
    self->owes_contents = false;
    if (shows_page(self, "tables") || !run_report)
        wb_tables_page_show(self->tables, self->panel.document);
    else if (shows_page(self, "text"))
        show_text(self, run_report);
}

static void follow_mapping(WbReportPanel *self)
{
    bool is_mapped = gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->results)
        wb_results_set_watched(self->results, self, is_mapped);
    if (is_mapped && self->owes_contents)
        refresh(self);
}

static void line_selected_cb(WbReportPanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self->tables)))
        wb_tables_page_follow_line(self->tables);
}

static void follow_document(WbPanel *panel)
{
    WbReportPanel *self = WB_REPORT_PANEL(panel);
    if (self->results)
        wb_results_set_watched(self->results, self, false);
    self->results = panel->document ? wb_document_get_results(panel->document) : NULL;
    g_signal_group_set_target(self->results_signals, self->results);
    wb_history_page_set_document(self->history, panel->document);
    wb_tables_page_show(self->tables, NULL);
    self->owes_contents = true;
    follow_mapping(self);
    if (self->owes_contents && panel->window)
        show_frame(self, get_run_report(self));
}

/* Commands */

/* "report" is either of the pages that show one. */
static void show_page(WbReportPanel *self, const char *name)
{
    if (g_str_equal(name, "report"))
        name = shows_page(self, "text") ? "text" : "tables";
    if (gtk_stack_get_child_by_name(self->pages, name))
        gtk_stack_set_visible_child_name(self->pages, name);
    wb_window_show_panel(self->panel.window, "report");
}

static void report_page_cb(GSimpleAction *action, GVariant *name, gpointer self)
{
    show_page(self, g_variant_get_string(name, NULL));
}

static void copy_report_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *text = gpss_report_to_text(get_run_report(self)->classic);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(self), text);
    wb_toast(self, _("Report copied"));
}

static char *format_for_file(const GpssReport *report, const char *path)
{
    if (gpss_path_has_suffix(path, ".json")) {
        g_autofree char *json = gpss_report_to_json(report);
        return g_strconcat(json, "\n", NULL);
    }
    if (gpss_path_has_suffix(path, ".csv")) {
        g_autofree char *csv = gpss_report_to_csv_table(report, gpss_csv_get_local_dialect());
        return g_strconcat("\ufeff", csv, NULL);
    }
    return gpss_report_to_text(report);
}

static void write_report(gpointer self, const char *path)
{
    if (!get_run_report(self))
        return;
    g_autofree char *contents = format_for_file(get_run_report(self)->classic, path);
    g_autoptr(GError) error = NULL;
    gpss_write_output(path, contents, strlen(contents), &error);
    wb_report_saved(self, path, error);
}

static void save_report_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbReportPanel *self = data;
    const WbFileType types[] = {
        {_("Classic text"), "txt"}, {_("CSV table"), "csv"}, {"JSON", "json"}, {NULL}};
    g_autofree char *name = wb_document_suggest_name(self->panel.document, "-report.txt");
    wb_choose_save(data, _("Save the Report"), name, types, write_report, self);
}

static void add_measure_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbReportPanel *self = data;
    show_page(self, "tables");
    wb_edit_measure(data, self->panel.document, -1, "", "");
}

static void keep_run_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbReportPanel *self = data;
    const char *name = wb_history_keep_current(wb_document_get_history(self->panel.document));
    if (!name)
        return;
    g_autofree char *text = g_strdup_printf(_("Kept as “%s”"), name);
    wb_toast_with_action(data, text, _("History"), "win.report-page::history");
}

static void import_report(gpointer data, const char *path)
{
    WbReportPanel *self = data;
    g_autoptr(GError) error = NULL;
    if (!self->panel.document)
        return;
    if (wb_history_import(wb_document_get_history(self->panel.document), path, &error))
        show_page(self, "history");
    else
        wb_show_message(data, _("The Report Cannot Be Read"), error->message);
}

static void compare_report_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const WbFileType types[] = {{_("Reports"), "gpr txt rtf"}, {_("All files")}, {NULL}};
    wb_choose_open(self, _("Compare with a Saved Report"), types, true, import_report, self);
}

static void model_added_cb(gpointer data, const char *name)
{
    WbReportPanel *self = data;
    wb_history_compare_model(wb_document_get_history(self->panel.document), name);
    show_page(self, "history");
}

static void compare_model_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    wb_choose_other_model(self, model_added_cb);
}

static void unit_given_cb(gpointer document, const char *id, GtkWidget *field)
{
    g_autofree char *unit = wb_entry_dup_trimmed(field);
    gpss_project_set_time_unit(wb_document_get_project(document), unit);
    wb_document_project_changed(document);
}

static void time_unit_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbReportPanel *self = data;
    const char *unit = gpss_project_get_time_unit(wb_document_get_project(self->panel.document));
    GtkWidget *field = wb_dialog_entry_new(_("Time Unit"), unit, C_("time unit", "min"));
    wb_ask_for(data, _("Time Unit"), _("What one unit of model time is called in explanations."),
               field, _("_Save"), unit_given_cb, self->panel.document);
}

static void attach(WbPanel *panel)
{
    static const WbCommand commands[] = {
        {{"report-page", report_page_cb, "s"}},
        {{"copy-report", copy_report_cb}},
        {{"save-report", save_report_cb}},
        {{"add-measure", add_measure_cb}},
        {{"keep-run", keep_run_cb}},
        {{"compare-report", compare_report_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"compare-model", compare_model_cb}, .flags = WB_COMMAND_NEEDS_DOCUMENT},
        {{"time-unit", time_unit_cb}},
    };
    wb_window_add_commands(panel->window, commands, G_N_ELEMENTS(commands), panel);
    wb_window_add_strip(panel->window, g_object_new(WB_TYPE_LIVE_BAR, NULL));
    refresh(WB_REPORT_PANEL(panel));
}

static void wb_report_panel_dispose(GObject *object)
{
    WbReportPanel *self = WB_REPORT_PANEL(object);
    g_clear_object(&self->results_signals);
    G_OBJECT_CLASS(wb_report_panel_parent_class)->dispose(object);
}

static void wb_report_panel_class_init(WbReportPanelClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    WB_PANEL_CLASS(class)->attach = attach;
    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_report_panel_dispose;
    g_type_ensure(WB_TYPE_TABLES_PAGE);
    g_type_ensure(WB_TYPE_HISTORY_PAGE);
    g_type_ensure(WB_TYPE_FAULTS_NOTICE);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/report/report-panel.ui"));
    gtk_widget_class_bind_template_child(widget, WbReportPanel, pages);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, tables_or_empty);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, text_or_empty);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, tables);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, history);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, faults);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, text);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, status_row);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, status);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, rerun);
    gtk_widget_class_bind_template_child(widget, WbReportPanel, choices);
    gtk_widget_class_bind_template_callback(widget, refresh);
    gtk_widget_class_bind_template_callback(widget, follow_mapping);
    gtk_widget_class_bind_template_callback(widget, chosen_cb);
}

static void wb_report_panel_init(WbReportPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_text_buffer_set_enable_undo(gtk_text_view_get_buffer(self->text), FALSE);
    wb_panel_on_document(self, "line-selected", G_CALLBACK(line_selected_cb));
    wb_panel_on_document(self, "project-changed", G_CALLBACK(refresh));
    self->results_signals = g_signal_group_new(WB_TYPE_RESULTS);
    g_signal_group_connect_swapped(self->results_signals, "changed", G_CALLBACK(refresh), self);
}
