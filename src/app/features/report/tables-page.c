#include "app/features/report/tables-page.h"

#include "app/document/results.h"
#include "app/features/report/findings-list.h"
#include "app/features/report/measure-dialog.h"
#include "app/support/resources.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "app/widgets/section.h"
#include "base/i18n.h"
#include "lang/outcomes.h"
#include "project/measures.h"
#include "report/explain.h"

enum {
    MEASURES =
        GPSS_N_PARTS, /* these three are no part of the standard report, and have like columns */
    OUTCOMES,
    DUTY,
    N_TABLES,
};

/* Results come first; what only describes the model comes last, and folded. */
static const struct {
    GpssPart part;
    bool folded;
} page_order[N_TABLES] = {
    {MEASURES},
    {GPSS_SECTION_FACILITIES},
    {GPSS_SECTION_QUEUES},
    {GPSS_SECTION_STORAGES},
    {DUTY},
    {OUTCOMES},
    {GPSS_SECTION_TABLES},
    {GPSS_PART_CLASSES},
    {GPSS_SECTION_CHAINS},
    {GPSS_SECTION_XACT_GROUPS},
    {GPSS_SECTION_NUMERIC_GROUPS},
    {GPSS_SECTION_SWITCHES},
    {GPSS_SECTION_SAVEVALUES},
    {GPSS_SECTION_BLOCKS},
    {GPSS_SECTION_GENERAL},
    {GPSS_SECTION_MATRICES, true},
    {GPSS_PART_ELEMENTS, true},
    {GPSS_SECTION_NAMES, true},
    {GPSS_SECTION_CEC, true},
    {GPSS_PART_CEC_PARAMETERS, true},
    {GPSS_SECTION_FEC, true},
    {GPSS_PART_FEC_PARAMETERS, true},
};

typedef struct {
    WbTablesPage *page;
    GpssPart part;
    WbSection *section; /* NULL until the part first has rows */
} Table;

struct _WbTablesPage {
    GtkBox parent;
    GtkBox *sections;
    WbFindingsList *findings;
    GtkLabel *explanation;
    GMenuModel *figure_menu, *measure_menu;

    Table tables[N_TABLES];
    Table *current; /* that has the selected cell, or NULL */
    WbDocument *document;
    GpssRunReport *run_report;
};

G_DEFINE_FINAL_TYPE(WbTablesPage, wb_tables_page, GTK_TYPE_BOX)

static GpssSheet *get_sheet(const Table *table)
{
    const GpssRunReport *run_report = table->page->run_report;
    if (!run_report)
        return NULL;
    if (table->part < MEASURES)
        return run_report->spelled->parts[table->part];
    GpssSheet *sheet = table->part == MEASURES ? run_report->measures
                       : table->part == DUTY   ? run_report->duty
                                               : run_report->outcomes;
    return sheet && sheet->cells->len > 0 ? sheet : NULL;
}

/* The view trails the report for a moment while the tables are being filled. */
static bool has_row(const Table *table, guint row)
{
    return get_sheet(table) && row < gpss_sheet_count_rows(get_sheet(table));
}

static void look_at_cell(guint row, guint column, WbCellLook *look, gpointer data)
{
    const Table *table = data;
    if (!has_row(table, row))
        return;
    const GpssCell *cell = gpss_sheet_get_cell(get_sheet(table), row, column);
    if (table->part >= MEASURES) {
        look->css_class = column == GPSS_MEASURE_VALUE && cell->text ? "dim-label" : NULL;
        if (table->part == DUTY && column == GPSS_MEASURE_VALUE)
            look->bar = cell->number;
        return;
    }
    if (gpss_part_get_layout(table->part)->fields[column].kind == GPSS_FIELD_SHARE)
        look->bar = cell->number;
    else if (table->part == GPSS_PART_CLASSES && column == get_sheet(table)->columns->len - 1)
        look->bar = cell->number / 100;
    else if (table->part == GPSS_SECTION_BLOCKS &&
             gpss_report_get_number(table->page->run_report->report, table->part, row, "entries") ==
                 0)
        look->css_class = "dim-label";
}

