#include "app/editor/completion.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "lang/editing/complete.h"

#include <math.h>

enum {
    PAGE_ROWS = 8,
    ROW_HEIGHT = 28, /* the least, in GtkSourceView's style sheet */
};

#define WB_TYPE_PROPOSAL (wb_proposal_get_type())
G_DECLARE_FINAL_TYPE(WbProposal, wb_proposal, WB, PROPOSAL, GObject)

struct _WbProposal {
    GObject parent;
    GpssProposal data;
};

G_DEFINE_FINAL_TYPE_WITH_CODE(WbProposal, wb_proposal, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void wb_proposal_finalize(GObject *object)
{
    g_free(WB_PROPOSAL(object)->data.text);
    G_OBJECT_CLASS(wb_proposal_parent_class)->finalize(object);
}

static void wb_proposal_class_init(WbProposalClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_proposal_finalize;
}

static void wb_proposal_init(WbProposal *self)
{
}

#define WB_TYPE_COMPLETION (wb_completion_get_type())
G_DECLARE_FINAL_TYPE(WbCompletion, wb_completion, WB, COMPLETION, GObject)

struct _WbCompletion {
    GObject parent;
    WbDocument *document;
    bool opens_upwards; /* for as long as this list lasts, so that it does not jump about */
    guint n_items;
    GtkPopover *popover; /* weak */
};

static GtkTextIter get_cursor(GtkSourceCompletionContext *context)
{
    return wb_buffer_get_cursor(GTK_TEXT_BUFFER(gtk_source_completion_context_get_buffer(context)));
}

/* Unasked, a list shows only while it has something to add. */
static bool is_worth_showing(const GArray *proposals, const GpssPlace *place)
{
    for (guint i = 0; i < proposals->len; i++) {
        const GpssProposal *proposal = &g_array_index(proposals, GpssProposal, i);

        if (proposal->kind == GPSS_PROPOSAL_SNIPPET ||
            g_ascii_strcasecmp(proposal->text, place->word) != 0)
            return place->typed > 0 || gpss_complete_is_narrow(place);
    }
    return false;
}

static bool fits_under_cursor(GtkSourceCompletionContext *context, guint n_items)
{
    GtkTextView *view = GTK_TEXT_VIEW(gtk_source_completion_context_get_view(context));
    GtkTextIter cursor = get_cursor(context);
    GdkRectangle line, sight;

    gtk_text_view_get_iter_location(view, &cursor, &line);
    gtk_text_view_get_visible_rect(view, &sight);
    int height = (int)MIN(n_items, PAGE_ROWS) * MAX(ROW_HEIGHT, line.height);
    return line.y + line.height + height <= sight.y + sight.height;
}

static void refilter(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GListModel *list)
{
    WbDocument *document = WB_COMPLETION(provider)->document;
    WbAnalysis *analysis = wb_document_get_analysis(wb_document_get_main(document));
    GtkTextIter cursor = get_cursor(context);
    GpssPlace place = wb_iter_find_place(&cursor);
    place.file = wb_document_get_index(document, wb_analysis_get_model(analysis));
    g_autoptr(GArray) proposals =
        gpss_complete(wb_analysis_get_model(analysis), wb_analysis_get_names(analysis), &place);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    bool shown = gtk_source_completion_context_get_activation(context) ==
                     GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED ||
                 is_worth_showing(proposals, &place);

    for (guint i = 0; shown && i < proposals->len; i++) {
        WbProposal *item = g_object_new(WB_TYPE_PROPOSAL, NULL);

        item->data = g_array_index(proposals, GpssProposal, i);
        item->data.text = g_strdup(item->data.text);
        g_ptr_array_add(items, item);
    }
    WB_COMPLETION(provider)->n_items = items->len;
    WB_COMPLETION(provider)->opens_upwards |= !fits_under_cursor(context, items->len);
    g_list_store_splice(G_LIST_STORE(list), 0, g_list_model_get_n_items(list), items->pdata,
                        items->len);
}

/* How far the cursor is beyond the edges of the view: 0, 0 while it is in sight. */
static graphene_point_t measure_overshoot(GtkTextView *view)
{
    GtkTextIter cursor = wb_buffer_get_cursor(gtk_text_view_get_buffer(view));
    GdkRectangle place, sight;

    gtk_text_view_get_iter_location(view, &cursor, &place);
    gtk_text_view_get_visible_rect(view, &sight);
    int x = place.x - CLAMP(place.x, sight.x, sight.x + sight.width);
    int y = place.y - CLAMP(place.y, sight.y - place.height, sight.y + sight.height);
    return GRAPHENE_POINT_INIT(x, y);
}

static void jump_by(GtkAdjustment *scroll, double overshoot)
{
    double margin = copysign(gtk_adjustment_get_page_size(scroll) / 4, overshoot);

    if (overshoot != 0)
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + overshoot + margin);
}

/* The list opens beside the cursor at once, so there is no time for smooth scrolling. */
static void jump_to_cursor(GtkTextView *view)
{
    graphene_point_t overshoot = measure_overshoot(view);

    jump_by(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view)), overshoot.x);
    jump_by(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)), overshoot.y);
}

