/* From what the user does on the picture to changes of the text. */
#include "app/features/diagram/diagram-panel-private.h"

#include "app/features/diagram/block-dialog.h"
#include "app/features/diagram/form.h"
#include "app/features/diagram/palette.h"
#include "app/features/diagram/part-dialog.h"
#include "app/features/diagram/rota-dialog.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"
#include "lang/building/blocks.h"

#define DROP_REACH 45.0 /* how far from an arrow a part may be dropped on it */
#define CLICK_REACH 8.0

/* A gesture on the text as it is now, which the picture then shows. NULL, after saying why, if the
 * text has errors. */
static GpssRewrite *begin(WbDiagramPanel *self)
{
    GpssModel *model = wb_document_translate(self->panel.document);
    g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
    if (rewrite->refusal) {
        wb_carry_out(GTK_WIDGET(self), self->panel.document, rewrite);
        return NULL;
    }
    wb_diagram_panel_catch_up(self);
    return g_steal_pointer(&rewrite);
}

/* The number of the block that a node of the picture stands for, or 0. */
static int32_t find_block(WbDiagramPanel *self, int32_t number)
{
    const GpssStatement *block = wb_diagram_panel_get_block(self, number);
    return block ? block->block : 0;
}

/* An element that stands for several has no one place in the text to change. */
static bool refuse_merged(WbDiagramPanel *self, int32_t number)
{
    if (!self->scheme || !find_block(self, number) ||
        gpss_scheme_get_element(self->scheme, number - 1)->keys->len == 1)
        return false;
    wb_document_select_line(
        self->panel.document,
        wb_diagram_panel_find_line(self, wb_diagram_panel_get_block(self, number)), self);
    wb_toast(
        GTK_WIDGET(self),
        _("This element stands for several. Change them on the block diagram or in the text."));
    return true;
}

static int32_t find_selected_block(WbDiagramPanel *self)
{
    return find_block(self, wb_canvas_get_selected(self->canvas));
}

static GpssArrowPlace get_place(WbDiagramPanel *self, int index)
{
    const GpssLink *link = &g_array_index(self->scheme->links, GpssLink, index);
    return (GpssArrowPlace){gpss_scheme_get_element(self->scheme, link->from)->block,
                            gpss_scheme_get_element(self->scheme, link->to)->block};
}

/* The first link between those elements, of which either may be 0 for any; or -1. */
static int find_link(WbDiagramPanel *self, int32_t from, int32_t to)
{
    for (guint i = 0; (from || to) && i < self->scheme->links->len; i++) {
        const GpssLink *link = &g_array_index(self->scheme->links, GpssLink, i);
        if ((!from || link->from + 1 == (guint)from) && (!to || link->to + 1 == (guint)to))
            return (int)i;
    }
    return -1;
}

static int find_link_of(WbDiagramPanel *self, const GpssArrow *arrow)
{
    return arrow && self->scheme ? find_link(self, arrow->from, arrow->to) : -1;
}

static GpssElementKind get_target_kind(WbDiagramPanel *self, int link)
{
    return gpss_scheme_get_element(self->scheme,
                                   g_array_index(self->scheme->links, GpssLink, link).to)
        ->kind;
}

/* Where a part goes that is not dragged: after the selected element or else before the last exit,
 * but a queue before a selected server, and a refusal before a queue or a server. */
static int choose_link(WbDiagramPanel *self, GpssPartKind kind)
{
    int32_t selected = wb_canvas_get_selected(self->canvas);
    int into = find_link(self, 0, selected), out = find_link(self, selected, 0);
    if (kind == GPSS_PART_KIND_SOURCE)
        return -1;
    if (kind == GPSS_PART_KIND_QUEUE && into >= 0 &&
        get_target_kind(self, into) == GPSS_ELEMENT_CHANNEL &&
        self->model->blocks[get_place(self, into).from - 1]->verb != GPSS_VERB_QUEUE)
        return into;
    if (kind != GPSS_PART_KIND_REFUSAL)
        return out >= 0 ? out : into >= 0 ? into : (int)self->scheme->links->len - 1;
    for (int i = -2; i < (int)self->scheme->links->len; i++) {
        int link = i == -2 ? into : i == -1 ? out : i;
        if (link >= 0 && (get_target_kind(self, link) == GPSS_ELEMENT_BUFFER ||
                          get_target_kind(self, link) == GPSS_ELEMENT_CHANNEL))
            return link;
    }
    return -1;
}

