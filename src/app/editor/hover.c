#include "app/editor/hover.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "app/editor/curve-view.h"
#include "app/widgets/controls.h"
#include "lang/editing/describe.h"
#include "lang/editing/hint.h"

#define WB_TYPE_HOVER (wb_hover_get_type())
G_DECLARE_FINAL_TYPE(WbHover, wb_hover, WB, HOVER, GObject)

struct _WbHover {
    GObject parent;
    WbDocument *document;
};

static GtkWidget *new_label(const char *text, const char *style)
{
    GtkWidget *label = wb_label_new(text, style);
    int width = MIN((int)g_utf8_strlen(text, -1), 52);

    gtk_label_set_width_chars(GTK_LABEL(label), width);
    gtk_label_set_max_width_chars(GTK_LABEL(label), width);
    return label;
}

static void add_problems(GtkBox *box, WbAnalysis *analysis, GpssSpan at)
{
    g_autoptr(GPtrArray) problems = wb_analysis_find_problems(analysis, at);

    for (guint i = 0; i < MIN(problems->len, 3); i++) {
        g_autofree char *text = wb_problem_dup_text(problems->pdata[i]);

        gtk_box_append(box, new_label(text, wb_problem_get_kind(problems->pdata[i])));
    }
}

static void add_reading(GtkBox *box, WbAnalysis *analysis, const GpssStatement *statement,
                        const char *style)
{
    const GpssNames *names = wb_analysis_get_names(analysis);
    g_autofree char *text =
        gpss_describe_statement(wb_analysis_get_model(analysis), names, statement);
    GpssCurve *curve = gpss_curve_new(names, statement);

    gtk_box_append(box, new_label(text, style));
    if (curve)
        gtk_box_append(box, wb_curve_view_new(curve));
}

/* The command that defines the name at the place, such as the FUNCTION of FN$Delay. */
static const GpssStatement *find_definition(WbAnalysis *analysis, const GpssPlace *place)
{
    const GpssName *name = gpss_names_find(wb_analysis_get_names(analysis), place->word);

    for (int kind = 0; name && kind < GPSS_N_ENTITY_KINDS; kind++) {
        if (kind != GPSS_ENTITY_BLOCK && name->definitions[kind])
            return name->definitions[kind];
    }
    return NULL;
}

static void add_word(GtkBox *box, const GpssPlace *place)
{
    g_auto(GpssHint) hint = {0};

    if (gpss_hint_for_word(place, &hint)) {
        g_autofree char *text = g_strconcat(hint.term, " — ", hint.text, NULL);

        gtk_box_append(box, new_label(text, "dim-label"));
    }
}

static void fill(GtkBox *box, WbAnalysis *analysis, WbDocument *document, const GtkTextIter *iter)
{
    int32_t file = wb_document_get_index(document, wb_analysis_get_model(analysis));
    GpssPlace place = wb_iter_find_place(iter);
    const GpssStatement *statement =
        gpss_statement_at_line(wb_analysis_get_model(analysis), file, place.line);
    const GpssStatement *definition = find_definition(analysis, &place);

    add_problems(box, analysis, (GpssSpan){file, place.line, wb_iter_get_column(iter)});
    if (place.kind == GPSS_PLACE_TEXT)
        return;
    if (statement)
        add_reading(box, analysis, statement, "heading");
    add_word(box, &place);
    if (definition && definition != statement)
        add_reading(box, analysis, definition, NULL);
}

/* The popover's shadow reaches under the pointer, and would take the click meant for the text. */
static void let_clicks_through_shadow(GtkPopover *popover)
{
    graphene_rect_t box;
    double left, top;

    if (!gtk_widget_compute_bounds(gtk_widget_get_parent(gtk_popover_get_child(popover)),
                                   GTK_WIDGET(popover), &box))
        return;
    gtk_native_get_surface_transform(GTK_NATIVE(popover), &left, &top);
    cairo_region_t *region = cairo_region_create_rectangle(
        &(GdkRectangle){(int)(left + box.origin.x), (int)(top + box.origin.y), (int)box.size.width,
                        (int)box.size.height});
    gdk_surface_set_input_region(gtk_native_get_surface(GTK_NATIVE(popover)), region);
    cairo_region_destroy(region);
}

/* GTK sets the region anew at each layout. */
static void shown_cb(GtkWidget *box)
{
    GtkNative *popover = gtk_widget_get_native(box);
    GdkSurface *surface = gtk_native_get_surface(popover);

    g_signal_handlers_disconnect_by_func(surface, let_clicks_through_shadow, popover);
    g_signal_connect_object(surface, "layout", G_CALLBACK(let_clicks_through_shadow), popover,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static gboolean populate(GtkSourceHoverProvider *provider, GtkSourceHoverContext *context,
                         GtkSourceHoverDisplay *display, GError **error)
{
    WbDocument *document = WB_HOVER(provider)->document;
    WbAnalysis *analysis = wb_document_get_analysis(wb_document_get_main(document));
    g_autoptr(GtkWidget) box = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkTextIter iter;

    if (wb_analysis_is_current(analysis) && gtk_source_hover_context_get_iter(context, &iter))
        fill(GTK_BOX(box), analysis, document, &iter);
    if (!gtk_widget_get_first_child(box)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "Nothing to tell");
        return FALSE;
    }
    g_signal_connect(box, "map", G_CALLBACK(shown_cb), NULL);
    gtk_widget_add_css_class(box, "line-hover");
    gtk_source_hover_display_append(display, box);
    return TRUE;
}

static void provider_init(GtkSourceHoverProviderInterface *interface)
{
    interface->populate = populate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbHover, wb_hover, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_HOVER_PROVIDER, provider_init))

static void wb_hover_class_init(WbHoverClass *class)
{
}

static void wb_hover_init(WbHover *self)
{
}

void wb_hover_attach(GtkSourceView *view, WbDocument *document)
{
    g_autoptr(WbHover) self = g_object_new(WB_TYPE_HOVER, NULL);

    self->document = document;
    gtk_source_hover_add_provider(gtk_source_view_get_hover(view), GTK_SOURCE_HOVER_PROVIDER(self));
}
