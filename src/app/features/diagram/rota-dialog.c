#include "app/features/diagram/rota-dialog.h"

#include "app/features/diagram/form.h"
#include "app/widgets/controls.h"
#include "app/widgets/discard.h"
#include "base/i18n.h"
#include "data/pasted-rota.h"
#include "lang/building/rates.h"
#include "lang/editing/describe.h"

#include <string.h>

enum {
    TALLEST_GRID = 250,
    MOST_ROWS_IN_SIGHT = 6,
    FIRST_ROWS = 9,
    ROWS_PER_STEP = 3,
    GAP = 3,
    USUAL_START = 8 * 60,
    USUAL_END = 17 * 60,
    MOST_SEARCHED = 100, /* servers, for a grid */
    REMOVE_COLUMN = GPSS_ROTA_WEEK + 1,
};

typedef struct {
    WbForm form;
    GpssRewrite *text;  /* only for reading the model */
    GPtrArray *servers; /* GpssStatement */
    GtkDropDown *server, *round, *unit;
    GtkWidget *start;
    GtkGrid *cells; /* row 0 has the headings; column 0 the times */
    GtkLabel *notice;
    int n_rows;
    /* Fields are slow to make and to free, so the last rows get theirs only as they come in sight.
     */
    GpssRota *waiting;
    GtkAdjustment *scroll;
    guint growth;  /* a tick callback, or 0 */
    bool owes_row; /* the user has asked for a new one, which follows those that wait */
} RotaForm;

static const GpssStatement *get_server(const RotaForm *self)
{
    return self->servers->pdata[gtk_drop_down_get_selected(self->server)];
}

static int count_days(const RotaForm *self)
{
    return gtk_drop_down_get_selected(self->round) ? GPSS_ROTA_WEEK : 1;
}

static GtkWidget *get_cell(const RotaForm *self, int row, int column)
{
    return gtk_grid_get_child_at(self->cells, column, row);
}

static const char *get_text(const RotaForm *self, int row, int column)
{
    return gtk_editable_get_text(GTK_EDITABLE(get_cell(self, row, column)));
}

static GpssRotaRow *get_waiting(const RotaForm *self, guint index)
{
    return &g_array_index(self->waiting->rows, GpssRotaRow, index);
}

static char *spell_clock(int minute)
{
    return g_strdup_printf("%02d:%02d", minute / 60, minute % 60);
}

static void read_clock(GpssRewrite *rewrite, const char *text, int *minute)
{
    if (!gpss_clock_read(text, minute))
        gpss_rewrite_refuse(rewrite, NULL, _("“%s” is not a time of day. Write it like 08:30."),
                            text);
}

static void make(WbForm *form, GpssRewrite *rewrite)
{
    RotaForm *self = (RotaForm *)form;
    g_autoptr(GpssRota) rota = gpss_rota_new();
    rota->unit = wb_unit_choice_get_seconds(self->unit);
    rota->n_days = count_days(self);
    read_clock(rewrite, gtk_editable_get_text(GTK_EDITABLE(self->start)), &rota->start);
    for (int i = 1; i <= self->n_rows; i++) {
        GpssRotaRow *row = gpss_rota_add_row(rota, 0);
        bool has_count = false;
        /* A grid searches all its cells for each that is asked for. */
        GtkWidget *from = get_cell(self, i, 0), *cell = from;
        for (int day = 0; day < rota->n_days; day++) {
            cell = gtk_widget_get_next_sibling(cell);
            gpss_field_set(&row->counts[day], gtk_editable_get_text(GTK_EDITABLE(cell)));
            has_count |= row->counts[day] != NULL;
        }
        if (has_count)
            read_clock(rewrite, gtk_editable_get_text(GTK_EDITABLE(from)), &row->from);
    }
    for (guint i = 0; i < self->waiting->rows->len; i++) {
        GpssRotaRow *row = gpss_rota_add_row(rota, get_waiting(self, i)->from);
        for (int day = 0; day < rota->n_days; day++)
            gpss_field_set(&row->counts[day], get_waiting(self, i)->counts[day]);
    }
    gpss_rota_write(rewrite, get_server(self), rota);
}

static void show_days(RotaForm *self)
{
    for (int row = 0; row <= self->n_rows; row++) {
        for (int day = 1; day < GPSS_ROTA_WEEK; day++)
            gtk_widget_set_visible(get_cell(self, row, day + 1), day < count_days(self));
    }
    gtk_label_set_text(GTK_LABEL(get_cell(self, 0, 1)),
                       count_days(self) > 1 ? gpss_rota_name_day(0) : _("On duty"));
    /* GTK leaves no room for a scrollbar that comes by itself, and it would hide the last column.
     */
    g_object_set(gtk_widget_get_ancestor(GTK_WIDGET(self->cells), GTK_TYPE_SCROLLED_WINDOW),
                 "vscrollbar-policy",
                 self->n_rows > MOST_ROWS_IN_SIGHT ? GTK_POLICY_ALWAYS : GTK_POLICY_AUTOMATIC,
                 NULL);
}

