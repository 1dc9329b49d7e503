#include "app/features/study/points-table.h"

#include "app/features/study/results-common.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "study/filter.h"

enum {
    FEW_POINTS = 8 /* which need no filter */
};

struct _WbPointsTable {
    GtkBox parent;
    WbSection *section;
    GtkWidget *bar, *conditions;
    GtkDropDown *list;
    GtkLabel *count;
    GpssPointSet sets[GPSS_N_POINT_SETS]; /* in the list */
    bool is_listing, is_chosen;           /* the set, by the user */

    GpssStudyResults *results;
    GpssSheet *whole;
    char *key;      /* to its signs */
    GArray *points; /* guint: of each row */
    int selected;
};

G_DEFINE_FINAL_TYPE(WbPointsTable, wb_points_table, GTK_TYPE_BOX)

static WbSheetView *get_view(WbPointsTable *self)
{
    return wb_section_get_view(self->section);
}

/* -1 if the rows are not points. */
static int get_point(WbPointsTable *self, guint row)
{
    return self->results && self->results->plan->n_points > 1 && row < self->points->len
               ? (int)g_array_index(self->points, guint, row)
               : -1;
}

static void look_at_point(guint row, guint column, WbCellLook *look, gpointer data)
{
    const GpssStudyResults *results = ((WbPointsTable *)data)->results;
    int point = get_point(data, row);
    if (point < 0)
        return;
    if (point == results->best)
        look->css_class = "study-best";
    else if (!gpss_study_results_admit(results, (guint)point))
        look->css_class = "dim-label";
    else if (results->points[point].feasibility != GPSS_FEASIBLE_UNKNOWN)
        look->css_class = "success";
}

static char *explain_point(guint row, guint column, gpointer data)
{
    int point = get_point(data, row);
    return point < 0 ? NULL
                     : gpss_study_write_remark(((WbPointsTable *)data)->results, (guint)point);
}

static GpssSheet *spell_out(gpointer data)
{
    const WbPointsTable *self = data;
    g_autoptr(GpssStudySection) written =
        gpss_study_write_some_results(self->results, self->points, GPSS_REMARKS_IN_WORDS);
    return gpss_sheet_ref(written->sheet);
}

void wb_points_table_select(WbPointsTable *self, int point)
{
    self->selected = point;
    int row = point < 0 || !self->points ? -1 : (int)self->points->len - 1;
    while (row >= 0 && get_point(self, (guint)row) != point)
        row--;
    guint present;
    if (!wb_sheet_view_get_selected(get_view(self), &present, NULL) || (int)present != row)
        wb_sheet_view_select_row(get_view(self), row);
}

static bool has_filter(WbPointsTable *self)
{
    return self->results && self->results->plan->n_points > FEW_POINTS;
}

static void show_bar(WbPointsTable *self)
{
    gtk_widget_set_visible(self->bar, has_filter(self) && wb_section_is_expanded(self->section));
}

/* Conditions that cannot be understood, as while they are typed, filter nothing. */
static void show_rows(WbPointsTable *self)
{
    const GpssStudyPlan *plan = self->results->plan;
    GpssPointSet set =
        has_filter(self) ? self->sets[gtk_drop_down_get_selected(self->list)] : GPSS_POINTS_ALL;
    const char *typed =
        has_filter(self) ? gtk_editable_get_text(GTK_EDITABLE(self->conditions)) : "";
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&self->points, g_array_unref);
    self->points = gpss_study_filter_points(self->results, set, typed, &error);
    if (!self->points)
        self->points = gpss_study_filter_points(self->results, set, "", NULL);
    g_autofree char *count =
        g_strdup_printf(_("Points shown: %s of %s"), gpss_number_count(self->points->len).text,
                        gpss_number_count(plan->n_points).text);
    gtk_label_set_text(self->count, error ? error->message : count);
    gtk_widget_set_css_classes(GTK_WIDGET(self->count),
                               (const char *[]){error ? "warning" : "dim-label", NULL});
    bool is_whole = set == GPSS_POINTS_ALL && self->points->len == plan->n_points;
    g_autoptr(GpssSheet) sheet =
        is_whole
            ? gpss_sheet_ref(self->whole)
            : gpss_sheet_pick_rows(self->whole, (guint *)self->points->data, self->points->len);
    wb_section_set_contents(self->section, sheet->title, sheet, self->key);
    wb_mark_study_part(self->section, plan, "results", -1, 0);
    g_autofree char *filter =
        g_strjoin(":", gpss_point_set_names[set], *typed && !error ? typed : NULL, NULL);
    if (!is_whole)
        wb_mark_study_choice(self->section, "only", filter);
    if (plan->n_points > 1)
        wb_points_table_select(self, self->selected);
}

