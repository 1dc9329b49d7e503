#include "app/features/manual/manual-page.h"

#include "app/editor/code-sample.h"
#include "app/support/job-queue.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "project/fields.h"

#include <adwaita.h>

static gboolean activate_link_cb(GtkWidget *label, const char *link)
{
    gtk_widget_activate_action(label, "manual.follow", "s", link);
    return TRUE;
}

static GtkWidget *new_text(const char *markup, const char *style)
{
    GtkWidget *label = wb_label_new(NULL, style);

    gtk_label_set_markup(GTK_LABEL(label), markup);
    gtk_label_set_yalign(GTK_LABEL(label), 0);
    g_signal_connect(label, "activate-link", G_CALLBACK(activate_link_cb), NULL);
    return label;
}

static GtkWidget *new_heading(const json_t *block)
{
    json_int_t level = json_integer_value(json_object_get(block, "level"));
    GtkWidget *label = new_text(gpss_json_get_text(block, "markup"), level == 1   ? "title-1"
                                                                     : level == 2 ? "title-3"
                                                                                  : "heading");

    gtk_widget_set_margin_top(label, level == 1 ? 0 : 12);
    return label;
}

static GtkWidget *new_table(const json_t *rows)
{
    GtkWidget *grid = gtk_grid_new();

    for (guint y = 0; y < json_array_size(rows); y++) {
        const json_t *row = json_array_get(rows, y);

        for (guint x = 0; x < json_array_size(row); x++) {
            GtkWidget *cell = new_text(json_string_value(json_array_get(row, x)),
                                       y == 0 ? "manual-column" : "manual-cell");

            gtk_widget_set_hexpand(cell, x + 1 == json_array_size(row));
            gtk_grid_attach(GTK_GRID(grid), cell, (int)x, (int)y, 1, 1);
        }
    }
    return grid;
}

static gpointer decode_picture(gpointer path, GCancellable *cancellable, GError **error)
{
    return gdk_texture_new_from_resource(path);
}

static void decoded_cb(gpointer picture, gpointer path, gpointer texture, const GError *error)
{
    gtk_picture_set_paintable(picture, texture);
    g_object_unref(texture);
}

static void free_queue(gpointer queue)
{
    wb_job_queue_cancel(queue);
    g_free(queue);
}

/* It shrinks to fit the page, but never grows. A blank keeps its place while it is decoded. */
static GtkWidget *new_picture(const json_t *block)
{
    static const WbJobKind decoding = {decode_picture, decoded_cb, g_free, g_object_unref};
    int width = (int)json_integer_value(json_object_get(block, "width"));
    int height = (int)json_integer_value(json_object_get(block, "height"));
    g_autoptr(GdkPaintable) blank = gdk_paintable_new_empty(width, height);
    GtkWidget *picture = gtk_picture_new_for_paintable(blank);
    WbJobQueue *queue = g_memdup2(&(WbJobQueue){&decoding, picture}, sizeof *queue);

    g_object_set_data_full(G_OBJECT(picture), "decoding", queue, free_queue);
    wb_job_queue_send(queue, g_strconcat(WB_RESOURCE(""), gpss_json_get_text(block, "path"), NULL));
    gtk_picture_set_alternative_text(GTK_PICTURE(picture), gpss_json_get_text(block, "text"));
    gtk_widget_add_css_class(picture, "manual-picture");
    return g_object_new(ADW_TYPE_CLAMP, "child", picture, "maximum-size", width,
                        "tightening-threshold", width, NULL);
}

static GtkWidget *new_block(const json_t *block)
{
    const char *kind = gpss_json_get_text(block, "kind");

    if (g_str_equal(kind, "heading"))
        return new_heading(block);
    if (g_str_equal(kind, "table"))
        return new_table(json_object_get(block, "rows"));
    if (g_str_equal(kind, "picture"))
        return new_picture(block);
    if (g_str_equal(kind, "code"))
        return wb_code_sample_new(gpss_json_get_text(block, "text"),
                                  json_is_true(json_object_get(block, "gpss")));
    return new_text(gpss_json_get_text(block, "markup"), "manual-text");
}

static GtkWidget *new_list_item(const char *marker, GtkWidget *content)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", marker, "width-chars", 2, "xalign",
                                    1.0, "yalign", 0.0, NULL);

    gtk_widget_add_css_class(label, "manual-text");
    gtk_widget_set_hexpand(content, TRUE);
    gtk_grid_attach(GTK_GRID(grid), label, 0, 0, 1, 1);
    gtk_grid_attach(GTK_GRID(grid), content, 1, 0, 1, 1);
    return grid;
}

GtkWidget *wb_manual_page_new(const json_t *blocks)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);

    gtk_widget_add_css_class(box, "manual-page");
    for (guint i = 0; i < json_array_size(blocks); i++) {
        const json_t *block = json_array_get(blocks, i);
        const char *marker = gpss_json_get_text(block, "marker");

        gtk_box_append(GTK_BOX(box),
                       marker ? new_list_item(marker, new_block(block)) : new_block(block));
    }
    return box;
}