/* A week begins as seven days like the one that was shown. */
static void round_cb(RotaForm *self)
{
    for (int row = 1; !self->form.is_checking && row <= self->n_rows; row++) {
        self->form.is_checking = true;
        for (int day = 1; day < count_days(self); day++) {
            if (!*get_text(self, row, day + 1))
                gtk_editable_set_text(GTK_EDITABLE(get_cell(self, row, day + 1)),
                                      get_text(self, row, 1));
        }
        self->form.is_checking = false;
    }
    for (guint i = 0; !self->form.is_checking && i < self->waiting->rows->len; i++) {
        char **counts = get_waiting(self, i)->counts;
        for (int day = 1; day < count_days(self); day++) {
            if (!counts[day])
                gpss_field_set(&counts[day], counts[0]);
        }
    }
    show_days(self);
    wb_form_check(&self->form);
}

static void remove_cb(RotaForm *self, GtkWidget *button)
{
    int row = 0;
    gtk_grid_query_child(self->cells, button, NULL, &row, NULL, NULL);
    gtk_widget_grab_focus(self->n_rows > 1 ? get_cell(self, row > 1 ? row - 1 : 2, 0)
                                           : self->start);
    gtk_grid_remove_row(self->cells, row);
    self->n_rows--;
    wb_form_check(&self->form);
}

static void paste_in_cell_cb(GtkText *text, RotaForm *self);

static void add_cell(RotaForm *self, int column, const char *name, const char *text)
{
    GtkWidget *entry = wb_form_new_entry(&self->form, name, text, NULL, column ? 3 : 5);
    gtk_widget_set_hexpand(entry, column > 0);
    g_signal_connect(gtk_editable_get_delegate(GTK_EDITABLE(entry)), "paste-clipboard",
                     G_CALLBACK(paste_in_cell_cb), self);
    gtk_grid_attach(self->cells, entry, column, self->n_rows, 1, 1);
}

/* `row` may be NULL. */
static void add_row(RotaForm *self, const GpssRotaRow *row)
{
    g_autofree char *from = row ? spell_clock(row->from) : NULL;
    self->n_rows++;
    add_cell(self, 0, C_("time of day", "From"), from);
    for (int day = 0; day < GPSS_ROTA_WEEK; day++)
        add_cell(self, day + 1, day ? gpss_rota_name_day(day) : _("On duty"),
                 row ? row->counts[day] : NULL);
    GtkWidget *button = wb_icon_button_new("list-remove-symbolic", _("Remove the Row"));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(remove_cb), self);
    gtk_grid_attach(self->cells, button, REMOVE_COLUMN, self->n_rows, 1, 1);
}

static void add_waiting(RotaForm *self, guint most)
{
    guint count = MIN(most, self->waiting->rows->len);
    for (guint i = 0; i < count; i++)
        add_row(self, get_waiting(self, i));
    g_array_remove_range(self->waiting->rows, 0, count);
    show_days(self);
}

static void add_blank_row(RotaForm *self)
{
    self->owes_row = false;
    if (self->n_rows == GPSS_ROTA_MAX_ROWS)
        return;
    add_row(self, NULL);
    show_days(self);
    gtk_widget_grab_focus(get_cell(self, self->n_rows, 0));
}

/* A margin stands for the rows that wait, so that the scrollbar is true. */
static gboolean grow(GtkWidget *cells, GdkFrameClock *clock, gpointer data)
{
    RotaForm *self = data;
    int row = self->n_rows > 0 ? gtk_widget_get_allocated_height(get_cell(self, 1, 0)) + GAP : 0;
    bool is_short = self->waiting->rows->len > 0 &&
                    (self->owes_row || gtk_adjustment_get_value(self->scroll) + TALLEST_GRID >
                                           (self->n_rows - 2) * row);
    if (is_short)
        add_waiting(self, ROWS_PER_STEP);
    else if (self->owes_row)
        add_blank_row(self);
    gtk_widget_set_margin_bottom(cells, row * (int)self->waiting->rows->len);
    if (!is_short)
        self->growth = 0;
    return is_short;
}

static void grow_soon(RotaForm *self)
{
    if (!self->growth)
        self->growth = gtk_widget_add_tick_callback(GTK_WIDGET(self->cells), grow, self, NULL);
}

static void add_cb(RotaForm *self)
{
    self->owes_row = self->n_rows + self->waiting->rows->len < GPSS_ROTA_MAX_ROWS;
    if (self->waiting->rows->len > 0)
        grow_soon(self);
    else
        add_blank_row(self);
}

