#include "app/features/study/card.h"

#include "app/widgets/controls.h"
#include "app/widgets/discard.h"
#include "base/number.h"

enum {
    MOST_COLUMNS = 5
};

/* What a control does to the study. */
typedef struct {
    WbCard *card;
    gpointer target;
    char *name;
    WbFieldReader read;
    WbChoiceFunc choose;
    void (*remove)(GpssStudy *study, gpointer target);
    void (*fill)(WbCard *card, GMenu *menu);
} Link;

G_DEFINE_FINAL_TYPE(WbCard, wb_card, GTK_TYPE_BOX)

static void wb_card_class_init(WbCardClass *class)
{
}

static void wb_card_init(WbCard *self)
{
    self->heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    self->grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 6, NULL);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->heading));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->grid));
    gtk_widget_add_css_class(GTK_WIDGET(self), "card");
}

WbCard *wb_card_new(WbStudies *studies, const char *title)
{
    WbCard *self =
        g_object_new(WB_TYPE_CARD, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
    self->studies = studies;
    self->study = wb_studies_get_current(studies);
    GtkWidget *label = wb_label_new(title, "heading");
    gtk_widget_set_hexpand(label, TRUE);
    gtk_box_append(self->heading, label);
    return self;
}

static gboolean grow(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    WbCard *self = WB_CARD(widget);
    wb_card_grow(self);
    if (!self->lacks_rows)
        self->growth = 0;
    return self->lacks_rows;
}

static void update(WbCard *self, bool may_grow)
{
    self->may_grow = may_grow;
    self->is_updating = true;
    self->lacks_rows = false;
    if (self->update)
        self->update(self);
    self->is_updating = false;
    if (self->lacks_rows && !self->growth)
        self->growth = gtk_widget_add_tick_callback(GTK_WIDGET(self), grow, NULL, NULL);
}

void wb_card_update(WbCard *self)
{
    update(self, !self->growth);
}

void wb_card_grow(WbCard *self)
{
    update(self, true);
}

bool wb_card_refill(WbCard *self, WbStudies *studies)
{
    if (!self->refill || !studies)
        return false;
    self->studies = studies;
    self->study = wb_studies_get_current(studies);
    self->is_updating = true;
    self->refill(self);
    self->is_updating = false;
    return true;
}

static void free_link(gpointer link)
{
    g_free(((Link *)link)->name);
    g_free(link);
}

static Link *attach_link(gpointer control, Link link)
{
    Link *copy = g_memdup2(&link, sizeof link);
    g_object_set_data_full(control, "link", copy, free_link);
    return copy;
}

/* GTK makes the widgets of all submenus along with the menu, so each gets its items in a later
 * turn. The queue has a blank submenu and then its items, for each. */
static gboolean fill_submenu(gpointer waiting)
{
    g_autoptr(GMenu) blank = g_queue_pop_head(waiting);
    g_autoptr(GMenuModel) items = g_queue_pop_head(waiting);
    if (blank)
        g_menu_append_section(blank, NULL, items);
    return blank != NULL;
}

static void put_off_submenus(GMenu *menu)
{
    GQueue *waiting = g_queue_new();
    for (int i = 0; i < g_menu_model_get_n_items(G_MENU_MODEL(menu)); i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new_from_model(G_MENU_MODEL(menu), i);
        GMenuModel *items = g_menu_item_get_link(item, G_MENU_LINK_SUBMENU);
        if (!items)
            continue;
        g_queue_push_tail(waiting, g_menu_new());
        g_menu_item_set_submenu(item, g_queue_peek_tail(waiting));
        g_queue_push_tail(waiting, items);
        g_menu_remove(menu, i);
        g_menu_insert_item(menu, i, item);
    }
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, fill_submenu, waiting, (GDestroyNotify)g_queue_free);
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
    const Link *link = data;
    g_autoptr(GMenu) menu = g_menu_new();
    link->fill(link->card, menu);
    put_off_submenus(menu);
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* A long menu is slow to move along with the panel, and is made anew for each opening anyway. */
static void drop_menu(GtkMenuButton *button)
{
    GtkPopover *menu = gtk_menu_button_get_popover(button);
    if (!menu)
        return;
    wb_widget_discard(g_object_ref(GTK_WIDGET(menu)));
    gtk_menu_button_set_menu_model(button, NULL);
}

void wb_card_add_menu(WbCard *self, const char *label, void (*fill)(WbCard *card, GMenu *menu))
{
    GtkMenuButton *button = g_object_new(GTK_TYPE_MENU_BUTTON, "label", label, NULL);
    gtk_menu_button_set_create_popup_func(button, fill_menu,
                                          attach_link(button, (Link){self, .fill = fill}), NULL);
    g_signal_connect(button, "unrealize", G_CALLBACK(drop_menu), NULL);
    gtk_box_append(self->heading, GTK_WIDGET(button));
}

void wb_card_add_row(WbCard *self, ...)
{
    va_list cells;
    va_start(cells, self);
    int column = 0;
    for (GtkWidget *cell; (cell = va_arg(cells, GtkWidget *));)
        gtk_grid_attach(self->grid, cell, column++, self->n_rows, 1, 1);
    va_end(cells);
    self->n_rows++;
}

void wb_card_cut_rows(WbCard *self, int count)
{
    while (self->n_rows > count)
        wb_grid_discard_row(self->grid, --self->n_rows, MOST_COLUMNS);
}

int wb_card_add_labelled(WbCard *self, const char *label, gpointer control, const char *after)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "hexpand", TRUE, NULL);
    gtk_box_append(GTK_BOX(box), control);
    if (after)
        gtk_box_append(GTK_BOX(box), wb_label_new(after, "dim-label"));
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "max-width-chars", 32, NULL);
    wb_card_add_row(self, name, box, NULL);
    return self->n_rows - 1;
}

