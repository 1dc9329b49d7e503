#include "app/features/charts/options.h"

#include "app/features/charts/fields.h"
#include "app/features/charts/statements.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

#include <math.h>

struct _WbChartOptions {
    GtkBox parent;

    GtkWidget *histogram_box, *plot_box;
    GtkDropDown *show, *distribution, *compare;
    GtkCheckButton *declared, *automatic, *chosen, *running_mean, *second_axis;
    GtkSpinButton *runs;
    GtkEditable *first, *width, *count, *limit, *period, *expressions;
    GtkWidget *class_grid, *class_problem;
    WbChartStatements *statements;

    GpssChartSpec *spec;
    GPtrArray *comparisons; /* the name for each choice of `compare` but the first */
    guint n_runs;           /* of those; the rest are observed values */
    bool showing;           /* the controls are being set, and not by the user */
};

G_DEFINE_FINAL_TYPE(WbChartOptions, wb_chart_options, GTK_TYPE_BOX)

static guint edited_signal;

/* A copy to change, or NULL if the user has done nothing. */
static GpssChartSpec *begin_edit(WbChartOptions *self)
{
    return self->showing || !self->spec ? NULL : gpss_chart_spec_copy(self->spec);
}

static void choice_cb(WbChartOptions *self)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (!spec)
        return;
    spec->show = gtk_drop_down_get_selected(self->show);
    spec->distribution = gtk_drop_down_get_selected(self->distribution);
    spec->running_mean = gtk_check_button_get_active(self->running_mean);
    spec->second_axis = gtk_check_button_get_active(self->second_axis);
    spec->runs = gtk_spin_button_get_value_as_int(self->runs);
    g_signal_emit(self, edited_signal, 0, spec);
}

static void compare_cb(WbChartOptions *self)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (!spec)
        return;
    guint chosen = gtk_drop_down_get_selected(self->compare);
    bool wants_file = chosen > self->comparisons->len;
    const char *name = chosen > 0 && !wants_file ? self->comparisons->pdata[chosen - 1] : NULL;
    if (!wants_file) {
        gpss_chart_spec_set_observed(spec, chosen > self->n_runs ? name : NULL);
        spec->compare = g_strdup(chosen > self->n_runs ? NULL : name);
    }
    g_signal_emit(self, edited_signal, 0, spec);
    if (wants_file)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.open-data", NULL);
}

static bool read_classes(WbChartOptions *self, GpssClasses *classes)
{
    double count = NAN;
    *classes = (GpssClasses){NAN, NAN, 0};
    wb_chart_field_read_number(self->first, &classes->first_limit);
    wb_chart_field_read_number(self->width, &classes->width);
    wb_chart_field_read_number(self->count, &count);
    bool countable = count == floor(count) && count >= 2 && count <= GPSS_MAX_CLASSES;
    classes->count = countable ? (int32_t)count : 0;
    wb_widget_set_class(self->first, "error", isnan(classes->first_limit));
    wb_widget_set_class(self->width, "error", !(classes->width > 0));
    wb_widget_set_class(self->count, "error", !countable);
    bool valid = gpss_classes_are_valid(*classes);
    gtk_widget_set_visible(self->class_problem, !valid);
    return valid;
}

/* Typing in a field of the classes makes them the user's own. */
static void classes_typed_cb(WbChartOptions *self)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (!spec || !read_classes(self, &spec->classes))
        return;
    spec->binning = GPSS_BINNING_CHOSEN;
    g_signal_emit(self, edited_signal, 0, spec);
}

static void binning_cb(WbChartOptions *self, GtkCheckButton *button)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (!spec || !gtk_check_button_get_active(button))
        return;
    if (button == self->chosen) {
        classes_typed_cb(self);
        return;
    }
    spec->binning = button == self->declared ? GPSS_BINNING_DECLARED : GPSS_BINNING_AUTOMATIC;
    g_signal_emit(self, edited_signal, 0, spec);
}

static void limit_cb(WbChartOptions *self)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (spec && wb_chart_field_read_number(self->limit, &spec->limit))
        g_signal_emit(self, edited_signal, 0, spec);
}

static void period_cb(WbChartOptions *self)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (!spec || !wb_chart_field_read_number(self->period, &spec->period))
        return;
    wb_widget_set_class(self->period, "error", spec->period <= 0);
    if (!(spec->period <= 0))
        g_signal_emit(self, edited_signal, 0, spec);
}

static void expressions_cb(WbChartOptions *self)
{
    g_autoptr(GpssChartSpec) spec = begin_edit(self);
    if (!spec)
        return;
    g_strfreev(spec->expressions);
    spec->expressions = wb_chart_field_split_expressions(gtk_editable_get_text(self->expressions));
    wb_widget_set_class(self->expressions, "error", !spec->expressions[0]);
    if (spec->expressions[0])
        g_signal_emit(self, edited_signal, 0, spec);
}

static void show_classes(WbChartOptions *self, const GpssChartSpec *spec,
                         const GpssRunChart *result)
{
    bool chosen = spec->binning == GPSS_BINNING_CHOSEN;
    bool declared = spec->kind == GPSS_CHART_TABLE && spec->binning == GPSS_BINNING_DECLARED;
    gtk_widget_set_visible(GTK_WIDGET(self->declared), spec->kind == GPSS_CHART_TABLE);
    gtk_check_button_set_active(chosen     ? self->chosen
                                : declared ? self->declared
                                           : self->automatic,
                                TRUE);
    gtk_widget_set_visible(self->class_problem, FALSE);
    gtk_widget_set_sensitive(self->class_grid, chosen || result);
    if (chosen || result) {
        GpssClasses classes = chosen ? spec->classes : result->classes;
        wb_chart_field_show_number(self->first, classes.first_limit);
        wb_chart_field_show_number(self->width, classes.width);
        wb_chart_field_show_number(self->count, classes.count);
    }
    wb_chart_statements_show(self->statements, result);
}

