#include "app/editor/model-button.h"

#include "app/document/parts.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

static WbDocument *get_document(gpointer widget)
{
    return g_object_get_data(widget, "document");
}

/* NULL if it is a model by itself. */
static char *dup_model_name(WbDocument *document)
{
    const char *closed = wb_document_get_closed_model(document);
    WbDocument *main = wb_document_get_main(document);
    if (closed)
        return g_filename_display_basename(closed);
    return main != document ? g_strdup(wb_document_get_title(main)) : NULL;
}

static char *dup_label(const char *model_name)
{
    return model_name ? g_strdup_printf(_("Part of %s"), model_name) : g_strdup(_("On its own"));
}

static void update(GtkWidget *button)
{
    g_autoptr(GPtrArray) models = wb_document_list_models(get_document(button));
    g_autofree char *name = dup_model_name(get_document(button));
    g_autofree char *text = dup_label(name);
    gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(GTK_MENU_BUTTON(button))), text);
    wb_name_widget(button, text);
    gtk_widget_set_visible(button, name || models->len > 0);
}

/* The rows are the open models, or else the closed one; and last of all, none. */
static void chosen_cb(GtkWidget *button, GtkListBoxRow *row)
{
    WbDocument *document = get_document(button);
    g_autoptr(GPtrArray) models = wb_document_list_models(document);
    guint index = (guint)gtk_list_box_row_get_index(row);
    gtk_menu_button_popdown(GTK_MENU_BUTTON(button));
    if (index < models->len)
        wb_document_visit(models->pdata[index]);
    if (index == 0 && wb_document_get_closed_model(document))
        wb_document_reopen_model(document);
    else
        wb_document_set_alone(document, index >= models->len);
}

static void add_row(GtkWidget *list, const char *model_name)
{
    g_autofree char *text = dup_label(model_name);
    gtk_list_box_append(GTK_LIST_BOX(list),
                        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL));
}

static void fill_popover(GtkMenuButton *button, gpointer data)
{
    g_autoptr(GPtrArray) models = wb_document_list_models(get_document(button));
    g_autofree char *name = dup_model_name(get_document(button));
    GtkWidget *list = wb_menu_button_set_list(button, G_CALLBACK(chosen_cb));
    for (guint i = 0; i < models->len; i++)
        add_row(list, wb_document_get_title(models->pdata[i]));
    if (models->len == 0)
        add_row(list, name);
    add_row(list, NULL);
}

GtkWidget *wb_model_button_new(WbDocument *document)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "max-width-chars", 28, "width-chars", 12, NULL);
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE, "has-frame",
                     FALSE, "direction", GTK_ARROW_UP, "tooltip-text",
                     _("The model that runs from this tab, and that the panels show"), NULL);
    gtk_widget_add_css_class(button, "encoding-button");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_popover, NULL, NULL);
    g_object_set_data(G_OBJECT(button), "document", document);
    wb_document_follow_analysis(document, "changed", G_CALLBACK(update), button);
    update(button);
    return button;
}
