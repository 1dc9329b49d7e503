#include "app/features/study/number-dialog.h"

#include "app/editor/editor.h"
#include "app/shell/window.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "lang/editing/constants.h"

typedef struct {
    WbDocument *document;
    GpssModel *model;
    GArray *literals;
    WbNamedFunc done;
    GtkWidget *dialog, *name;
    GtkDropDown *numbers;
    GtkLabel *problem;
    GpssEdits *edits; /* NULL while there is a problem */
} Form;

static void free_form(gpointer data)
{
    Form *form = data;
    g_object_unref(form->document);
    g_array_unref(form->literals);
    gpss_model_unref(form->model);
    g_clear_pointer(&form->edits, gpss_edits_free);
    g_free(form);
}

static const GpssLiteral *get_literal(const Form *form)
{
    return &g_array_index(form->literals, GpssLiteral, gtk_drop_down_get_selected(form->numbers));
}

static void check_form(Form *form)
{
    GpssSpan span = get_literal(form)->expr->span;
    g_autofree char *name = wb_entry_dup_trimmed(form->name);
    g_autoptr(GpssFiles) files = wb_document_new_files(form->document);
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&form->edits, gpss_edits_free);
    form->edits = gpss_name_literal(form->model, span, name, files, &error);
    gtk_label_set_text(form->problem, error && *name ? error->message : "");
    wb_enable_answer(form->dialog, form->edits != NULL);
}

static void number_chosen_cb(Form *form)
{
    g_autofree char *name = gpss_literal_suggest_name(form->model, get_literal(form));
    gtk_editable_set_text(GTK_EDITABLE(form->name), name);
    wb_document_select_line(
        form->document, wb_line_of_span(form->model, get_literal(form)->expr->span), form->dialog);
    check_form(form);
}

static void answer_cb(gpointer parent, const char *id, GtkWidget *extra)
{
    const Form *form = g_object_get_data(G_OBJECT(extra), "form");
    g_autofree char *name = wb_entry_dup_trimmed(form->name);
    /* The file may have been reloaded meanwhile. */
    if (!form->edits || !wb_document_apply_edits(form->document, form->edits))
        return;
    wb_document_translate(form->document);
    form->done(parent, name);
}

static char *describe(const GpssModel *model, const GpssLiteral *literal)
{
    g_autofree char *number = gpss_model_dup_text(model, literal->expr->span);
    g_autofree char *verb = literal->statement
                                ? gpss_model_dup_text(model, literal->statement->verb_span)
                                : g_strdup("PROCEDURE");
    GpssSpan span = literal->expr->span;
    if (span.file != 0)
        return g_strdup_printf(_("%s in %s, line %d of %s"), number, verb, span.line,
                               model->files[span.file].name);
    return g_strdup_printf(_("%s in %s, line %d"), number, verb, span.line);
}

static void list_numbers(Form *form, GpssSpan cursor)
{
    GpssSpan line = {cursor.file, cursor.line};
    const GpssLiteral *touched = gpss_literals_find(form->literals, cursor);
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    guint chosen = 0;
    for (guint i = 0; i < form->literals->len; i++) {
        const GpssLiteral *literal = &g_array_index(form->literals, GpssLiteral, i);
        g_ptr_array_add(choices, describe(form->model, literal));
        if (literal == touched)
            chosen = i;
        else if (!touched && gpss_span_compare(literal->expr->span, line) < 0)
            chosen = i + 1;
    }
    wb_drop_down_set(form->numbers, (const char *const *)choices->pdata,
                     chosen < choices->len ? chosen : 0);
}

void wb_name_number(GtkWidget *parent, WbDocument *document, WbNamedFunc done)
{
    GpssModel *model = wb_document_translate(document);
    g_autoptr(GArray) literals = gpss_literals_list(model);
    if (literals->len == 0) {
        wb_toast(parent, _("The model has no number that lacks a name"));
        return;
    }
    GtkGrid *grid = wb_grid_new();
    Form *form = g_new(Form, 1);
    *form = (Form){
        .document = g_object_ref(document),
        .model = gpss_model_ref(model),
        .literals = g_steal_pointer(&literals),
        .done = done,
        .name = wb_dialog_entry_new(_("Name"), NULL, NULL),
        .numbers = wb_drop_down_new(C_("of the model", "Number")),
        .problem = wb_problem_label_new(),
    };
    g_object_set_data_full(G_OBJECT(grid), "form", form, free_form);
    wb_grid_add_row(grid, C_("of the model", "Number"), form->numbers);
    wb_grid_add_row(grid, _("Name"), form->name);
    wb_grid_add_wide(grid, form->problem);
    GtkWidget *editor = wb_window_get_editor(WB_WINDOW(gtk_widget_get_root(parent)));
    list_numbers(form, wb_editor_get_cursor(WB_EDITOR(editor), model));

    form->dialog =
        wb_ask_for(parent, _("Turn a Number into a Constant"),
                   _("The number moves to an EQU line, where a study or a slider can vary it."),
                   grid, _("_Make a Constant"), answer_cb, parent);
    g_signal_connect_swapped(form->name, "changed", G_CALLBACK(check_form), form);
    g_signal_connect_swapped(form->numbers, "notify::selected", G_CALLBACK(number_chosen_cb), form);
    number_chosen_cb(form);
    gtk_widget_grab_focus(form->name);
}
