#include "app/features/export/outline-list.h"

#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "export/coursework/catalogue.h"
#include "export/structure.h"

enum {
    INDENT = 16,
    MOST_OFFERS = 200, /* shown at once; a search reaches the rest */
};

struct _WbOutlineList {
    AdwBin parent;
    GtkListBox *lines, *offer_rows;
    GtkWidget *offer_popover;
    GtkEditable *search;
    GtkViewport *viewport;
    GtkMenuButton *structure;
    GpssOutline *outline;
    GPtrArray *offers;
    GPtrArray *earlier; /* GpssOutline, to undo to */
    GpssLineKind asked_kind;
    bool asks_for_new;
};

G_DEFINE_FINAL_TYPE(WbOutlineList, wb_outline_list, ADW_TYPE_BIN)

static const char *const kind_titles[] = {
    [GPSS_LINE_CHAPTER] = NC_("outline", "Chapter"),
    [GPSS_LINE_HEADING] = NC_("outline", "Heading Without a Number"),
    [GPSS_LINE_APPENDIX] = NC_("outline", "Appendix"),
    [GPSS_LINE_FRONT] = NC_("outline", "Heading Outside the Contents"),
    [GPSS_LINE_SECTION] = NC_("outline", "Section"),
    [GPSS_LINE_PROMPT] = NC_("outline", "Prompt"),
    [GPSS_LINE_TEXT] = NC_("outline", "Text"),
    [GPSS_LINE_TITLE_PAGE] = NC_("outline", "Title Page"),
    [GPSS_LINE_CONTENTS] = NC_("outline", "Contents"),
};

static const char *name_kind(GpssLineKind kind)
{
    return g_dpgettext2(NULL, "outline", kind_titles[kind]);
}

int wb_outline_list_get_selected(WbOutlineList *self)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->lines);
    return row ? gtk_list_box_row_get_index(row) : -1;
}

static char *name_line(WbOutlineList *self, const GpssOutlineLine *line, guint *n_chapters,
                       guint *n_appendices)
{
    if (line->kind == GPSS_LINE_TITLE_PAGE)
        return g_strdup(name_kind(line->kind));
    if (line->kind == GPSS_LINE_CHAPTER)
        return g_strdup_printf("%u %s", ++*n_chapters, line->text);
    if (line->kind == GPSS_LINE_APPENDIX) {
        g_autofree char *letter = gpss_name_appendix((*n_appendices)++);
        return g_strdup_printf("%s %s. %s", name_kind(line->kind), letter, line->text);
    }
    for (guint i = 0; line->kind == GPSS_LINE_ITEM && i < self->offers->len; i++) {
        const GpssEntry *offer = self->offers->pdata[i];
        if (g_str_equal(offer->key, line->text))
            return g_strdup(offer->title);
    }
    return g_strdelimit(g_strdup(line->text), "\n", ' ');
}

static GtkWidget *add_row(GtkListBox *list, const char *text)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "tooltip-text", text, NULL);
    wb_name_widget(row, text);
    gtk_list_box_append(list, row);
    return box;
}

static void empty(GtkListBox *list)
{
    gtk_list_box_unselect_all(list);
    wb_list_box_empty(list);
}

static void update_commands(WbOutlineList *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    int index = wb_outline_list_get_selected(self);
    gtk_widget_action_set_enabled(widget, "outline.remove", index >= 0);
    gtk_widget_action_set_enabled(widget, "outline.move", index >= 0);
    gtk_widget_action_set_enabled(widget, "outline.undo", self->earlier->len > 0);
    gtk_widget_action_set_enabled(
        widget, "outline.edit",
        index >= 0 && gpss_outline_get_line(self->outline, (guint)index)->kind != GPSS_LINE_ITEM);
}

/* A new row has no place until the next frame. */
static gboolean reveal_selected(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbOutlineList *self = WB_OUTLINE_LIST(widget);
    GtkWidget *row = GTK_WIDGET(gtk_list_box_get_selected_row(self->lines));
    graphene_rect_t bounds;
    if (row && gtk_widget_get_height(row) == 0)
        return G_SOURCE_CONTINUE;
    if (row && gtk_widget_compute_bounds(row, GTK_WIDGET(self->lines), &bounds))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport)),
                                  bounds.origin.y, bounds.origin.y + bounds.size.height);
    return G_SOURCE_REMOVE;
}