static void add_part_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    GpssPartKind kind = CLAMP(g_variant_get_int32(parameter), 0, GPSS_N_PART_KINDS - 1);
    gtk_widget_activate_action(data, "win.diagram-view", "s", "q-scheme");
    g_autoptr(GpssRewrite) rewrite = begin(self);
    if (rewrite && self->scheme)
        wb_ask_new_part(data, self->panel.document, self->model, self->scheme, kind,
                        choose_link(self, kind));
}

static void part_dragged_cb(gpointer data, GpssPartKind kind, double x, double y, bool drops)
{
    WbDiagramPanel *self = data;
    gtk_widget_translate_coordinates(GTK_WIDGET(self->palette), GTK_WIDGET(self->stack), x, y, &x,
                                     &y);
    bool is_inside = gtk_widget_contains(GTK_WIDGET(self->stack), x, y);
    g_autoptr(GpssRewrite) rewrite =
        drops && is_inside && self->panel.document ? begin(self) : NULL;
    const GpssArrow *arrow =
        is_inside ? wb_canvas_pick_arrow(self->canvas, x, y, DROP_REACH) : NULL;
    wb_canvas_mark_arrow(self->canvas, drops ? NULL : arrow);
    if (rewrite)
        wb_ask_new_part(data, self->panel.document, self->model, self->scheme, kind,
                        find_link_of(self, arrow));
}

static void insert_block_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    g_autoptr(GpssRewrite) rewrite = begin(self);
    int32_t selected = rewrite ? find_selected_block(self) : 0;
    if (rewrite)
        wb_ask_new_block(data, self->panel.document, self->model,
                         selected ? selected : self->model->n_blocks);
}

static void change_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    g_autoptr(GpssRewrite) rewrite = begin(self);
    int32_t block = rewrite ? find_selected_block(self) : 0;
    const GpssElement *element = wb_diagram_panel_get_element(self);
    if (block && !element)
        wb_ask_block_change(data, self->panel.document, self->model, block);
    else if (block && (element->kind == GPSS_ELEMENT_EXIT || element->kind == GPSS_ELEMENT_GROUP))
        gtk_widget_activate_action(data, "win.diagram-edit-element", NULL);
    else if (block && !refuse_merged(self, wb_canvas_get_selected(self->canvas)))
        wb_ask_part_change(data, self->panel.document, self->model, block);
}

static bool change_branch(WbDiagramPanel *self, const GpssRewrite *rewrite, int link)
{
    int32_t branch = link >= 0 ? gpss_find_branch(rewrite, get_place(self, link)) : 0;
    if (branch)
        wb_ask_part_change(GTK_WIDGET(self), self->panel.document, self->model, branch);
    return branch != 0;
}

static void branch_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    g_autoptr(GpssRewrite) rewrite = begin(self);
    int32_t selected = wb_canvas_get_selected(self->canvas);
    if (rewrite && !change_branch(self, rewrite, find_link(self, selected, 0)) &&
        !change_branch(self, rewrite, find_link(self, 0, selected)))
        wb_toast(data, _("There is no branch before or after this element."));
}

static void background_activated_cb(WbDiagramPanel *self, double x, double y)
{
    g_autoptr(GpssRewrite) rewrite =
        self->scheme && wb_canvas_pick_arrow(self->canvas, x, y, CLICK_REACH) ? begin(self) : NULL;
    if (rewrite)
        change_branch(self, rewrite,
                      find_link_of(self, wb_canvas_pick_arrow(self->canvas, x, y, CLICK_REACH)));
}

static void delete_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    g_autoptr(GpssRewrite) rewrite = begin(self);
    int32_t block = rewrite ? find_selected_block(self) : 0;
    if (!block || refuse_merged(self, wb_canvas_get_selected(self->canvas)))
        return;
    (self->scheme ? gpss_delete_part : gpss_delete_block)(rewrite, block);
    wb_carry_out(GTK_WIDGET(self), self->panel.document, rewrite);
}