static void list_sets(WbPointsTable *self)
{
    const char *const titles[] = {_("All points"), _("The best points"), _("Within the limits"),
                                  _("On the frontier")};
    const GpssStudyPlan *plan = self->results->plan;
    GpssPointSet wanted = self->is_chosen ? self->sets[gtk_drop_down_get_selected(self->list)]
                          : plan->levels || plan->n_points > GPSS_STUDY_LEADERS
                              ? GPSS_POINTS_LEADING
                              : GPSS_POINTS_ALL;
    const char *names[GPSS_N_POINT_SETS + 1] = {0};
    guint count = 0, chosen = 0;
    for (GpssPointSet set = 0; set < GPSS_N_POINT_SETS; set++) {
        if (!gpss_study_has_point_set(self->results, set))
            continue;
        chosen = set == wanted ? count : chosen;
        self->sets[count] = set;
        names[count++] = titles[set];
    }
    self->is_listing = true;
    wb_drop_down_set(self->list, names, chosen);
    self->is_listing = false;
    gtk_widget_set_visible(GTK_WIDGET(self->list), count > 1);
}

static void forget(WbPointsTable *self)
{
    g_clear_pointer(&self->results, gpss_study_results_unref);
    g_clear_pointer(&self->whole, gpss_sheet_unref);
    g_clear_pointer(&self->key, g_free);
    g_clear_pointer(&self->points, g_array_unref);
}

void wb_points_table_show(WbPointsTable *self, const WbStudyTables *tables)
{
    forget(self);
    if (!tables) {
        self->is_chosen = false;
        gtk_editable_set_text(GTK_EDITABLE(self->conditions), "");
        wb_points_table_select(self, -1);
        wb_show_written(self->section, NULL);
        return;
    }
    self->results = gpss_study_results_ref(tables->results);
    self->whole = gpss_sheet_ref(tables->table->sheet);
    self->key = gpss_texts_join(tables->table->paragraphs, "\n");
    list_sets(self);
    show_rows(self);
    show_bar(self);
}

static void filter_changed_cb(WbPointsTable *self)
{
    if (self->results && !self->is_listing)
        show_rows(self);
}

static void set_chosen_cb(WbPointsTable *self)
{
    self->is_chosen |= !self->is_listing;
    filter_changed_cb(self);
}

static void cell_selected_cb(WbPointsTable *self, guint row)
{
    self->selected = get_point(self, row);
    g_signal_emit_by_name(self, "point-selected", self->selected < 0 ? row : (guint)self->selected);
}

static void row_activated_cb(WbPointsTable *self)
{
    g_signal_emit_by_name(self, "point-activated");
}

static void wb_points_table_dispose(GObject *object)
{
    forget(WB_POINTS_TABLE(object));
    G_OBJECT_CLASS(wb_points_table_parent_class)->dispose(object);
}

static void wb_points_table_class_init(WbPointsTableClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_points_table_dispose;
    g_signal_new("point-selected", WB_TYPE_POINTS_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_UINT);
    g_signal_new("point-activated", WB_TYPE_POINTS_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void wb_points_table_init(WbPointsTable *self)
{
    self->selected = -1;
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->section = wb_box_add(self, wb_section_new(true));
    self->list = wb_drop_down_new(_("Points to list"));
    self->conditions = wb_entry_new(_("Filter of the points"), NULL, _("Filter, as in Wait<4"), 0);
    self->count = wb_label_new(NULL, NULL);
    GtkBox *controls = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
    gtk_box_append(controls, GTK_WIDGET(self->list));
    gtk_box_append(controls, self->conditions);
    self->bar = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3,
                             "css-classes", (const char *[]){"study-filter", NULL}, NULL);
    gtk_box_append(GTK_BOX(self->bar), GTK_WIDGET(controls));
    gtk_box_append(GTK_BOX(self->bar), GTK_WIDGET(self->count));
    gtk_box_insert_child_after(GTK_BOX(self->section), self->bar,
                               gtk_widget_get_first_child(GTK_WIDGET(self->section)));

    g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(set_chosen_cb), self);
    g_signal_connect_swapped(self->conditions, "changed", G_CALLBACK(filter_changed_cb), self);
    g_signal_connect_swapped(self->section, "toggled", G_CALLBACK(show_bar), self);
    g_signal_connect_swapped(get_view(self), "cell-selected", G_CALLBACK(cell_selected_cb), self);
    g_signal_connect_swapped(get_view(self), "row-activated", G_CALLBACK(row_activated_cb), self);
    wb_sheet_view_set_hooks(get_view(self),
                            &(WbSheetHooks){look_at_point, explain_point, self, spell_out});
}
