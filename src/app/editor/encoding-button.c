#include "app/editor/encoding-button.h"

#include "app/document/document-file.h"
#include "app/support/encodings.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

static WbDocument *get_document(GtkWidget *button)
{
    return g_object_get_data(G_OBJECT(button), "document");
}

static void update(GtkWidget *button)
{
    WbDocument *document = get_document(button);
    const char *encoding = wb_document_get_format(document)->encoding;
    gtk_menu_button_set_label(GTK_MENU_BUTTON(button), encoding);
    gtk_widget_set_visible(button, !g_str_equal(encoding, "UTF-8") ||
                                       wb_document_get_chosen_encoding(document));
}

static void chosen_cb(GtkWidget *button, GtkListBoxRow *row)
{
    gtk_menu_button_popdown(GTK_MENU_BUTTON(button));
    gtk_widget_activate_action(button, "win.use-encoding", "s",
                               wb_encoding_get_name(gtk_list_box_row_get_index(row)));
    update(button);
}

static void create_popover(GtkMenuButton *button, gpointer data)
{
    if (gtk_menu_button_get_popover(button))
        return;
    GtkWidget *list = wb_menu_button_set_list(button, G_CALLBACK(chosen_cb));
    for (guint i = 0; i < WB_N_ENCODINGS; i++)
        gtk_list_box_append(
            GTK_LIST_BOX(list),
            g_object_new(GTK_TYPE_LABEL, "label", wb_encoding_get_label(i), "xalign", 0.0, NULL));
}

GtkWidget *wb_encoding_button_new(WbDocument *document)
{
    GtkWidget *button = g_object_new(
        GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "direction", GTK_ARROW_UP, "tooltip-text",
        _("If the comments are unreadable, try another encoding."), NULL);
    gtk_widget_add_css_class(button, "encoding-button");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), create_popover, NULL, NULL);
    g_object_set_data(G_OBJECT(button), "document", document);
    g_signal_connect_object(document, "translated", G_CALLBACK(update), button, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::modified", G_CALLBACK(update), button,
                            G_CONNECT_SWAPPED);
    update(button);
    return button;
}