static void moved_cb(WbDiagramPanel *self, int number, int after)
{
    g_autoptr(GpssRewrite) rewrite = begin(self);
    if (!rewrite || number < 1 || number > self->model->n_blocks || after < 0 ||
        after > self->model->n_blocks)
        return;
    gpss_move_block(rewrite, number, after);
    wb_carry_out(GTK_WIDGET(self), self->panel.document, rewrite);
}

static void move_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_diagram_panel_catch_up(data);
    int32_t block = find_selected_block(data);
    moved_cb(data, block,
             g_str_has_suffix(g_action_get_name(G_ACTION(action)), "up") ? block - 2 : block + 1);
}

static void join(WbDiagramPanel *self, GpssRewrite *rewrite, GpssArrowPlace place)
{
    if (self->scheme)
        gpss_join_parts(rewrite, place);
    else
        gpss_lead_exit(rewrite, place.from, place.to);
}

static void joined_cb(WbDiagramPanel *self, int from, int to)
{
    g_autoptr(GpssRewrite) rewrite = begin(self);
    GpssArrowPlace place = {find_block(self, from), find_block(self, to)};
    if (!rewrite || !place.from || !place.to || refuse_merged(self, from))
        return;
    join(self, rewrite, place);
    wb_carry_out(GTK_WIDGET(self), self->panel.document, rewrite);
}

static void join_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_canvas_begin_joining(WB_DIAGRAM_PANEL(data)->canvas);
    wb_toast(data, _("Choose where it leads with the arrow keys and Enter, or with a click."));
}

static void undo_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(wb_document_get_buffer(self->panel.document));
    (g_str_has_suffix(g_action_get_name(G_ACTION(action)), "undo") ? gtk_text_buffer_undo
                                                                   : gtk_text_buffer_redo)(buffer);
    wb_document_translate(self->panel.document);
}

static void shifts_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_ask_shifts(data, WB_PANEL(data)->document);
}

static const WbCommand commands[] = {
    {{"diagram-add-part", add_part_cb, "i"}},
    {{"diagram-insert-block", insert_block_cb}},
    {{"diagram-change", change_cb}},
    {{"diagram-branch", branch_cb}},
    {{"diagram-delete", delete_cb}},
    {{"diagram-move-up", move_cb}},
    {{"diagram-move-down", move_cb}},
    {{"diagram-join", join_cb}},
    {{"diagram-undo", undo_cb}},
    {{"diagram-redo", undo_cb}},
    {{"shifts", shifts_cb}, N_("S_hifts…"), NULL, WB_GROUP_EDIT},
};

void wb_diagram_panel_add_gestures(WbDiagramPanel *self)
{
    wb_window_add_commands(self->panel.window, commands, G_N_ELEMENTS(commands), self);
    wb_fill_palette(self->palette, part_dragged_cb, self);
    g_signal_connect_swapped(self->canvas, "joined", G_CALLBACK(joined_cb), self);
    g_signal_connect_swapped(self->canvas, "moved", G_CALLBACK(moved_cb), self);
    g_signal_connect_swapped(self->canvas, "background-activated",
                             G_CALLBACK(background_activated_cb), self);
}

void wb_diagram_panel_enable_gestures(WbDiagramPanel *self)
{
    bool has_model = self->panel.run != NULL;
    bool is_scheme = self->kind == GPSS_DIAGRAM_SCHEME, has_block = find_selected_block(self) > 0;
    const bool enabled[G_N_ELEMENTS(commands)] = {
        has_model,
        has_model && !is_scheme,
        has_block,
        has_block && is_scheme,
        has_block,
        has_block && !is_scheme,
        has_block && !is_scheme,
        has_block,
        has_model,
        has_model,
        has_model,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        wb_window_enable_command(self->panel.window, commands[i].action.name, enabled[i]);
    gtk_widget_set_visible(GTK_WIDGET(self->palette), is_scheme);
    wb_canvas_allow_moves(self->canvas, !is_scheme);
}
