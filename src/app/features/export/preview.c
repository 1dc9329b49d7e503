#include "app/features/export/preview.h"

#include "app/widgets/figure-output.h"
#include "export/typography.h"

#include <math.h>

enum {
    GAP = 12,
    NARROWEST = 280,
};

struct _WbPreview {
    GtkWidget parent;
    GPtrArray *pictures;
    GHashTable *textures; /* of the pages in sight, by index */
    int texture_width;
};

G_DEFINE_FINAL_TYPE(WbPreview, wb_preview, GTK_TYPE_WIDGET)

static int measure_page(int width)
{
    return (int)lround((MAX(width, NARROWEST) - 2 * GAP) * GPSS_PAGE_HEIGHT / GPSS_PAGE_WIDTH);
}

static GtkAdjustment *get_scroll(WbPreview *self)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(GTK_WIDGET(self))));
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    const GPtrArray *pictures = WB_PREVIEW(widget)->pictures;
    int count = pictures ? (int)pictures->len : 0;
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL
                              ? NARROWEST
                              : GAP + count * (measure_page(for_size) + GAP);
}

static GdkTexture *render(cairo_surface_t *picture, int width, int height)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(image);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_paint(cr);
    cairo_scale(cr, width / GPSS_PAGE_WIDTH, width / GPSS_PAGE_WIDTH);
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_paint(cr);
    return wb_finish_texture(cr);
}

static GHashTable *new_textures(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    WbPreview *self = WB_PREVIEW(widget);
    int width = gtk_widget_get_width(widget) - 2 * GAP, scale = gtk_widget_get_scale_factor(widget);
    int height = measure_page(gtk_widget_get_width(widget));
    double top = gtk_adjustment_get_value(get_scroll(self));
    double bottom = top + gtk_adjustment_get_page_size(get_scroll(self));
    g_autoptr(GHashTable) old = self->textures;
    self->textures = new_textures();
    for (guint i = (guint)(top / (height + GAP));
         self->pictures && i < self->pictures->len && i * (double)(height + GAP) < bottom; i++) {
        GdkTexture *texture = self->texture_width == width * scale
                                  ? g_hash_table_lookup(old, GUINT_TO_POINTER(i))
                                  : NULL;
        texture = texture ? g_object_ref(texture)
                          : render(self->pictures->pdata[i], width * scale, height * scale);
        g_hash_table_insert(self->textures, GUINT_TO_POINTER(i), texture);
        gtk_snapshot_append_texture(
            snapshot, texture, &GRAPHENE_RECT_INIT(GAP, GAP + i * (height + GAP), width, height));
    }
    self->texture_width = width * scale;
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(wb_preview_parent_class)->root(widget);
    g_signal_connect_object(get_scroll(WB_PREVIEW(widget)), "value-changed",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
    g_signal_connect_object(get_scroll(WB_PREVIEW(widget)), "changed",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
    WbPreview *self = WB_PREVIEW(object);
    g_clear_pointer(&self->pictures, g_ptr_array_unref);
    g_hash_table_unref(self->textures);
    G_OBJECT_CLASS(wb_preview_parent_class)->finalize(object);
}

static void wb_preview_class_init(WbPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->get_request_mode = get_request_mode;
    widget_class->measure = measure;
    widget_class->snapshot = snapshot;
    widget_class->root = root;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void wb_preview_init(WbPreview *self)
{
    self->textures = new_textures();
}

void wb_preview_set_pages(WbPreview *self, GPtrArray *pictures)
{
    g_clear_pointer(&self->pictures, g_ptr_array_unref);
    self->pictures = pictures ? g_ptr_array_ref(pictures) : NULL;
    g_hash_table_remove_all(self->textures);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

void wb_preview_scroll_to(WbPreview *self, guint page)
{
    int height = measure_page(gtk_widget_get_width(GTK_WIDGET(self)));
    gtk_adjustment_set_value(get_scroll(self), (page - 1.0) * (height + GAP));
}
