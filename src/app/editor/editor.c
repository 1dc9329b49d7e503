#include "app/editor/editor.h"

GtkWidget *wb_editor_new(WbDocument *document)
{
    GtkWidget *view = gtk_source_view_new_with_buffer(wb_document_get_buffer(document));
    gtk_text_view_set_monospace(GTK_TEXT_VIEW(view), TRUE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   "Model text", -1);
    return view;
}

void wb_editor_attach(WbWindow *window)
{
}
