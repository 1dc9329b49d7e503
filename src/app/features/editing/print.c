#include "app/features/editing/print.h"

#include "app/editor/appearance.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

static gboolean paginate(GtkPrintOperation *operation, GtkPrintContext *context,
                         GtkSourcePrintCompositor *compositor)
{
    if (!gtk_source_print_compositor_paginate(compositor, context))
        return FALSE;
    gtk_print_operation_set_n_pages(operation, gtk_source_print_compositor_get_n_pages(compositor));
    return TRUE;
}

static void draw_page(GtkPrintOperation *operation, GtkPrintContext *context, int page,
                      GtkSourcePrintCompositor *compositor)
{
    gtk_source_print_compositor_draw_page(compositor, context, page);
}

/* It prints a copy of the text, so that the colours suit paper in the dark style too. */
static GtkSourcePrintCompositor *new_compositor(WbDocument *document)
{
    g_autoptr(GtkSourceBuffer) buffer = wb_appearance_new_print_buffer();
    g_autofree char *text = wb_document_dup_text(document);
    g_autofree char *font = wb_appearance_dup_font();
    g_autoptr(GString) title = g_string_new(wb_document_get_title(document));

    gtk_text_buffer_set_text(GTK_TEXT_BUFFER(buffer), text, -1);
    gtk_source_buffer_set_highlight_syntax(buffer, !wb_document_is_report(document));
    g_string_replace(title, "%", "%%", 0);

    GtkSourcePrintCompositor *compositor = gtk_source_print_compositor_new(buffer);
    gtk_source_print_compositor_set_body_font_name(compositor, font);
    gtk_source_print_compositor_set_wrap_mode(compositor, GTK_WRAP_WORD_CHAR);
    gtk_source_print_compositor_set_print_line_numbers(compositor, 1);
    gtk_source_print_compositor_set_print_header(compositor, TRUE);
    gtk_source_print_compositor_set_header_format(compositor, TRUE, title->str, NULL, "%N / %Q");
    return compositor;
}

static void done(GtkPrintOperation *operation, GtkPrintOperationResult result, GtkWidget *parent)
{
    g_autoptr(GError) error = NULL;

    if (result != GTK_PRINT_OPERATION_RESULT_ERROR)
        return;
    gtk_print_operation_get_error(operation, &error);
    wb_show_message(parent, _("Could Not Print"), error ? error->message : "");
}

void wb_print_listing(GtkWindow *parent, WbDocument *document)
{
    GtkSourcePrintCompositor *compositor = new_compositor(document);
    g_autoptr(GtkPrintOperation) operation = gtk_print_operation_new();

    g_object_set_data_full(G_OBJECT(operation), "compositor", compositor, g_object_unref);
    gtk_print_operation_set_job_name(operation, wb_document_get_title(document));
    gtk_print_operation_set_embed_page_setup(operation, TRUE);
    gtk_print_operation_set_allow_async(operation, TRUE);
    g_signal_connect(operation, "paginate", G_CALLBACK(paginate), compositor);
    g_signal_connect(operation, "draw-page", G_CALLBACK(draw_page), compositor);
    g_signal_connect_object(operation, "done", G_CALLBACK(done), parent, 0);
    gtk_print_operation_run(operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, parent, NULL);
}