/* The newest first, and the chosen one even if it has gone. */
static void list_comparisons(GPtrArray *names, const char *const *known, const char *chosen,
                             guint *place)
{
    guint first = names->len;
    for (const char *const *name = known; *name; name++)
        g_ptr_array_insert(names, (int)first, g_strdup(*name));
    if (chosen && !g_strv_contains(known, chosen))
        g_ptr_array_add(names, g_strdup(chosen));
    for (guint i = first; i < names->len; i++)
        *place = g_strcmp0(names->pdata[i], chosen) == 0 ? i + 1 : *place;
}

static void show_comparisons(WbChartOptions *self, const GpssChartSpec *spec,
                             const char *const *runs, const char *const *data)
{
    GPtrArray *names = self->comparisons;
    guint chosen = 0;
    g_ptr_array_set_size(names, 0);
    list_comparisons(names, runs, spec->compare, &chosen);
    self->n_runs = names->len;
    if (gpss_chart_spec_is_histogram(spec))
        list_comparisons(names, data, spec->observed, &chosen);

    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(titles, g_strdup(_("No Comparison")));
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(titles, i < self->n_runs
                                    ? g_strdup(names->pdata[i])
                                    : g_strdup_printf(_("Observed (%s)"), (char *)names->pdata[i]));
    if (gpss_chart_spec_is_histogram(spec))
        g_ptr_array_add(titles, g_strdup(_("Observed Values from a File…")));
    wb_drop_down_set(self->compare, (const char *const *)titles->pdata, chosen);
    gtk_widget_set_sensitive(GTK_WIDGET(self->compare), titles->len > 1);
}

void wb_chart_options_show(WbChartOptions *self, const GpssChartSpec *spec,
                           const GpssRunChart *result, const char *const *runs,
                           const char *const *data)
{
    self->showing = true;
    g_clear_pointer(&self->spec, gpss_chart_spec_free);
    self->spec = gpss_chart_spec_copy(spec);
    gtk_widget_set_visible(self->histogram_box, gpss_chart_spec_is_histogram(spec));
    gtk_widget_set_visible(self->plot_box, spec->kind == GPSS_CHART_PLOT);

    gtk_drop_down_set_selected(self->show, spec->show);
    gtk_drop_down_set_selected(self->distribution, spec->distribution);
    gtk_check_button_set_active(self->running_mean, spec->running_mean);
    if (gtk_spin_button_get_value_as_int(self->runs) != spec->runs)
        gtk_spin_button_set_value(self->runs, spec->runs);
    wb_chart_field_show_number(self->limit, spec->limit);
    wb_chart_field_show_number(self->period, spec->period);
    gtk_check_button_set_active(self->second_axis, spec->second_axis);
    g_autofree char *expressions = spec->expressions ? g_strjoinv("; ", spec->expressions) : NULL;
    wb_chart_field_show_text(self->expressions, expressions);
    if (gpss_chart_spec_is_histogram(spec))
        show_classes(self, spec, result);
    show_comparisons(self, spec, runs, data);
    self->showing = false;
}

static void wb_chart_options_dispose(GObject *object)
{
    g_clear_pointer(&WB_CHART_OPTIONS(object)->spec, gpss_chart_spec_free);
    g_clear_pointer(&WB_CHART_OPTIONS(object)->comparisons, g_ptr_array_unref);
    gtk_widget_dispose_template(GTK_WIDGET(object), WB_TYPE_CHART_OPTIONS);
    G_OBJECT_CLASS(wb_chart_options_parent_class)->dispose(object);
}

static void wb_chart_options_class_init(WbChartOptionsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_chart_options_dispose;
    edited_signal = g_signal_new("edited", WB_TYPE_CHART_OPTIONS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    g_type_ensure(WB_TYPE_CHART_STATEMENTS);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/charts/options.ui"));
    gtk_widget_class_bind_template_child(widget, WbChartOptions, histogram_box);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, plot_box);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, show);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, distribution);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, compare);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, declared);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, automatic);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, chosen);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, running_mean);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, second_axis);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, period);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, runs);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, first);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, width);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, count);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, limit);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, expressions);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, class_grid);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, class_problem);
    gtk_widget_class_bind_template_child(widget, WbChartOptions, statements);
    gtk_widget_class_bind_template_callback(widget, choice_cb);
    gtk_widget_class_bind_template_callback(widget, compare_cb);
    gtk_widget_class_bind_template_callback(widget, classes_typed_cb);
    gtk_widget_class_bind_template_callback(widget, binning_cb);
    gtk_widget_class_bind_template_callback(widget, limit_cb);
    gtk_widget_class_bind_template_callback(widget, period_cb);
    gtk_widget_class_bind_template_callback(widget, expressions_cb);
}

/* In the order of gpss_chart_list_laws(). */
static void list_distributions(GtkDropDown *chooser)
{
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(chooser));
    for (const GpssCandidateFamily *family = gpss_candidate_families; family->name; family++)
        gtk_string_list_append(list, g_dpgettext2(GETTEXT_PACKAGE, "distribution", family->title));
}

static void wb_chart_options_init(WbChartOptions *self)
{
    self->comparisons = g_ptr_array_new_with_free_func(g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_spin_button_set_range(self->runs, 1, GPSS_PLOT_MAX_RUNS);
    gtk_spin_button_set_increments(self->runs, 1, 10);
    list_distributions(self->distribution);
    wb_drop_down_make_shrinkable(self->show);
    wb_drop_down_make_shrinkable(self->distribution);
    wb_drop_down_make_shrinkable(self->compare);
}