static char *explain_cell(guint row, guint column, gpointer data)
{
    const Table *table = data;
    if (!has_row(table, row))
        return NULL;
    if (table->part == DUTY)
        return g_strdup(column <= GPSS_MEASURE_VALUE
                            ? _("The share of the time on duty that went on customers. Time taken "
                                "by shifts, breaks and breakdowns is left out.")
                            : _("How many units were on duty, on average over the whole run."));
    if (table->part >= MEASURES) {
        const GpssCell *cells = gpss_sheet_get_cell(get_sheet(table), row, 0);
        g_autofree char *value = gpss_cell_to_prose(&cells[GPSS_MEASURE_VALUE]);
        return g_strdup_printf("%s: %s", cells[GPSS_MEASURE_EXPRESSION].text, value);
    }
    return gpss_report_explain(
        table->page->run_report->spelled, table->part, row, column,
        gpss_project_get_time_unit(wb_document_get_project(table->page->document)));
}

/* Scripts read saved tables, so those keep the names of the classic report. */
static GpssSheet *dup_sheet_to_save(gpointer data)
{
    const Table *table = data;
    return table->part < MEASURES && get_sheet(table)
               ? gpss_sheet_ref(table->page->run_report->report->parts[table->part])
               : NULL;
}

static bool get_selected(WbTablesPage *self, guint *row, guint *column)
{
    return self->current &&
           wb_sheet_view_get_selected(wb_section_get_view(self->current->section), row, column) &&
           has_row(self->current, *row);
}

/* The selected cell as a measure; false if no expression gives it. */
static bool dup_selected_measure(WbTablesPage *self, char **name, char **expression)
{
    guint row, column;
    if (!get_selected(self, &row, &column) || !self->run_report->snapshot)
        return false;
    GpssPart part = self->current->part;
    if (part >= MEASURES) {
        const GpssCell *cells = gpss_sheet_get_cell(get_sheet(self->current), row, 0);
        *name = g_strdup(cells[GPSS_MEASURE_NAME].text);
        *expression = g_strdup(cells[GPSS_MEASURE_EXPRESSION].text);
        return true;
    }
    *expression = gpss_report_dup_expression(self->run_report->report, part, row, column);
    if (*expression)
        *name = gpss_report_suggest_measure_name(self->run_report->report, part, row, column);
    return *expression != NULL;
}

static void show_explanation(WbTablesPage *self)
{
    guint row, column;
    g_autofree char *text =
        get_selected(self, &row, &column) ? explain_cell(row, column, self->current) : NULL;
    const char *shown = text ? text : _("Select a figure to see what it means.");
    if (g_strcmp0(shown, gtk_label_get_text(self->explanation)) != 0)
        gtk_label_set_text(self->explanation, shown);
    gtk_widget_set_css_classes(GTK_WIDGET(self->explanation),
                               (const char *[]){text ? NULL : "dim-label", NULL});

    g_autofree char *name = NULL, *expression = NULL;
    bool measurable = dup_selected_measure(self, &name, &expression);
    bool own = measurable && self->current->part == MEASURES;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "figure.measure", measurable && !own);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "figure.study", measurable);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "figure.plot", measurable);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "measure.edit", own);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "measure.remove", own);
}

/* Lines are those of the text as it is now, which may have been edited since the run. */
static const GpssModel *get_model(WbTablesPage *self)
{
    if (!self->run_report || !self->run_report->snapshot)
        return NULL;
    return wb_results_is_stale(wb_document_get_results(self->document))
               ? wb_document_get_model(self->document)
               : self->run_report->snapshot->model;
}

static void go_to_line(WbTablesPage *self, GpssPart part, guint row)
{
    if (part == DUTY)
        part = (GpssPart)gpss_duty_find_server(self->run_report->snapshot, &row);
    if (part == OUTCOMES) {
        g_autoptr(GArray) outcomes = gpss_model_list_outcomes(self->run_report->snapshot->model);
        row = (guint)g_array_index(outcomes, GpssOutcome, row).block - 1;
        part = GPSS_SECTION_BLOCKS;
    }
    const GpssModel *model = get_model(self);
    const GpssStatement *statement =
        model && part != MEASURES
            ? gpss_report_find_statement(self->run_report->report, part, row, model)
            : NULL;
    const GArray *lines = part != MEASURES ? self->run_report->report->lines[part] : NULL;
    if (statement)
        wb_document_select_line(self->document, wb_line_of_statement(model, statement), self);
    else if (lines)
        wb_document_select_line(self->document,
                                (WbLine){NULL, (int)g_array_index(lines, guint, row)}, self);
}