static void show_lines(WbOutlineList *self, guint selected)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(self));
    GtkWidget *focus = gtk_root_get_focus(root);
    bool takes_focus = !focus || gtk_widget_is_ancestor(focus, GTK_WIDGET(self->lines));
    if (takes_focus)
        gtk_root_set_focus(root, NULL);
    empty(self->lines);
    for (guint i = 0, n_chapters = 0, n_appendices = 0, depth = 0; i < self->outline->lines->len;
         i++) {
        const GpssOutlineLine *line = gpss_outline_get_line(self->outline, i);
        guint level = (guint)gpss_line_kind_get_level(line->kind);
        g_autofree char *text = name_line(self, line, &n_chapters, &n_appendices);
        GtkWidget *box = add_row(self->lines, text);
        gtk_widget_set_margin_start(box, INDENT * (int)(level < 3 ? level - 1 : depth));
        depth = level < 3 ? level : depth;
        wb_widget_set_class(box, "heading", level < 3);
        wb_widget_set_class(box, "outline-prompt", line->kind == GPSS_LINE_PROMPT);
        GtkWidget *page = gtk_label_new(NULL);
        gtk_widget_add_css_class(page, "dim-label");
        gtk_box_append(GTK_BOX(box), page);
    }
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(
        self->lines, MIN((int)selected, (int)self->outline->lines->len - 1));
    gtk_list_box_select_row(self->lines, row);
    if (row && takes_focus)
        gtk_widget_grab_focus(GTK_WIDGET(row));
    gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal_selected, NULL, NULL);
    update_commands(self);
}

static void begin_change(WbOutlineList *self)
{
    g_ptr_array_add(self->earlier, gpss_outline_copy(self->outline));
}

static void end_change(WbOutlineList *self, guint selected)
{
    g_signal_emit_by_name(self, "changed");
    show_lines(self, selected);
}

/* A heading goes after all that the selected line has under it; a title page goes first. */
static void insert(WbOutlineList *self, GpssLineKind kind, const char *text)
{
    int selected = wb_outline_list_get_selected(self);
    guint index = kind == GPSS_LINE_TITLE_PAGE ? 0
                  : selected < 0               ? self->outline->lines->len
                                               : (guint)selected + 1;
    if (index > 0 && selected >= 0 &&
        gpss_line_kind_get_level(kind) <=
            gpss_line_kind_get_level(gpss_outline_get_line(self->outline, (guint)selected)->kind))
        index = gpss_outline_find_end(self->outline, (guint)selected);
    begin_change(self);
    gpss_outline_insert(self->outline, index, kind, text);
    end_change(self, index);
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(self->lines)));
}

static void text_given_cb(gpointer owner, const char *id, GtkWidget *extra)
{
    WbOutlineList *self = owner;
    g_autofree char *text = NULL;
    g_object_get(GTK_IS_EDITABLE(extra)
                     ? (gpointer)extra
                     : gtk_text_view_get_buffer(g_object_get_data(G_OBJECT(extra), "view")),
                 "text", &text, NULL);
    int selected = wb_outline_list_get_selected(self);
    if (!*g_strstrip(text))
        return;
    if (self->asks_for_new) {
        insert(self, self->asked_kind, text);
    } else if (selected >= 0) {
        begin_change(self);
        GpssOutlineLine *line = gpss_outline_get_line(self->outline, (guint)selected);
        g_free(line->text);
        line->text = g_steal_pointer(&text);
        end_change(self, (guint)selected);
    }
}