/* An open list would follow the cursor out of the window, and off the screen. */
static void scrolled_cb(GtkSourceCompletionContext *context)
{
    GtkSourceView *view = gtk_source_completion_context_get_view(context);
    graphene_point_t overshoot =
        view ? measure_overshoot(GTK_TEXT_VIEW(view)) : GRAPHENE_POINT_INIT_ZERO;

    if (fabsf(overshoot.x) > ROW_HEIGHT || fabsf(overshoot.y) > ROW_HEIGHT)
        gtk_source_completion_hide(gtk_source_view_get_completion(view));
}

/* GTK would turn the list over only at the edge of the screen, and so let it hide the hint bar. */
static void place_list(WbCompletion *self)
{
    if (self->popover)
        gtk_popover_set_position(self->popover, self->opens_upwards ? GTK_POS_TOP : GTK_POS_BOTTOM);
}

static gboolean follow_cursor(GtkSourceCompletionContext *context)
{
    WbCompletion *self = g_object_get_data(G_OBJECT(context), "provider");
    GtkSourceView *view = gtk_source_completion_context_get_view(context);

    if (view && gtk_widget_get_mapped(GTK_WIDGET(view))) {
        GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));

        jump_to_cursor(GTK_TEXT_VIEW(view));
        /* The edge may still cut the line. */
        gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(view), gtk_text_buffer_get_insert(buffer));
        self->opens_upwards |= !fits_under_cursor(context, self->n_items);
        place_list(self);
    }
    return G_SOURCE_REMOVE;
}

/* The view shrinks as problems are listed under it, and GTK measures far lines late. Either moves
 * the cursor during a layout, which is no time to scroll. */
static void resized_cb(GObject *context)
{
    g_autoptr(GSource) idle = g_idle_source_new();

    g_source_set_closure(idle, g_cclosure_new_object(G_CALLBACK(follow_cursor), context));
    g_source_attach(idle, NULL);
}