/* Takes the rota over. */
static void show_rows(RotaForm *self, GpssRota *rota)
{
    self->form.is_checking = true;
    for (; self->n_rows > 0; self->n_rows--)
        wb_grid_discard_row(self->cells, self->n_rows, REMOVE_COLUMN + 1);
    self->owes_row = false;
    g_clear_pointer(&self->waiting, gpss_rota_free);
    self->waiting = rota;
    gtk_drop_down_set_selected(self->round, rota->n_days > 1);
    add_waiting(self, FIRST_ROWS);
    gtk_adjustment_set_value(self->scroll, 0);
    grow_soon(self);
    self->form.is_checking = false;
    wb_form_check(&self->form);
}

/* `data` is the button, or a cell, which takes a single value itself. */
static void pasted_cb(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) target = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_mapped(target))
        return;
    RotaForm *self = g_object_get_data(data, "rota-form");
    if (GTK_IS_TEXT(target) && text && !strpbrk(g_strstrip(text), "\t\n;")) {
        gtk_editable_set_text(GTK_EDITABLE(target), text);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssRota) rota = gpss_rota_parse(text ? text : "", &error);
    if (!rota) {
        gtk_label_set_text(self->form.problem, error->message);
        return;
    }
    gtk_widget_grab_focus(self->start);
    show_rows(self, g_steal_pointer(&rota));
}

static void paste_cb(RotaForm *self, GtkWidget *target)
{
    g_object_set_data(G_OBJECT(target), "rota-form", self);
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(target), NULL, pasted_cb,
                                  g_object_ref(target));
}

static void paste_in_cell_cb(GtkText *text, RotaForm *self)
{
    g_signal_stop_emission_by_name(text, "paste-clipboard");
    paste_cb(self, GTK_WIDGET(text));
}

/* With the clock of the arrivals or grids that the model has already, so that all agree. */
static GpssRota *suggest_rota(const RotaForm *self)
{
    GpssRota *rota = gpss_rota_new();
    rota->start = USUAL_START;
    gpss_rates_read_clock(self->form.model, &rota->unit, &rota->start);
    for (guint i = 0; i < MIN(self->servers->len, MOST_SEARCHED); i++) {
        g_autoptr(GpssRota) other = gpss_rota_read(self->text, self->servers->pdata[i]);
        rota->unit = other ? other->unit : rota->unit;
        rota->start = other ? other->start : rota->start;
    }
    const GpssStatement *server = get_server(self);
    const GpssStatement *storage =
        gpss_names_find_definition(self->text->names, GPSS_ENTITY_STORAGE, server->operands[0]);
    gpss_rota_add_row(rota, USUAL_START)->counts[0] =
        storage && server->verb == GPSS_VERB_ENTER
            ? gpss_model_dup_text(self->form.model, storage->operands[0]->span)
            : g_strdup("1");
    gpss_rota_add_row(rota, USUAL_END)->counts[0] = g_strdup("0");
    return rota;
}

static void show_rival(RotaForm *self)
{
    const GpssStatement *rival = gpss_rota_find_rival(self->text, get_server(self));
    gtk_widget_set_visible(GTK_WIDGET(self->notice), rival != NULL);
    if (!rival)
        return;
    g_autofree char *file = g_path_get_basename(self->form.model->files[rival->span.file].name);
    g_autofree char *text = g_strdup_printf(
        _("Line %d of %s also takes this server off duty. Both will apply, unless you delete that "
          "segment."),
        rival->span.line, file);
    gtk_label_set_text(self->notice, text);
}

static void server_cb(RotaForm *self)
{
    g_autoptr(GpssRota) rota = gpss_rota_read(self->text, get_server(self));
    if (!rota)
        rota = suggest_rota(self);
    g_autofree char *start = spell_clock(rota->start);
    self->form.is_checking = true;
    gtk_editable_set_text(GTK_EDITABLE(self->start), start);
    wb_unit_choice_set_seconds(self->unit, rota->unit);
    show_rival(self);
    show_rows(self, g_steal_pointer(&rota));
}

/* The one on the selected line, or else the first that has a grid. */
static guint choose_server(const RotaForm *self)
{
    const GpssModel *model = self->form.model;
    WbLine line = wb_document_get_selected_line(self->form.document);
    int32_t file = gpss_model_find_file(model, line.path);
    const GpssStatement *selected =
        file >= 0 && line.number > 0 ? gpss_statement_at_line(model, file, line.number) : NULL;
    guint chosen = 0;
    for (guint i = self->servers->len; i-- > 0;) {
        const GpssStatement *server = self->servers->pdata[i];
        if (selected &&
            (gpss_expr_equal(selected->operands[0], server->operands[0]) ||
             (selected->label && !g_strcmp0(selected->label, server->operands[0]->text))))
            return i;
        g_autoptr(GpssRota) rota = i < MOST_SEARCHED ? gpss_rota_read(self->text, server) : NULL;
        chosen = rota ? i : chosen;
    }
    return chosen;
}

