#include "app/editor/code-sample.h"

#include "app/editor/appearance.h"
#include "app/widgets/controls.h"
#include "app/widgets/wheel.h"
#include "base/i18n.h"

enum {
    MARGIN = 9
};

/* A text view learns its height too late for the page around it. */
static void request_height(GtkWidget *view, const char *text)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(view, text);
    int height;

    pango_layout_get_pixel_size(layout, NULL, &height);
    gtk_widget_set_size_request(view, -1, height + 2 * MARGIN);
}

GtkWidget *wb_code_sample_new(const char *text, bool is_gpss)
{
    GtkWidget *view = g_object_new(GTK_SOURCE_TYPE_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                   "accepts-tab", FALSE, "left-margin", 12, "right-margin", 12,
                                   "top-margin", MARGIN, "bottom-margin", MARGIN, NULL);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                                       "vscrollbar-policy", GTK_POLICY_NEVER, NULL);

    wb_appearance_apply(GTK_SOURCE_VIEW(view));
    gtk_source_buffer_set_highlight_syntax(GTK_SOURCE_BUFFER(buffer), is_gpss);
    gtk_source_buffer_set_highlight_matching_brackets(GTK_SOURCE_BUFFER(buffer), FALSE);
    gtk_text_buffer_set_text(buffer, text, -1);
    wb_name_widget(view, _("Example"));
    /* Its font is known only once it is in a window. */
    g_signal_connect_data(view, "realize", G_CALLBACK(request_height), g_strdup(text),
                          (GClosureNotify)(GCallback)g_free, 0);
    wb_wheel_pass_on(GTK_SCROLLED_WINDOW(scroller));
    return scroller;
}
