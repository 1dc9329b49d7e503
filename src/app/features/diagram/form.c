#include "app/features/diagram/form.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

static bool finish(WbDocument *document, GpssRewrite *rewrite)
{
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    return gpss_rewrite_finish(rewrite, files);
}

void wb_carry_out(GtkWidget *parent, WbDocument *document, GpssRewrite *rewrite)
{
    if (!g_str_equal(wb_document_translate(document)->files[0].text,
                     rewrite->model->files[0].text)) {
        wb_toast(parent, _("The model has changed meanwhile. Try again."));
        return;
    }
    if (finish(document, rewrite)) {
        wb_document_replace_text(document, rewrite->result->files[0].text);
        wb_document_translate(document);
    } else {
        wb_show_message(parent, _("That Cannot Be Done Here"), rewrite->refusal);
    }
    if (rewrite->place.line > 0)
        wb_document_select_line(document, wb_line_of_span(rewrite->model, rewrite->place), NULL);
}

static void free_form(gpointer data)
{
    WbForm *form = data;
    form->class->clear(form);
    gpss_model_unref(form->model);
    g_object_unref(form->document);
    g_free(form);
}

gpointer wb_form_new(const WbFormClass *class, gsize size, WbDocument *document, GpssModel *model)
{
    WbForm *form = g_malloc0(size);
    *form = (WbForm){class, g_object_ref(document), gpss_model_ref(model), .grid = wb_grid_new()};
    g_object_set_data_full(G_OBJECT(form->grid), "form", form, free_form);
    return form;
}

void wb_form_add_row(WbForm *form, const char *title, GtkWidget *field)
{
    g_object_set_data(G_OBJECT(field), "title", wb_grid_add_row(form->grid, title, field));
}

void wb_form_show_row(GtkWidget *field, bool visible)
{
    gtk_widget_set_visible(field, visible);
    gtk_widget_set_visible(g_object_get_data(G_OBJECT(field), "title"), visible);
}

GtkWidget *wb_form_new_entry(WbForm *form, const char *name, const char *text, const char *example,
                             int chars)
{
    GtkWidget *entry = wb_entry_new(name, text, example, chars);
    gtk_entry_set_activates_default(GTK_ENTRY(entry), TRUE);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(wb_form_check), form);
    return entry;
}

GtkWidget *wb_form_add_entry(WbForm *form, const char *name, const char *text, const char *example,
                             int chars)
{
    GtkWidget *entry = wb_form_new_entry(form, name, text, example, chars);
    wb_form_add_row(form, name, entry);
    return entry;
}

GtkDropDown *wb_form_new_choice(WbForm *form, const char *name, const char *const *choices,
                                guint chosen)
{
    GtkDropDown *choice = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(choices));
    gtk_drop_down_set_selected(choice, chosen);
    wb_name_widget(choice, name);
    g_signal_connect_swapped(choice, "notify::selected", G_CALLBACK(wb_form_check), form);
    return choice;
}

static GpssRewrite *make_gesture(WbForm *form)
{
    GpssRewrite *rewrite = gpss_rewrite_new(form->model);
    form->class->make(form, rewrite);
    return rewrite;
}

void wb_form_check(WbForm *form)
{
    if (!form->dialog || form->is_checking)
        return;
    form->is_checking = true;
    g_autoptr(GpssRewrite) rewrite = make_gesture(form);
    bool is_sound = finish(form->document, rewrite);
    g_autofree char *problem =
        !is_sound && rewrite->place.line > 0
            ? g_strdup_printf(_("Line %d: %s"), rewrite->place.line, rewrite->refusal)
            : g_strdup(rewrite->refusal);
    gtk_label_set_text(form->problem, problem ? problem : "");
    wb_enable_answer(form->dialog, is_sound);
    if (form->class->show)
        form->class->show(form, is_sound ? rewrite : NULL);
    form->is_checking = false;
}

static void answer_cb(gpointer parent, const char *id, GtkWidget *grid)
{
    WbForm *form = g_object_get_data(G_OBJECT(grid), "form");
    g_autoptr(GpssRewrite) rewrite = make_gesture(form);
    wb_carry_out(parent, form->document, rewrite);
}

/* Fields still notify while they are torn down. */
static void closed_cb(WbForm *form)
{
    form->dialog = NULL;
}

void wb_form_present(WbForm *form, GtkWidget *parent, const char *heading, const char *action,
                     GtkWidget *focus)
{
    form->problem = wb_problem_label_new();
    gtk_label_set_width_chars(form->problem, 40);
    wb_grid_add_wide(form->grid, form->problem);
    form->dialog = wb_ask_for(parent, heading, "", form->grid, action, answer_cb, parent);
    g_signal_connect_swapped(form->grid, "unmap", G_CALLBACK(closed_cb), form);
    wb_form_check(form);
    if (focus)
        gtk_widget_grab_focus(focus);
}