static void keep_in_sight(WbCompletion *self, GtkSourceCompletionContext *context)
{
    GtkScrollable *view = GTK_SCROLLABLE(gtk_source_completion_context_get_view(context));

    jump_to_cursor(GTK_TEXT_VIEW(view));
    g_object_set_data_full(G_OBJECT(context), "provider", g_object_ref(self), g_object_unref);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(view), "changed", G_CALLBACK(resized_cb),
                            context, G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_scrollable_get_hadjustment(view), "value-changed",
                            G_CALLBACK(scrolled_cb), context, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(gtk_scrollable_get_vadjustment(view), "value-changed",
                            G_CALLBACK(scrolled_cb), context, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static GListModel *populate(GtkSourceCompletionProvider *provider,
                            GtkSourceCompletionContext *context, GError **error)
{
    GListModel *list = G_LIST_MODEL(g_list_store_new(WB_TYPE_PROPOSAL));

    WB_COMPLETION(provider)->opens_upwards = false;
    keep_in_sight(WB_COMPLETION(provider), context);
    refilter(provider, context, list);
    return list;
}

static gboolean is_trigger(GtkSourceCompletionProvider *provider, const GtkTextIter *iter,
                           gunichar character)
{
    return character == '$' || character == '*' || character == ',' || character == ' ' ||
           character == '\t';
}

/* A cell is the only way to the list's popover. GtkSourceView 5.18 turns that downwards again
 * whenever the view scrolls or changes its size. */
static void find_list(WbCompletion *self, GtkSourceCompletionCell *cell)
{
    GtkWidget *list = gtk_widget_get_ancestor(GTK_WIDGET(cell), GTK_TYPE_POPOVER);

    if (list && g_set_weak_pointer(&self->popover, GTK_POPOVER(list)))
        g_signal_connect_object(list, "notify::position", G_CALLBACK(place_list), self,
                                G_CONNECT_SWAPPED);
}

static void display(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                    GtkSourceCompletionProposal *item, GtkSourceCompletionCell *cell)
{
    const GpssProposal *proposal = &WB_PROPOSAL(item)->data;

    switch (gtk_source_completion_cell_get_column(cell)) {
    case GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT:
        gtk_source_completion_cell_set_text(cell, proposal->text);
        find_list(WB_COMPLETION(provider), cell);
        place_list(WB_COMPLETION(provider));
        break;
    case GTK_SOURCE_COMPLETION_COLUMN_AFTER: {
        GtkWidget *label = gtk_label_new(proposal->summary);

        gtk_label_set_xalign(GTK_LABEL(label), 0);
        gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
        gtk_label_set_max_width_chars(GTK_LABEL(label), 60);
        gtk_widget_add_css_class(label, "proposal-summary");
        gtk_source_completion_cell_set_widget(cell, label);
        break;
    }
    default:
        gtk_source_completion_cell_set_text(cell, NULL);
    }
}

static void add_chunk(GtkSourceSnippet *fields, const char *piece, bool is_field)
{
    /* GtkSourceView 5.6 would not take over a floating reference. */
    g_autoptr(GtkSourceSnippetChunk) chunk = g_object_ref_sink(gtk_source_snippet_chunk_new());
    const char *value = strchr(piece, ':');

    if (!is_field) {
        g_object_set(chunk, "text", piece, "text-set", TRUE, NULL);
    } else if (value) {
        g_object_set(chunk, "spec", value + 1, "focus-position", g_ascii_digit_value(*piece), NULL);
    } else {
        g_autofree char *repeat = g_strconcat("$", piece, NULL);

        gtk_source_snippet_chunk_set_spec(chunk, repeat);
    }
    gtk_source_snippet_add_chunk(fields, chunk);
}

/* GtkSourceView's own notation would take the dollar of Q$Line for its own. */
static GtkSourceSnippet *new_fields(const char *body)
{
    GtkSourceSnippet *fields = gtk_source_snippet_new(NULL, NULL);
    g_auto(GStrv) pieces = g_strsplit_set(body, "{}", -1);

    for (int i = 0; pieces[i]; i++) {
        if (*pieces[i])
            add_chunk(fields, pieces[i], i % 2 == 1);
    }
    add_chunk(fields, "0:", true);
    return fields;
}

/* Completing is a kind of typing, so it goes straight to the buffer. */
static void type_over(GtkTextBuffer *buffer, GpssSpan span, const char *text)
{
    g_autoptr(GpssEdits) edits = gpss_edits_new_replacing(NULL, span, text);

    wb_buffer_apply_edits(buffer, edits, 0);
}

void wb_insert_snippet(GtkSourceView *view, const GpssSnippet *snippet)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextIter cursor = wb_buffer_get_cursor(buffer);
    int line = wb_iter_get_line(&cursor);
    g_autofree char *text = wb_buffer_dup_line(buffer, line);
    g_autoptr(GtkSourceSnippet) fields = new_fields(snippet->body);

    gtk_text_buffer_begin_user_action(buffer);
    if (*g_strstrip(text)) {
        wb_buffer_get_span(buffer, (GpssSpan){.line = line, .column = G_MAXINT / 2}, &cursor,
                           &cursor);
        gtk_text_buffer_insert(buffer, &cursor, "\n", -1);
        /* A snippet still being filled in edits the text too, which spoils the iterator. */
        gtk_text_buffer_get_iter_at_line(buffer, &cursor, line);
    } else {
        type_over(buffer, (GpssSpan){0, line, 1, G_MAXINT / 2}, "");
        gtk_text_buffer_get_iter_at_line(buffer, &cursor, line - 1);
    }
    gtk_source_view_push_snippet(view, fields, &cursor);
    gtk_text_buffer_end_user_action(buffer);
}

/* The list closes after a choice, but Q$ still wants its queue. */
static void show_again(gpointer data)
{
    g_autoptr(GtkSourceCompletion) completion = data;

    if (gtk_source_completion_get_view(completion))
        gtk_source_completion_show(completion);
}

/* The first edit ends the completion, and frees the context and the item. */
static void activate(GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                     GtkSourceCompletionProposal *item)
{
    g_autoptr(WbProposal) chosen = g_object_ref(WB_PROPOSAL(item));
    GtkSourceView *view = gtk_source_completion_context_get_view(context);
    GtkTextIter cursor = get_cursor(context);
    GpssPlace place = wb_iter_find_place(&cursor);
    GpssSpan word = {0, place.line, wb_iter_get_column(&cursor) - place.typed, place.typed};
    bool is_snippet = chosen->data.kind == GPSS_PROPOSAL_SNIPPET;

    type_over(gtk_text_iter_get_buffer(&cursor), word, is_snippet ? "" : chosen->data.text);
    if (is_snippet)
        wb_insert_snippet(view, gpss_snippet_find(chosen->data.text));
    else if (g_str_has_suffix(chosen->data.text, "$"))
        g_idle_add_once(show_again, g_object_ref(gtk_source_view_get_completion(view)));
}

static void provider_init(GtkSourceCompletionProviderInterface *interface)
{
    interface->populate = populate;
    interface->refilter = refilter;
    interface->is_trigger = is_trigger;
    interface->display = display;
    interface->activate = activate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbCompletion, wb_completion, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                    provider_init))

static void wb_completion_finalize(GObject *object)
{
    g_clear_weak_pointer(&WB_COMPLETION(object)->popover);
    G_OBJECT_CLASS(wb_completion_parent_class)->finalize(object);
}

static void wb_completion_class_init(WbCompletionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_completion_finalize;
}

static void wb_completion_init(WbCompletion *self)
{
}

void wb_completion_attach(GtkSourceView *view, WbDocument *document)
{
    g_autoptr(WbCompletion) self = g_object_new(WB_TYPE_COMPLETION, NULL);

    self->document = document;

    g_signal_connect(view, "show-completion", G_CALLBACK(jump_to_cursor), NULL);
    GtkSourceCompletion *completion = gtk_source_view_get_completion(view);
    g_object_set(completion, "page-size", PAGE_ROWS, "show-icons", FALSE, NULL);
    gtk_source_completion_add_provider(completion, GTK_SOURCE_COMPLETION_PROVIDER(self));
}
