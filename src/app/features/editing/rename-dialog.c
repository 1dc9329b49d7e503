#include "app/features/editing/rename-dialog.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "lang/editing/command-files.h"
#include "lang/editing/uses.h"

enum {
    TALLEST_LIST = 150
};

typedef struct {
    GpssModel *model;
    GpssSpan at;
    char *old;
    GPtrArray *command_files; /* NULL for a local name */
    GpssEdits *edits;         /* NULL while there is an objection */
    GtkWidget *dialog, *entry;
    GtkLabel *objection;
} Form;

static void free_form(gpointer data)
{
    Form *form = data;
    g_clear_pointer(&form->edits, gpss_edits_free);
    g_clear_pointer(&form->command_files, g_ptr_array_unref);
    gpss_model_unref(form->model);
    g_free(form->old);
    g_free(form);
}

static void check_form(Form *form)
{
    g_autofree char *name = wb_entry_dup_trimmed(form->entry);
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&form->edits, gpss_edits_free);
    form->edits = gpss_rename(form->model, form->at, name, &error);
    if (form->edits && form->command_files &&
        !gpss_command_files_rename(form->command_files, form->old, name, &error))
        g_clear_pointer(&form->edits, gpss_edits_free);
    gtk_label_set_text(form->objection, error ? error->message : "");
    wb_enable_answer(form->dialog, form->edits != NULL);
}

static void answer_cb(gpointer document, const char *id, GtkWidget *box)
{
    const Form *form = g_object_get_data(G_OBJECT(box), "form");
    g_autofree char *name = wb_entry_dup_trimmed(form->entry);
    if (form->edits && form->command_files)
        wb_document_rename(document, form->edits, form->command_files, form->old, name);
    else if (form->edits)
        wb_document_apply_edits(document, form->edits);
}

static void ticked_cb(GtkCheckButton *check, Form *form)
{
    GpssCommandFile *file = g_object_get_data(G_OBJECT(check), "file");
    file->follows = gtk_check_button_get_active(check);
    check_form(form);
}

static void offer_command_files(Form *form, GtkWidget *box)
{
    GtkWidget *list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (guint i = 0; form->command_files && i < form->command_files->len; i++) {
        GpssCommandFile *file = form->command_files->pdata[i];
        if (!file->has_name)
            continue;
        g_autofree char *label = g_strdup_printf(_("Also in %s"), file->name);
        GtkWidget *check = wb_box_add(list, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label,
                                                         "active", file->follows, NULL));
        g_object_set_data(G_OBJECT(check), "file", file);
        g_signal_connect(check, "toggled", G_CALLBACK(ticked_cb), form);
    }
    wb_box_add(box,
               g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "visible",
                            gtk_widget_get_first_child(list) != NULL, "propagate-natural-height",
                            TRUE, "max-content-height", TALLEST_LIST, NULL));
}

static char *describe_uses(const GpssModel *model, const GArray *uses, const char *name)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GString) files = g_string_new(NULL);
    int32_t last = -1;

    g_string_printf(text, P_("%s stands in %u place.", "%s stands in %u places.", uses->len), name,
                    uses->len);
    for (guint i = 0; i < uses->len && model->n_files > 1; i++) {
        int32_t file = g_array_index(uses, GpssNameUse, i).span.file;

        if (file != last)
            g_string_append_printf(files, "%s%s", i > 0 ? ", " : "", model->files[file].name);
        last = file;
    }
    if (files->len > 0)
        g_string_append_printf(g_string_append_c(text, ' '), _("Files to change: %s."), files->str);
    return g_string_free(text, FALSE);
}

void wb_ask_rename(GtkWidget *parent, WbDocument *document, const GArray *uses)
{
    Form *form = g_new0(Form, 1);
    form->model = gpss_model_ref(wb_document_get_model(document));
    form->at = g_array_index(uses, GpssNameUse, 0).span;
    form->old = gpss_model_dup_text(form->model, form->at);
    if (gpss_uses_are_global(uses))
        form->command_files = wb_document_find_command_files(document, form->old);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    g_object_set_data_full(G_OBJECT(box), "form", form, free_form);
    form->entry = wb_box_add(box, wb_dialog_entry_new(_("New name"), form->old, NULL));
    offer_command_files(form, box);
    form->objection = wb_box_add(box, wb_problem_label_new());
    g_autofree char *body = describe_uses(form->model, uses, form->old);
    form->dialog = wb_ask_for(parent, _("Rename"), body, box, _("_Rename"), answer_cb, document);
    gtk_widget_grab_focus(form->entry);
    g_signal_connect_swapped(form->entry, "changed", G_CALLBACK(check_form), form);
    check_form(form);
}