static void cell_selected_cb(WbSheetView *view, guint row, guint column, Table *table)
{
    WbTablesPage *self = table->page;
    for (Table *other = self->tables; other < self->tables + N_TABLES; other++)
        if (other != table && other->section)
            wb_sheet_view_select_row(wb_section_get_view(other->section), -1);
    self->current = table;
    show_explanation(self);
    if (has_row(table, row))
        go_to_line(self, table->part, row);
}

static void row_activated_cb(WbSheetView *view, guint row, Table *table)
{
    gtk_widget_activate_action(GTK_WIDGET(view),
                               table->part == MEASURES ? "measure.edit" : "win.go-to-editor", NULL);
}

/* An earlier report of the run is told by its number. */
static char *dup_item_key(WbTablesPage *self, const Table *table)
{
    const char *part = table->part == OUTCOMES ? "losses"
                       : table->part == DUTY   ? "duty"
                       : table->part == MEASURES
                           ? "measures"
                           : gpss_part_get_layout(gpss_part_get_section(table->part))->key;
    const GpssSnapshot *snapshot = self->run_report->snapshot;
    bool is_earlier = snapshot && snapshot->report_number &&
                      snapshot != wb_results_find_snapshot(wb_document_get_run(self->document));
    return is_earlier ? g_strdup_printf("table:%s:%d", part, snapshot->report_number)
                      : g_strconcat("table:", part, NULL);
}

static void create_section(WbTablesPage *self, Table *table, bool folded, GtkWidget *after)
{
    table->section = wb_section_new(!folded);
    WbSheetView *view = wb_section_get_view(table->section);
    wb_sheet_view_set_hooks(
        view, &(WbSheetHooks){look_at_cell, explain_cell, table, .to_save = dup_sheet_to_save});
    wb_sheet_view_add_menu(view, table->part == MEASURES ? self->measure_menu : self->figure_menu);
    g_signal_connect(view, "cell-selected", G_CALLBACK(cell_selected_cb), table);
    g_signal_connect(view, "row-activated", G_CALLBACK(row_activated_cb), table);
    gtk_box_insert_child_after(self->sections, GTK_WIDGET(table->section), after);
}

void wb_tables_page_show(WbTablesPage *self, WbDocument *document)
{
    WbResults *results = document ? wb_document_get_results(document) : NULL;
    GpssRunReport *run_report = results ? wb_results_get_run_report(results) : NULL;
    g_autoptr(GpssRunReport) old = self->run_report;
    self->run_report = run_report ? gpss_run_report_ref(run_report) : NULL;
    bool same_document = document == self->document;
    self->document = document;
    if (!same_document) {
        GtkWidget *viewport =
            gtk_widget_get_ancestor(GTK_WIDGET(self->sections), GTK_TYPE_VIEWPORT);
        gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)), 0);
    }

    /* In mid-run the findings would come and go, and push the tables about. */
    bool settled = run_report && !wb_results_is_moving(results);
    bool stale = run_report && wb_results_is_stale(results);
    wb_findings_list_show(self->findings, settled ? run_report->findings : NULL, !stale);

    GtkWidget *before = GTK_WIDGET(self->findings);
    for (gsize i = 0; i < N_TABLES; i++) {
        Table *table = &self->tables[page_order[i].part];
        if (!table->section && get_sheet(table))
            create_section(self, table, page_order[i].folded, before);
        if (!table->section)
            continue;
        if (!same_document)
            wb_sheet_view_select_row(wb_section_get_view(table->section), -1);
        wb_section_set_sheet(table->section, get_sheet(table));
        if (get_sheet(table))
            wb_widget_take_item_key(table->section, dup_item_key(self, table));
        before = GTK_WIDGET(table->section);
    }
    show_explanation(self);
}

static const GpssStatement *find_on_line(const GpssStatement *const *statements, int32_t count,
                                         GpssSpan at)
{
    for (int32_t i = 0; i < count; i++)
        if (statements[i]->span.file == at.file && statements[i]->span.line == at.line)
            return statements[i];
    return NULL;
}

