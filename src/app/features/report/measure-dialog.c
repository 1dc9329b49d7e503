#include "app/features/report/measure-dialog.h"

#include "app/document/results.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "report/measure.h"

typedef struct {
    WbDocument *document;
    int index;
    GtkWidget *dialog;
    GtkEditable *name, *expression, *expected;
    GtkLabel *problem;
} Form;

static int find_measure(WbDocument *document, const char *name)
{
    return gpss_user_measures_find(wb_results_get_measures(wb_document_get_results(document)),
                                   name);
}

void wb_remove_measure(WbDocument *document, guint index)
{
    WbResults *results = wb_document_get_results(document);
    g_autoptr(GArray) measures = gpss_user_measures_copy(wb_results_get_measures(results));
    if (index < measures->len)
        wb_results_set_measures(results, g_array_remove_index(measures, index));
}

/* A measure left without a name goes by its expression. */
static char *dup_name(const Form *form)
{
    g_autofree char *name = wb_entry_dup_trimmed(form->name);
    return wb_entry_dup_trimmed(*name ? form->name : form->expression);
}

/* NULL if it is a sound expression, or empty. */
static char *dup_problem(const Form *form, GtkEditable *entry)
{
    g_autofree char *text = wb_entry_dup_trimmed(entry);
    GpssSettings settings = wb_document_get_settings(form->document);
    g_autoptr(GpssModel) parsed = gpss_model_new_expression(text, &settings);
    for (int32_t i = 0; *text && i < parsed->n_diagnostics; i++)
        if (parsed->diagnostics[i].severity == GPSS_SEVERITY_ERROR)
            return g_strconcat(parsed->diagnostics[i].message, "\n", parsed->diagnostics[i].remedy,
                               NULL);
    return NULL;
}

static void check_form(Form *form)
{
    g_autofree char *name = dup_name(form), *expression = wb_entry_dup_trimmed(form->expression);
    int namesake = find_measure(form->document, name);
    g_autofree char *problem = namesake >= 0 && namesake != form->index
                                   ? g_strdup(_("Another measure has this name."))
                                   : dup_problem(form, form->expression);
    if (!problem)
        problem = dup_problem(form, form->expected);
    gtk_label_set_text(form->problem, problem ? problem : "");
    wb_enable_answer(form->dialog, *expression && !problem);
}

static void answer_cb(gpointer document, const char *id, GtkWidget *extra)
{
    const Form *form = g_object_get_data(G_OBJECT(extra), "form");
    g_autofree char *name = dup_name(form), *expression = wb_entry_dup_trimmed(form->expression);
    g_autofree char *expected = wb_entry_dup_trimmed(form->expected);
    WbResults *results = wb_document_get_results(document);
    g_autoptr(GArray) measures = gpss_user_measures_copy(wb_results_get_measures(results));
    GpssUserMeasure *measure = gpss_user_measures_put(
        measures, form->index < (int)measures->len ? form->index : -1, name, expression);
    measure->expected = *expected ? g_steal_pointer(&expected) : NULL;
    wb_results_set_measures(results, measures);
}

static GtkEditable *add_entry(GtkGrid *grid, const char *title, const char *text,
                              const char *example)
{
    GtkWidget *entry = wb_dialog_entry_new(title, text, example);
    wb_grid_add_row(grid, title, entry);
    return GTK_EDITABLE(entry);
}

static void free_form(gpointer form)
{
    g_object_unref(((Form *)form)->document);
    g_free(form);
}

void wb_edit_measure(GtkWidget *parent, WbDocument *document, int index, const char *name,
                     const char *expression)
{
    GtkGrid *grid = wb_grid_new();
    Form *form = g_new0(Form, 1);
    g_object_set_data_full(G_OBJECT(grid), "form", form, free_form);
    form->document = g_object_ref(document);
    form->index = index;
    form->expression = add_entry(grid, _("Expression"), expression, "N$Lost/N$Came");
    form->name = add_entry(grid, C_("title", "Name"), name, _("Share of refusals"));
    const GArray *measures = wb_results_get_measures(wb_document_get_results(document));
    const char *expected = index >= 0 && index < (int)measures->len
                               ? g_array_index(measures, GpssUserMeasure, index).expected
                               : NULL;
    form->expected = add_entry(grid, C_("value", "Expected"), expected, _("If known: 480/12"));
    form->problem = wb_problem_label_new();
    wb_grid_add_wide(grid, form->problem);

    form->dialog = wb_ask_for(parent, index < 0 ? _("Add a Measure") : _("Edit the Measure"),
                              _("Any expression of SNAs and names. It is worked out beside each "
                                "report, and does not change the run."),
                              grid, index < 0 ? _("_Add") : _("_Save"), answer_cb, document);
    g_signal_connect_swapped(form->name, "changed", G_CALLBACK(check_form), form);
    g_signal_connect_swapped(form->expression, "changed", G_CALLBACK(check_form), form);
    g_signal_connect_swapped(form->expected, "changed", G_CALLBACK(check_form), form);
    check_form(form);
    gtk_widget_grab_focus(GTK_WIDGET(form->expression));
}