static void ask_for_text(WbOutlineList *self, GpssLineKind kind, const char *text, bool is_new)
{
    self->asked_kind = kind;
    self->asks_for_new = is_new;
    GtkWidget *field, *extra;
    if (kind == GPSS_LINE_TITLE_PAGE || gpss_line_kind_get_level(kind) == 3) {
        field = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                             FALSE, "left-margin", 6, "right-margin", 6, "top-margin", 6, NULL);
        gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(field)), text, -1);
        wb_name_widget(field, name_kind(kind));
        extra = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", field, "has-frame", TRUE,
                             "height-request", 280, "width-request", 440, NULL);
        g_object_set_data(G_OBJECT(extra), "view", field);
    } else {
        extra = field = wb_dialog_entry_new(name_kind(kind), text, NULL);
    }
    const char *body = kind == GPSS_LINE_TITLE_PAGE
                           ? _("Empty lines part the head, the title, the names and the foot.")
                           : "";
    wb_ask_for(GTK_WIDGET(self), name_kind(kind), body, extra, is_new ? _("_Add") : _("_Save"),
               text_given_cb, self);
    gtk_widget_grab_focus(field);
}

static void edit(WbOutlineList *self)
{
    const GpssOutlineLine *line =
        gpss_outline_get_line(self->outline, (guint)wb_outline_list_get_selected(self));
    if (line->kind != GPSS_LINE_ITEM)
        ask_for_text(self, line->kind, line->text, false);
}

static void add_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbOutlineList *self = WB_OUTLINE_LIST(widget);
    GpssLineKind kind = (GpssLineKind)g_variant_get_int32(parameter);
    bool is_single = kind == GPSS_LINE_TITLE_PAGE || kind == GPSS_LINE_CONTENTS;
    int present = is_single ? gpss_outline_find(self->outline, kind, NULL) : -1;
    if (present >= 0)
        show_lines(self, (guint)present);
    else if (is_single)
        insert(self, kind,
               kind == GPSS_LINE_CONTENTS ? _("Contents") : gpss_get_blank_title_page());
    else
        ask_for_text(self, kind, "", true);
}

static void command_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
    WbOutlineList *self = WB_OUTLINE_LIST(widget);
    guint index = (guint)MAX(wb_outline_list_get_selected(self), 0);
    if (g_str_equal(action, "outline.edit")) {
        edit(self);
        return;
    }
    if (g_str_equal(action, "outline.undo")) {
        gpss_outline_free(self->outline);
        self->outline = g_ptr_array_steal_index(self->earlier, self->earlier->len - 1);
    } else {
        begin_change(self);
        if (g_str_equal(action, "outline.remove"))
            g_array_remove_index(self->outline->lines, index);
        else
            index = gpss_outline_move(self->outline, index, g_variant_get_boolean(parameter));
    }
    end_change(self, index);
}

static void line_selected_cb(WbOutlineList *self, GtkListBoxRow *row)
{
    if (!row || !self->outline)
        return;
    update_commands(self);
    g_signal_emit_by_name(self, "line-selected", (guint)gtk_list_box_row_get_index(row));
}

static void show_offers(WbOutlineList *self)
{
    empty(self->offer_rows);
    const char *words = gtk_editable_get_text(self->search);
    for (guint i = 0, count = 0; self->offers && i < self->offers->len && count < MOST_OFFERS;
         i++) {
        const GpssEntry *offer = self->offers->pdata[i];
        if (gpss_outline_find(self->outline, GPSS_LINE_ITEM, offer->key) >= 0 ||
            !(g_str_match_string(words, offer->title, FALSE) ||
              g_str_match_string(words, offer->key, FALSE)))
            continue;
        g_object_set_data_full(G_OBJECT(add_row(self->offer_rows, offer->title)), "key",
                               g_strdup(offer->key), g_free);
        count++;
    }
}

static void offers_opened_cb(WbOutlineList *self)
{
    gtk_editable_set_text(self->search, "");
    show_offers(self);
}

static void offer_chosen_cb(WbOutlineList *self, GtkListBoxRow *row)
{
    gtk_popover_popdown(GTK_POPOVER(self->offer_popover));
    insert(self, GPSS_LINE_ITEM,
           g_object_get_data(G_OBJECT(gtk_list_box_row_get_child(row)), "key"));
}

static void search_done_cb(WbOutlineList *self)
{
    show_offers(self);
    GtkListBoxRow *first = gtk_list_box_get_row_at_index(self->offer_rows, 0);
    if (first)
        offer_chosen_cb(self, first);
}

