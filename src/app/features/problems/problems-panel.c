#include "app/features/problems/problems-panel.h"

#include "app/document/analysis.h"
#include "app/editor/appearance.h"
#include "app/editor/editor.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/gradual-list.h"
#include "base/i18n.h"

enum {
    ROWS_PER_FRAME = 6
};

struct _WbProblemsPanel {
    WbPanel panel;

    GtkStack *stack;
    GtkWidget *empty, *scroller;
    GtkListView *list;

    GSignalGroup *signals;
};

G_DEFINE_FINAL_TYPE(WbProblemsPanel, wb_problems_panel, WB_TYPE_PANEL)

static void go_to_problem(WbProblemsPanel *self, guint position)
{
    g_autoptr(WbProblem) problem =
        g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(self->list)), position);

    wb_editor_go_to(WB_EDITOR(wb_window_get_editor(self->panel.window)), &problem->span);
}

static void fix_clicked(GtkWidget *button, WbProblem *problem)
{
    WbProblemsPanel *self =
        WB_PROBLEMS_PANEL(gtk_widget_get_ancestor(button, WB_TYPE_PROBLEMS_PANEL));
    g_autoptr(WbProblem) held = g_object_ref(problem); /* opening its file renews the list */
    const GpssEdit *first = gpss_edits_get(held->fix, 0);

    wb_editor_go_to(WB_EDITOR(wb_window_get_editor(self->panel.window)),
                    &(GpssSpan){first->file, first->start.line, first->start.column, 0});
    wb_document_apply_edits(self->panel.document, held->fix);
}

static GtkWidget *new_icon(WbProblem *problem)
{
    g_autoptr(GIcon) icon = wb_appearance_new_icon(wb_problem_get_kind(problem));
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "gicon", icon, "valign", GTK_ALIGN_START,
                                    "margin-top", 2, NULL);

    wb_name_widget(image, problem->is_error ? _("Error") : _("Warning"));
    return image;
}

static GtkWidget *new_text(WbProblem *problem)
{
    g_autofree char *place =
        problem->file ? g_strdup_printf(_("%s, line %d"), problem->file, problem->span.line)
                      : g_strdup_printf(_("Line %d"), problem->span.line);
    g_autofree char *markup =
        g_markup_printf_escaped("<b>%s:</b> %s <span alpha='70%%'>%s</span>", place,
                                problem->message, problem->remedy ? problem->remedy : "");
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE,
                                    "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

    gtk_label_set_markup(GTK_LABEL(label), markup);
    return label;
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
    WbProblem *problem = gtk_list_item_get_item(item);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_box_append(GTK_BOX(row), new_icon(problem));
    gtk_box_append(GTK_BOX(row), new_text(problem));
    if (problem->fix) {
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", problem->fix_label, "valign",
                                         GTK_ALIGN_START, NULL);

        gtk_widget_add_css_class(button, "fix-button");
        g_signal_connect_object(button, "clicked", G_CALLBACK(fix_clicked), problem, 0);
        gtk_box_append(GTK_BOX(row), button);
    }
    gtk_list_item_set_child(item, row);
}

static void show_problems(WbProblemsPanel *self)
{
    GListModel *all = self->panel.document
                          ? wb_analysis_get_problems(wb_document_get_analysis(self->panel.document))
                          : NULL;
    guint count = all ? g_list_model_get_n_items(all) : 0;

    wb_list_view_show_gradually(self->list, all, ROWS_PER_FRAME);
    gtk_stack_set_visible_child(self->stack, count > 0 ? self->scroller : self->empty);
    wb_window_set_panel_badge(self->panel.window, "problems", count);
}

static void follow_document(WbPanel *panel)
{
    WbProblemsPanel *self = WB_PROBLEMS_PANEL(panel);

    g_signal_group_set_target(self->signals,
                              panel->document ? wb_document_get_analysis(panel->document) : NULL);
    show_problems(self);
}

static void wb_problems_panel_dispose(GObject *object)
{
    g_clear_object(&WB_PROBLEMS_PANEL(object)->signals);
    G_OBJECT_CLASS(wb_problems_panel_parent_class)->dispose(object);
}

static void wb_problems_panel_class_init(WbProblemsPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    WB_PANEL_CLASS(class)->follow_document = follow_document;
    G_OBJECT_CLASS(class)->dispose = wb_problems_panel_dispose;
    gtk_widget_class_set_template_from_resource(
        widget_class, WB_RESOURCE("ui/features/problems/problems-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbProblemsPanel, stack);
    gtk_widget_class_bind_template_child(widget_class, WbProblemsPanel, empty);
    gtk_widget_class_bind_template_child(widget_class, WbProblemsPanel, scroller);
    gtk_widget_class_bind_template_child(widget_class, WbProblemsPanel, list);
    gtk_widget_class_bind_template_callback(widget_class, go_to_problem);
}

static void wb_problems_panel_init(WbProblemsPanel *self)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    self->signals = g_signal_group_new(WB_TYPE_ANALYSIS);
    g_signal_group_connect_swapped(self->signals, "changed", G_CALLBACK(show_problems), self);
    gtk_list_view_set_factory(self->list, factory);
}
