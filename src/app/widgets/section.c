#include "app/widgets/section.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"

struct _WbSection {
    GtkBox parent;
    GtkBox *heading;
    GtkExpander *expander;
    GtkLabel *title, *text;
    GtkWidget *copy, *save;
    WbSheetView *view;
    GpssSheet *sheet;
};

G_DEFINE_FINAL_TYPE(WbSection, wb_section, GTK_TYPE_BOX)

static void show_sheet(WbSection *self)
{
    bool open = gtk_expander_get_expanded(self->expander);
    gtk_widget_set_visible(GTK_WIDGET(self->view),
                           open && self->sheet && gpss_sheet_count_rows(self->sheet) > 0);
    wb_sheet_view_set_sheet(self->view, open ? self->sheet : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->text), open && *gtk_label_get_text(self->text));
}

static void toggled_cb(WbSection *self)
{
    show_sheet(self);
    g_signal_emit_by_name(self, "toggled");
}

static void tool_clicked_cb(WbSection *self, GtkWidget *button)
{
    gtk_expander_set_expanded(self->expander, TRUE);
    if (self->sheet) {
        gtk_widget_activate_action(GTK_WIDGET(self->view),
                                   button == self->copy ? "sheet.copy" : "sheet.save", NULL);
    } else {
        gdk_clipboard_set_text(gtk_widget_get_clipboard(button), gtk_label_get_text(self->text));
        wb_toast(button, _("Text copied"));
    }
}

static void wb_section_finalize(GObject *object)
{
    g_clear_pointer(&WB_SECTION(object)->sheet, gpss_sheet_unref);
    G_OBJECT_CLASS(wb_section_parent_class)->finalize(object);
}

static void wb_section_class_init(WbSectionClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_section_finalize;
    g_signal_new("toggled", WB_TYPE_SECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void wb_section_init(WbSection *self)
{
    wb_widget_take_item_key(self, NULL);
    self->title = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->title), "heading");
    self->expander = g_object_new(GTK_TYPE_EXPANDER, "label-widget", self->title, "hexpand", TRUE,
                                  "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(self->expander, "notify::expanded", G_CALLBACK(toggled_cb), self);
    self->heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_box_append(self->heading, GTK_WIDGET(self->expander));
    gtk_box_append(self->heading, wb_item_button_new());
    self->save = wb_box_add_tool(self->heading, "document-save-symbolic", _("Save as CSV"),
                                 G_CALLBACK(tool_clicked_cb), self);
    self->copy = wb_box_add_tool(self->heading, "edit-copy-symbolic", _("Copy"),
                                 G_CALLBACK(tool_clicked_cb), self);

    self->view = WB_SHEET_VIEW(wb_sheet_view_new());
    wb_sheet_view_fit_rows(self->view);
    gtk_widget_add_css_class(GTK_WIDGET(self->view), "frame");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->heading));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->view));
    self->text = wb_box_add(self, wb_label_new(NULL, NULL));
    g_object_set(self->text, "selectable", TRUE, "visible", FALSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "panel-section");
}

WbSection *wb_section_new(bool expanded)
{
    WbSection *self = g_object_new(WB_TYPE_SECTION, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "visible", FALSE, NULL);
    wb_section_set_expanded(self, expanded);
    return self;
}

bool wb_section_is_expanded(WbSection *self)
{
    return gtk_expander_get_expanded(self->expander);
}

void wb_section_set_expanded(WbSection *self, bool expanded)
{
    gtk_expander_set_expanded(self->expander, expanded);
}

WbSheetView *wb_section_get_view(WbSection *self)
{
    return self->view;
}

void wb_section_set_contents(WbSection *self, const char *title, GpssSheet *sheet, const char *text)
{
    g_autoptr(GpssSheet) old = self->sheet;
    self->sheet = sheet ? gpss_sheet_ref(sheet) : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), title != NULL);
    gtk_widget_set_visible(self->save, sheet != NULL);
    gtk_widget_set_visible(self->copy, sheet || (text && *text));
    if (title && !g_str_equal(title, gtk_label_get_text(self->title))) {
        gtk_label_set_text(self->title, title);
        wb_name_widget(self->expander, title);
    }
    /* Setting the same text again would drop the user's selection in it. */
    if (!g_str_equal(text ? text : "", gtk_label_get_text(self->text)))
        gtk_label_set_text(self->text, text ? text : "");
    if (!sheet || sheet != old)
        show_sheet(self);
}

void wb_section_set_sheet(WbSection *self, GpssSheet *sheet)
{
    wb_section_set_contents(self, sheet ? sheet->title : NULL, sheet, NULL);
}

void wb_section_reveal(WbSection *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkWidget *viewport = gtk_widget_get_ancestor(widget, GTK_TYPE_VIEWPORT);
    gtk_expander_set_expanded(self->expander, TRUE);
    graphene_rect_t bounds;
    if (!viewport || !gtk_widget_compute_bounds(widget, viewport, &bounds))
        return;
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
    double top = gtk_adjustment_get_value(scroll) + bounds.origin.y;
    gtk_adjustment_clamp_page(scroll, top, top + bounds.size.height);
}

void wb_section_add_control(WbSection *self, GtkWidget *control)
{
    gtk_box_insert_child_after(self->heading, control, GTK_WIDGET(self->expander));
}
