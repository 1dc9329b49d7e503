#include "app/editor/hint-bar.h"

#include "app/document/analysis.h"
#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "app/editor/appearance.h"
#include "app/editor/encoding-button.h"
#include "app/editor/model-button.h"
#include "app/support/resources.h"
#include "base/i18n.h"
#include "lang/editing/describe.h"
#include "lang/editing/hint.h"

struct _WbHintBar {
    GtkBox parent;

    GtkImage *icon;
    GtkLabel *reading, *operand;
    GtkButton *fix;

    WbDocument *document;
    GtkAdjustment *scrolling; /* of the text above */
    guint idle;
};

G_DEFINE_FINAL_TYPE(WbHintBar, wb_hint_bar, GTK_TYPE_BOX)

static void show_line(WbHintBar *self, WbAnalysis *analysis, WbProblem *problem, GpssSpan at)
{
    GpssModel *model = wb_analysis_get_model(analysis);
    const GpssStatement *statement = gpss_statement_at_line(model, at.file, at.line);
    g_autofree char *text = NULL;

    if (problem) {
        g_autoptr(GIcon) icon = wb_appearance_new_icon(wb_problem_get_kind(problem));

        gtk_image_set_from_gicon(self->icon, icon);
        gtk_button_set_label(self->fix, problem->fix ? problem->fix_label : "");
        text = wb_problem_dup_text(problem);
    } else if (statement) {
        text = gpss_describe_statement(model, wb_analysis_get_names(analysis), statement);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->icon), problem != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->fix), problem && problem->fix);
    gtk_label_set_text(self->reading,
                       text ? text : _("Ctrl+Space completes a word. F1 opens the reference."));
    gtk_widget_set_opacity(GTK_WIDGET(self->reading), text ? 1 : 0.7);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->reading), text);
}

static char *dup_hint_markup(const GpssPlace *place)
{
    g_auto(GpssHint) word = {0}, slot = {0};
    g_autofree char *signature = gpss_hint_dup_signature(place);

    if (gpss_hint_for_word(place, &word))
        return g_markup_printf_escaped("<tt><b>%s</b></tt>  %s", word.term, word.text);
    if (!gpss_hint_for_slot(place, &slot))
        return signature ? g_markup_printf_escaped("<tt>%s</tt>", signature) : NULL;
    return g_markup_printf_escaped("<tt>%s</tt>  <b>%s%s%s:</b> %s", signature, slot.term,
                                   slot.name ? ", " : "", slot.name ? slot.name : "", slot.text);
}

/* A text that is scrolled to its end would slide under the pointer if the bar shrank. */
static void hold_height(WbHintBar *self)
{
    double top = gtk_adjustment_get_value(self->scrolling);
    double below = gtk_adjustment_get_upper(self->scrolling) -
                   gtk_adjustment_get_page_size(self->scrolling) - top;
    int height = gtk_widget_get_allocated_height(GTK_WIDGET(self));
    gtk_widget_set_size_request(GTK_WIDGET(self), -1, top > 0 && below < height ? height : -1);
}

static gboolean update(gpointer data)
{
    WbHintBar *self = data;
    WbAnalysis *analysis = wb_document_get_analysis(wb_document_get_main(self->document));
    GtkTextIter cursor =
        wb_buffer_get_cursor(GTK_TEXT_BUFFER(wb_document_get_buffer(self->document)));
    GpssPlace place = wb_iter_find_place(&cursor);
    g_autofree char *markup = dup_hint_markup(&place);

    self->idle = 0;
    hold_height(self);
    gtk_label_set_markup(self->operand, markup ? markup : "");
    gtk_widget_set_visible(GTK_WIDGET(self->operand), markup != NULL);

    /* What was said of the line stands for the moment that it takes to read it again. */
    if (wb_analysis_is_current(analysis)) {
        GpssSpan at = {wb_document_get_index(self->document, wb_analysis_get_model(analysis)),
                       place.line, wb_iter_get_column(&cursor)};
        g_autoptr(GPtrArray) problems = wb_analysis_find_problems(analysis, at);

        show_line(self, analysis, problems->len > 0 ? problems->pdata[0] : NULL, at);
    }
    return G_SOURCE_REMOVE;
}

/* Ahead of drawing, since an animation leaves a slow machine no idle moment. */
static void update_soon(WbHintBar *self)
{
    if (!self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update, self, NULL);
}

void wb_hint_bar_follow(WbHintBar *self, WbDocument *document, GtkAdjustment *scrolling)
{
    self->document = document;
    self->scrolling = g_object_ref(scrolling);
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->fix))),
                   wb_model_button_new(document));
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->fix))),
                   wb_encoding_button_new(document));
    g_signal_connect_object(wb_document_get_buffer(document), "cursor-moved",
                            G_CALLBACK(update_soon), self, G_CONNECT_SWAPPED);
    wb_document_follow_analysis(document, "changed", G_CALLBACK(update_soon), self);
    update_soon(self);
}

/* GTK 4.8 never forgets a tab that had a widget with an action-name, so the button has none. */
static void fix_clicked(GtkWidget *button)
{
    gtk_widget_activate_action(button, "win.fix", NULL);
}

static void wb_hint_bar_dispose(GObject *object)
{
    g_clear_handle_id(&WB_HINT_BAR(object)->idle, g_source_remove);
    g_clear_object(&WB_HINT_BAR(object)->scrolling);
    G_OBJECT_CLASS(wb_hint_bar_parent_class)->dispose(object);
}

static void wb_hint_bar_class_init(WbHintBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = wb_hint_bar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, WB_RESOURCE("ui/editor/hint-bar.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbHintBar, icon);
    gtk_widget_class_bind_template_child(widget_class, WbHintBar, reading);
    gtk_widget_class_bind_template_child(widget_class, WbHintBar, operand);
    gtk_widget_class_bind_template_child(widget_class, WbHintBar, fix);
    gtk_widget_class_bind_template_callback(widget_class, fix_clicked);
}

static void wb_hint_bar_init(WbHintBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