static void add_choices(RotaForm *self)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < self->servers->len; i++) {
        const GpssStatement *server = self->servers->pdata[i];
        g_ptr_array_add(names, gpss_model_dup_text(self->form.model, server->operands[0]->span));
    }
    WbForm *form = &self->form;
    self->server = wb_drop_down_new(C_("part", "Server"));
    wb_drop_down_set(self->server, (const char *const *)names->pdata, choose_server(self));
    self->round = wb_drop_down_new(_("Repeats"));
    wb_drop_down_set(self->round, (const char *[]){_("every day"), _("every week"), NULL}, 0);
    self->unit = wb_unit_choice_new();
    g_signal_connect_swapped(self->unit, "notify::selected", G_CALLBACK(wb_form_check), self);
    wb_form_add_row(form, C_("part", "Server"), GTK_WIDGET(self->server));
    wb_form_add_row(form, _("Repeats"), GTK_WIDGET(self->round));
    wb_form_add_row(form, _("Unit of time"), GTK_WIDGET(self->unit));
    self->start = wb_form_add_entry(form, _("The run begins at"), NULL, "08:00", 0);
    g_signal_connect_swapped(self->server, "notify::selected", G_CALLBACK(server_cb), self);
    g_signal_connect_swapped(self->round, "notify::selected", G_CALLBACK(round_cb), self);
}

static void add_button(RotaForm *self, GtkWidget *box, const char *label, GCallback callback)
{
    GtkWidget *button = wb_box_add(box, gtk_button_new_with_mnemonic(label));
    g_signal_connect_swapped(button, "clicked", callback, self);
}

static void add_grid(RotaForm *self)
{
    self->cells = g_object_ref_sink(
        g_object_new(GTK_TYPE_GRID, "row-spacing", GAP, "column-spacing", GAP, NULL));
    for (int column = 0; column <= GPSS_ROTA_WEEK; column++) {
        GtkWidget *heading =
            gtk_label_new(column ? gpss_rota_name_day(column - 1) : C_("time of day", "From"));
        gtk_widget_add_css_class(heading, "heading");
        gtk_grid_attach(self->cells, heading, column, 0, 1, 1);
    }
    GtkWidget *view =
        g_object_new(GTK_TYPE_VIEWPORT, "child", self->cells, "scroll-to-focus", TRUE, NULL);
    wb_grid_add_wide(self->form.grid,
                     g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy",
                                  GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                  "max-content-height", TALLEST_GRID, "overlay-scrolling", FALSE,
                                  "margin-top", 6, NULL));
    self->scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
    g_object_connect(self->scroll, "swapped-signal::value-changed", grow_soon, self,
                     "swapped-signal::changed", grow_soon, self, NULL);
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
    add_button(self, buttons, _("Add a _Row"), G_CALLBACK(add_cb));
    add_button(self, buttons, _("_Paste a Table"), G_CALLBACK(paste_cb));
    wb_grid_add_wide(self->form.grid, buttons);
    self->notice = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "xalign", 0.0, "max-width-chars", 40,
                                "css-classes", (const char *[]){"warning", NULL}, NULL);
    wb_grid_add_wide(self->form.grid, self->notice);
}

static void clear(WbForm *form)
{
    gpss_rewrite_free(((RotaForm *)form)->text);
    g_ptr_array_unref(((RotaForm *)form)->servers);
    gpss_rota_free(((RotaForm *)form)->waiting);
    wb_widget_discard(GTK_WIDGET(((RotaForm *)form)->cells));
}

void wb_ask_shifts(GtkWidget *parent, WbDocument *document)
{
    static const WbFormClass class = {make, NULL, clear};
    GpssModel *model = wb_document_translate(document);
    g_autoptr(GpssRewrite) text = gpss_rewrite_new(model);
    g_autoptr(GPtrArray) servers = gpss_rota_list_servers(text);
    if (servers->len == 0)
        gpss_rewrite_refuse(
            text, NULL, "%s",
            _("Shifts are for a facility or a storage, and the model has none yet."));
    if (text->refusal) {
        wb_carry_out(parent, document, text);
        return;
    }
    RotaForm *self = wb_form_new(&class, sizeof *self, document, model);
    self->text = g_steal_pointer(&text);
    self->servers = g_steal_pointer(&servers);
    add_choices(self);
    add_grid(self);
    server_cb(self);
    wb_form_present(&self->form, parent, _("Shifts"), _("_Apply"), get_cell(self, 1, 1));
}