void wb_tables_page_follow_line(WbTablesPage *self)
{
    const GpssModel *model = get_model(self);
    if (!model || wb_document_get_selection_origin(self->document) == self)
        return;
    WbLine line = wb_document_get_selected_line(self->document);
    GpssSpan at = {gpss_model_find_file(model, line.path), line.number};
    const GpssStatement *statement = find_on_line(model->blocks, model->n_blocks, at);
    if (!statement)
        statement = find_on_line(model->commands, model->n_commands, at);
    self->current = NULL;
    for (Table *table = self->tables; table < self->tables + N_TABLES; table++) {
        bool searched = statement && table->part < GPSS_N_SECTIONS;
        if (table->section)
            wb_sheet_view_select_row(
                wb_section_get_view(table->section),
                searched ? gpss_report_find_row(self->run_report->report, table->part, statement)
                         : -1);
    }
    show_explanation(self);
}

static void finding_chosen_cb(WbTablesPage *self, const GpssFinding *finding)
{
    Table *table = &self->tables[finding->section];
    wb_section_reveal(table->section);
    wb_sheet_view_select_row(wb_section_get_view(table->section), (int)finding->row);
    wb_sheet_view_reveal_selection(wb_section_get_view(table->section));
    cell_selected_cb(NULL, finding->row, 0, table);
}

static void fix_wanted_cb(WbTablesPage *self, const GpssFinding *finding)
{
    if (!wb_document_apply_edits(self->document, finding->fix))
        return;
    wb_document_select_line(self->document, wb_line_of_edits(finding->fix), self);
    wb_toast_with_action(GTK_WIDGET(self), _("The table’s operands were changed"), _("Run Again"),
                         "win.run");
}

static void use_selected(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbTablesPage *self = WB_TABLES_PAGE(widget);
    g_autofree char *name = NULL, *expression = NULL;
    guint row;
    if (!dup_selected_measure(self, &name, &expression) || !get_selected(self, &row, NULL))
        return;
    if (g_str_equal(action, "figure.study") && self->current->part == OUTCOMES) {
        g_autoptr(GArray) outcomes = gpss_model_list_outcomes(self->run_report->snapshot->model);
        g_free(expression);
        expression = g_strdup(g_array_index(outcomes, GpssOutcome, row).call);
    }
    if (g_str_equal(action, "figure.study"))
        gtk_widget_activate_action(widget, "win.study-add-measure", "(ss)", name, expression);
    else if (g_str_equal(action, "figure.plot"))
        gtk_widget_activate_action(widget, "win.plot", "s", expression);
    else if (g_str_equal(action, "measure.remove"))
        wb_remove_measure(self->document, row);
    else
        wb_edit_measure(widget, self->document, g_str_equal(action, "measure.edit") ? (int)row : -1,
                        name, expression);
}

static void wb_tables_page_dispose(GObject *object)
{
    WbTablesPage *self = WB_TABLES_PAGE(object);
    g_clear_pointer(&self->run_report, gpss_run_report_unref);
    self->current = NULL;
    G_OBJECT_CLASS(wb_tables_page_parent_class)->dispose(object);
}

static void wb_tables_page_class_init(WbTablesPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = wb_tables_page_dispose;
    g_type_ensure(WB_TYPE_FINDINGS_LIST);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/report/tables-page.ui"));
    gtk_widget_class_bind_template_child(widget, WbTablesPage, sections);
    gtk_widget_class_bind_template_child(widget, WbTablesPage, findings);
    gtk_widget_class_bind_template_child(widget, WbTablesPage, explanation);
    gtk_widget_class_bind_template_child(widget, WbTablesPage, figure_menu);
    gtk_widget_class_bind_template_child(widget, WbTablesPage, measure_menu);
    gtk_widget_class_bind_template_callback(widget, finding_chosen_cb);
    gtk_widget_class_bind_template_callback(widget, fix_wanted_cb);
    gtk_widget_class_install_action(widget, "figure.measure", NULL, use_selected);
    gtk_widget_class_install_action(widget, "figure.study", NULL, use_selected);
    gtk_widget_class_install_action(widget, "figure.plot", NULL, use_selected);
    gtk_widget_class_install_action(widget, "measure.edit", NULL, use_selected);
    gtk_widget_class_install_action(widget, "measure.remove", NULL, use_selected);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Delete, 0, "measure.remove", NULL);
}

static void wb_tables_page_init(WbTablesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (GpssPart part = 0; part < N_TABLES; part++)
        self->tables[part] = (Table){self, part, NULL};
}