void wb_card_add_hint(WbCard *self, const char *text)
{
    gtk_box_append(GTK_BOX(self), wb_label_new(text, "dim-label"));
}

void wb_card_show_row(WbCard *self, int row, bool visible)
{
    for (int column = 0; column < MOST_COLUMNS; column++) {
        GtkWidget *cell = gtk_grid_get_child_at(self->grid, column, row);
        if (cell)
            gtk_widget_set_visible(cell, visible);
    }
}

static void typed_cb(GtkWidget *entry, const Link *link)
{
    if (link->card->is_updating)
        return;
    g_autofree char *text = wb_entry_dup_trimmed(entry);
    const char *wanted = link->read(link->card->study, text, link->target);
    g_autofree char *cause = wanted ? gpss_number_explain_refusal(text, wanted) : NULL;
    g_autofree char *typo = cause ? g_strdup_printf("%s: %s", link->name, cause) : NULL;
    wb_widget_set_class(entry, "error", wanted != NULL);
    wb_studies_set_typo(link->card->studies, entry, typo);
    wb_studies_edited(link->card->studies);
}

GtkWidget *wb_card_field_new(WbCard *self, WbFieldReader read, gpointer target, const char *name,
                             const char *text, const char *example, int chars)
{
    GtkWidget *entry = wb_entry_new(name, text, example, chars);
    g_signal_connect(entry, "changed", G_CALLBACK(typed_cb),
                     attach_link(entry, (Link){self, target, g_strdup(name), .read = read}));
    return entry;
}

static const char *read_text(GpssStudy *study, const char *text, gpointer target)
{
    gpss_study_set_text(target, text);
    return NULL;
}

GtkWidget *wb_card_text_field_new(WbCard *self, char **target, const char *name,
                                  const char *example, int chars)
{
    return wb_card_field_new(self, read_text, target, name, *target, example, chars);
}

void wb_card_retarget(GtkWidget *control, gpointer target, const char *text)
{
    ((Link *)g_object_get_data(G_OBJECT(control), "link"))->target = target;
    if (!GTK_IS_EDITABLE(control))
        return;
    /* Undo must not bring back the text of another target. */
    gtk_editable_set_enable_undo(GTK_EDITABLE(control), FALSE);
    if (!g_str_equal(gtk_editable_get_text(GTK_EDITABLE(control)), text ? text : ""))
        gtk_editable_set_text(GTK_EDITABLE(control), text ? text : "");
    gtk_editable_set_enable_undo(GTK_EDITABLE(control), TRUE);
    gtk_widget_remove_css_class(control, "error");
}

static GtkWidget *find_field(GtkWidget *widget, gconstpointer target)
{
    const Link *link = g_object_get_data(G_OBJECT(widget), "link");
    if (link)
        return link->read && link->target == target ? widget : NULL;
    GtkWidget *field = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !field;
         child = gtk_widget_get_next_sibling(child))
        field = find_field(child, target);
    return field;
}

GtkWidget *wb_card_find_field(WbCard *self, gconstpointer target)
{
    return find_field(GTK_WIDGET(self), target);
}

void wb_card_set_field(WbCard *self, gconstpointer target, const char *text)
{
    GtkWidget *field = wb_card_find_field(self, target);
    if (!field)
        return;
    self->is_updating = true;
    gtk_editable_set_text(GTK_EDITABLE(field), text ? text : "");
    self->is_updating = false;
    gtk_widget_remove_css_class(field, "error");
    wb_studies_set_typo(self->studies, field, NULL);
}

static void chosen_cb(GtkDropDown *list, GParamSpec *property, const Link *link)
{
    if (link->card->is_updating)
        return;
    link->choose(link->card, gtk_drop_down_get_selected(list), link->target);
    wb_studies_edited(link->card->studies);
}

GtkDropDown *wb_card_choice_new(WbCard *self, const char *name, const char *const *choices,
                                guint chosen, WbChoiceFunc choose, gpointer target)
{
    GtkDropDown *list = wb_drop_down_new(name);
    wb_drop_down_set(list, choices, chosen);
    g_signal_connect(list, "notify::selected", G_CALLBACK(chosen_cb),
                     attach_link(list, (Link){self, target, .choose = choose}));
    return list;
}

static void remove_cb(GtkWidget *button, const Link *link)
{
    link->remove(link->card->study, link->target);
    wb_studies_replaced(link->card->studies);
}

GtkWidget *wb_card_remove_button_new(WbCard *self, const char *name,
                                     void (*remove)(GpssStudy *study, gpointer target),
                                     gpointer target)
{
    GtkWidget *button = wb_icon_button_new("window-close-symbolic", name);
    /* Tab goes by the widgets' middles, and centring would put this one's a little too high. */
    gtk_widget_set_valign(button, GTK_ALIGN_FILL);
    g_signal_connect(button, "clicked", G_CALLBACK(remove_cb),
                     attach_link(button, (Link){self, target, .remove = remove}));
    return button;
}