static void dispose(GObject *object)
{
    WbOutlineList *self = WB_OUTLINE_LIST(object);
    g_clear_pointer(&self->outline, gpss_outline_free);
    g_clear_pointer(&self->offers, g_ptr_array_unref);
    g_clear_pointer(&self->earlier, g_ptr_array_unref);
    G_OBJECT_CLASS(wb_outline_list_parent_class)->dispose(object);
}

static void wb_outline_list_class_init(WbOutlineListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_signal_new("changed", WB_TYPE_OUTLINE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("line-selected", WB_TYPE_OUTLINE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_UINT);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/export/outline-list.ui"));
    gtk_widget_class_bind_template_child(widget, WbOutlineList, lines);
    gtk_widget_class_bind_template_child(widget, WbOutlineList, viewport);
    gtk_widget_class_bind_template_child(widget, WbOutlineList, offer_rows);
    gtk_widget_class_bind_template_child(widget, WbOutlineList, offer_popover);
    gtk_widget_class_bind_template_child(widget, WbOutlineList, search);
    gtk_widget_class_bind_template_child(widget, WbOutlineList, structure);
    gtk_widget_class_bind_template_callback(widget, line_selected_cb);
    gtk_widget_class_bind_template_callback(widget, edit);
    gtk_widget_class_bind_template_callback(widget, gtk_popover_popdown);
    gtk_widget_class_bind_template_callback(widget, show_offers);
    gtk_widget_class_bind_template_callback(widget, offers_opened_cb);
    gtk_widget_class_bind_template_callback(widget, offer_chosen_cb);
    gtk_widget_class_bind_template_callback(widget, search_done_cb);
    gtk_widget_class_install_action(widget, "outline.add", "i", add_cb);
    gtk_widget_class_install_action(widget, "outline.edit", NULL, command_cb);
    gtk_widget_class_install_action(widget, "outline.remove", NULL, command_cb);
    gtk_widget_class_install_action(widget, "outline.move", "b", command_cb);
    gtk_widget_class_install_action(widget, "outline.undo", NULL, command_cb);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_F2, 0, "outline.edit", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Delete, 0, "outline.remove", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Up, GDK_ALT_MASK, "outline.move", "b",
                                        FALSE);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Down, GDK_ALT_MASK, "outline.move", "b",
                                        TRUE);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_z, GDK_CONTROL_MASK, "outline.undo", NULL);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Cyrillic_ya, GDK_CONTROL_MASK,
                                        "outline.undo", NULL);
}

static void wb_outline_list_init(WbOutlineList *self)
{
    self->earlier = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_outline_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GMenu) menu = g_menu_new();
    for (GpssLineKind kind = GPSS_LINE_CHAPTER; kind <= GPSS_LINE_CONTENTS; kind++)
        wb_menu_append_plain(menu, name_kind(kind), "outline.add", g_variant_new_int32(kind));
    gtk_menu_button_set_menu_model(self->structure, G_MENU_MODEL(menu));
    gtk_widget_set_sensitive(GTK_WIDGET(self), FALSE);
}

void wb_outline_list_set(WbOutlineList *self, const GpssOutline *outline, GPtrArray *offers)
{
    g_clear_pointer(&self->outline, gpss_outline_free);
    g_clear_pointer(&self->offers, g_ptr_array_unref);
    g_ptr_array_set_size(self->earlier, 0);
    self->outline = gpss_outline_copy(outline);
    self->offers = g_ptr_array_ref(offers);
    gtk_widget_set_sensitive(GTK_WIDGET(self), TRUE);
    show_lines(self, 0);
}

const GpssOutline *wb_outline_list_get(WbOutlineList *self)
{
    return self->outline;
}

void wb_outline_list_show_pages(WbOutlineList *self, const GArray *pages)
{
    for (guint i = 0; i < MIN(pages->len, self->outline->lines->len); i++) {
        GtkWidget *box =
            gtk_list_box_row_get_child(gtk_list_box_get_row_at_index(self->lines, (int)i));
        guint page = g_array_index(pages, guint, i);
        g_autofree char *number = g_strdup_printf("%u", page);
        gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)),
                           page ? number : C_("outline", "empty"));
    }
}
