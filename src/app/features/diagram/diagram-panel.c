#include "app/features/diagram/diagram-panel-private.h"

#include "app/document/run.h"
#include "app/support/resources.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"
#include "lang/editing/fragments.h"

#include <math.h>

#define NARROWEST_SCHEME 620
#define SCHEME_ZOOM 0.8
#define MOST_UNFOLDED_BLOCKS 60
#define MOST_BLOCKS_SHOWN_AT_ONCE 1000

static void panel_init(WbPanelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(WbDiagramPanel, wb_diagram_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

bool wb_diagram_panel_is_showing(WbDiagramPanel *self)
{
    self->behind |= !gtk_widget_get_mapped(GTK_WIDGET(self));
    return self->drawing && !self->behind;
}

static int32_t count_numbers(WbDiagramPanel *self)
{
    return self->scheme ? (int32_t)self->scheme->elements->len : self->model->n_blocks;
}

const GpssStatement *wb_diagram_panel_get_block(WbDiagramPanel *self, int32_t number)
{
    if (!self->drawing || number < 1 || number > count_numbers(self))
        return NULL;
    int32_t block =
        self->scheme ? gpss_scheme_get_element(self->scheme, number - 1)->block : number;
    return self->model->blocks[block - 1];
}

WbLine wb_diagram_panel_find_line(WbDiagramPanel *self, const GpssStatement *block)
{
    WbLine line = wb_line_of_statement(self->model, block);
    if (block)
        line.number = wb_line_map_to_new(g_array_index(self->lines, WbLineMap, block->span.file),
                                         line.number);
    return line;
}

int32_t wb_diagram_panel_find_number(WbDiagramPanel *self, WbLine line)
{
    int32_t file = gpss_model_find_file(self->model, line.path);
    if (file < 0)
        return 0;
    int old_line = wb_line_map_to_old(g_array_index(self->lines, WbLineMap, file), line.number);
    for (int32_t number = 1; number <= count_numbers(self); number++) {
        GpssSpan span = wb_diagram_panel_get_block(self, number)->span;
        if (span.file == file && span.line == old_line)
            return number;
    }
    return 0;
}

WbLine wb_diagram_panel_get_line(WbDiagramPanel *self)
{
    return wb_diagram_panel_find_line(
        self, wb_diagram_panel_get_block(self, wb_canvas_get_selected(self->canvas)));
}

const GpssElement *wb_diagram_panel_get_element(WbDiagramPanel *self)
{
    guint number = wb_canvas_get_selected(self->canvas);
    bool exists = self->scheme && number > 0 && number <= self->scheme->elements->len;
    return exists ? gpss_scheme_get_element(self->scheme, number - 1) : NULL;
}

static void show_selection(WbDiagramPanel *self)
{
    if (!wb_diagram_panel_is_showing(self))
        return;
    int32_t number =
        wb_diagram_panel_find_number(self, wb_document_get_selected_line(self->document));
    wb_diagram_panel_unfold(self, number);
    wb_canvas_select(self->canvas, number);
    wb_canvas_reveal(self->canvas, number);
    wb_diagram_panel_announce_selection(self);
    wb_diagram_panel_enable_commands(self);
}

static void line_selected_cb(WbDiagramPanel *self)
{
    if (wb_document_get_selection_origin(self->document) != self)
        show_selection(self);
}

static double choose_scheme_width(WbDiagramPanel *self)
{
    return MAX(NARROWEST_SCHEME, gtk_widget_get_width(GTK_WIDGET(self)) / SCHEME_ZOOM);
}

static GArray *map_lines(const GpssModel *drawn, const GpssModel *latest)
{
    GArray *maps = g_array_new(FALSE, FALSE, sizeof(WbLineMap));
    for (int32_t i = 0; i < drawn->n_files; i++) {
        int32_t now = gpss_model_find_file(latest, drawn->files[i].path);
        WbLineMap map =
            wb_line_map_between(drawn->files[i].text, now < 0 ? "" : latest->files[now].text);
        g_array_append_val(maps, map);
    }
    return maps;
}

static GpssDrawing *draw_blocks(WbDiagramPanel *self)
{
    return gpss_layout_block_view(self->model, (GpssLayoutOptions){self->comments, self->results},
                                  self->sections, self->open_block, self->room);
}

void wb_diagram_panel_unfold(WbDiagramPanel *self, int32_t number)
{
    if (!self->sections || number == 0)
        return;
    self->open_block = number;
    if (gpss_drawing_find(self->drawing, number))
        return;
    gpss_drawing_unref(self->drawing);
    self->drawing = draw_blocks(self);
    wb_diagram_panel_show_results(self);
}

static void lay_out(WbDiagramPanel *self)
{
    GpssModel *latest = wb_document_get_model(self->document);
    GpssModel *good = wb_document_get_good_model(self->document);
    self->model = gpss_model_ref(good && (good->n_blocks > 0 || good == latest) ? good : latest);
    self->lines = map_lines(self->model, latest);
    GpssLayoutOptions options = {self->comments, self->results};
    if (self->kind == GPSS_DIAGRAM_SCHEME) {
        g_autoptr(GpssSchemeEdits) edits =
            gpss_project_dup_scheme_edits(wb_document_get_project(self->document));
        self->scheme = gpss_scheme_new(self->model, edits);
        self->scheme_width = choose_scheme_width(self);
        self->drawing =
            self->room.x > 0
                ? gpss_layout_scheme_within(self->scheme, options, self->room, &(double){0})
                : gpss_layout_scheme(self->scheme, options, self->scheme_width);
    } else {
        if (self->folds && self->model->n_blocks > MOST_UNFOLDED_BLOCKS)
            self->sections = gpss_fragments_new(self->model);
        if (self->sections && self->sections->len < 2)
            g_clear_pointer(&self->sections, g_array_unref);
        self->drawing = draw_blocks(self);
    }
    if (self->drawing->nodes->len == 0)
        g_clear_pointer(&self->drawing, gpss_drawing_unref);
}

static void forget_layout(WbDiagramPanel *self)
{
    g_clear_pointer(&self->drawing, gpss_drawing_unref);
    g_clear_pointer(&self->scheme, gpss_scheme_free);
    g_clear_pointer(&self->sections, g_array_unref);
    g_clear_pointer(&self->model, gpss_model_unref);
    g_clear_pointer(&self->lines, g_array_unref);
}

static void show_empty_page(WbDiagramPanel *self)
{
    bool scheme = self->kind == GPSS_DIAGRAM_SCHEME;
    adw_status_page_set_title(self->empty_page, scheme ? _("No Queueing System") : _("No Blocks"));
    adw_status_page_set_description(
        self->empty_page, scheme ? _("Begin with a source of customers. Then add queues and "
                                     "servers from the palette above.")
                                 : _("Draw the model, or type a block such as GENERATE 10,3."));
    gtk_stack_set_visible_child_name(self->stack, "empty");
    wb_canvas_show(self->canvas, NULL, NULL);
}

static void name_canvas(WbDiagramPanel *self)
{
    int count = count_numbers(self);
    g_autofree char *name = g_strdup_printf(
        self->scheme ? P_("Q-scheme of %d element", "Q-scheme of %d elements", count)
                     : P_("Diagram of %d block", "Diagram of %d blocks", count),
        count);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   name, -1);
}

void wb_diagram_panel_catch_up(WbDiagramPanel *self)
{
    forget_layout(self);
    if (self->document && !wb_document_is_report(self->document))
        lay_out(self);
    self->behind = false;
    gtk_widget_set_visible(self->insert_button, self->kind == GPSS_DIAGRAM_BLOCKS);
    wb_widget_take_item_key(self,
                            self->drawing ? g_strdup(self->scheme ? "q-scheme" : "diagram") : NULL);
    if (self->drawing) {
        gtk_stack_set_visible_child_name(self->stack, "diagram");
        wb_canvas_set_menu(self->canvas, self->scheme ? self->element_menu : self->block_menu);
        name_canvas(self);
        wb_diagram_panel_show_run(self);
        show_selection(self);
    } else {
        show_empty_page(self);
    }
    wb_diagram_panel_enable_commands(self);
}

void wb_diagram_panel_rebuild(WbDiagramPanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) || !self->document)
        wb_diagram_panel_catch_up(self);
    else
        self->behind = true;
}

static void project_changed_cb(WbDiagramPanel *self)
{
    if (self->kind == GPSS_DIAGRAM_SCHEME)
        wb_diagram_panel_rebuild(self);
}

void wb_diagram_panel_restyle(WbDiagramPanel *self)
{
    bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    wb_canvas_set_style(self->canvas, self->monochrome ? GPSS_STYLE_MONO
                                      : dark           ? GPSS_STYLE_DARK
                                                       : GPSS_STYLE_LIGHT);
}

static void selected_cb(WbDiagramPanel *self)
{
    WbLine line = wb_diagram_panel_get_line(self);
    if (line.number > 0)
        wb_document_select_line(self->document, line, self);
    if (self->sections && line.number > 0)
        show_selection(self);
    wb_diagram_panel_announce_selection(self);
    wb_diagram_panel_enable_commands(self);
}

static void activated_cb(WbDiagramPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.diagram-change", NULL);
}

static void breakpoint_clicked_cb(WbDiagramPanel *self, int number)
{
    WbLine line = wb_diagram_panel_find_line(self, wb_diagram_panel_get_block(self, number));
    if (line.number > 0)
        wb_run_toggle_breakpoint(wb_document_get_run(self->document), line);
}

static gboolean query_tooltip_cb(WbDiagramPanel *self, int x, int y, gboolean by_keyboard,
                                 GtkTooltip *tooltip)
{
    g_autofree char *text =
        by_keyboard ? NULL
                    : wb_diagram_panel_dup_description(self, wb_canvas_pick(self->canvas, x, y));
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

/* The view changes while sizes are being allocated, when no label may. */
static gboolean follow_view_cb(gpointer data)
{
    WbDiagramPanel *self = data;
    self->view_source = 0;
    g_autofree char *percent =
        g_strdup_printf("%.0f%%", 100 * wb_viewport_get_zoom(WB_VIEWPORT(self->canvas)));
    gtk_button_set_label(self->zoom_button, percent);
    if (self->scheme && self->scheme_width != choose_scheme_width(self))
        wb_diagram_panel_rebuild(self);
    return G_SOURCE_REMOVE;
}

static void view_changed_cb(WbDiagramPanel *self)
{
    if (self->view_source == 0)
        self->view_source = g_idle_add(follow_view_cb, self);
}

static void attach(WbPanel *panel, WbWindow *window)
{
    WB_DIAGRAM_PANEL(panel)->window = window;
    wb_diagram_panel_add_commands(WB_DIAGRAM_PANEL(panel));
    wb_diagram_panel_add_gestures(WB_DIAGRAM_PANEL(panel));
    wb_diagram_panel_add_arranging(WB_DIAGRAM_PANEL(panel));
}

static void appear(gpointer data)
{
    WbDiagramPanel *self = data;
    self->layout_source = 0;
    if (!self->behind || !gtk_widget_get_mapped(data))
        return;
    wb_diagram_panel_catch_up(self);
    /* On coming back, the place where the run stands matters more than the selection. */
    wb_diagram_panel_show_run(self);
}

/* A large picture lets the rest of the window show first. False if this one is not. */
static bool appear_later(WbDiagramPanel *self)
{
    if (!self->document ||
        wb_document_get_model(self->document)->n_blocks <= MOST_BLOCKS_SHOWN_AT_ONCE)
        return false;
    self->behind = true;
    wb_canvas_show(self->canvas, NULL, NULL);
    if (!self->layout_source)
        self->layout_source = g_idle_add_once(appear, self);
    return true;
}

static void set_document(WbPanel *panel, WbDocument *document)
{
    WbDiagramPanel *self = WB_DIAGRAM_PANEL(panel);
    self->document = document;
    g_signal_group_set_target(self->document_signals, document);
    g_signal_group_set_target(self->run_signals,
                              document ? wb_document_get_run(self->document) : NULL);
    forget_layout(self);
    self->room = (GpssXY){0, 0};
    wb_viewport_reset(WB_VIEWPORT(self->canvas));
    if (!appear_later(self))
        wb_diagram_panel_rebuild(self);
    wb_diagram_panel_enable_commands(self);
}

static void panel_init(WbPanelInterface *interface)
{
    interface->attach = attach;
    interface->set_document = set_document;
}

static void wb_diagram_panel_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(wb_diagram_panel_parent_class)->map(widget);
    WbDiagramPanel *self = WB_DIAGRAM_PANEL(widget);
    g_clear_handle_id(&self->layout_source, g_source_remove);
    if (self->behind && !appear_later(self))
        appear(self);
}

static void wb_diagram_panel_dispose(GObject *object)
{
    WbDiagramPanel *self = WB_DIAGRAM_PANEL(object);
    wb_diagram_panel_end_output(self);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->run_signals);
    forget_layout(self);
    G_OBJECT_CLASS(wb_diagram_panel_parent_class)->dispose(object);
    g_clear_handle_id(&self->view_source, g_source_remove);
    g_clear_handle_id(&self->layout_source, g_source_remove);
}

static void wb_diagram_panel_class_init(WbDiagramPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = wb_diagram_panel_dispose;
    widget_class->map = wb_diagram_panel_map;
    g_type_ensure(WB_TYPE_CANVAS);
    gtk_widget_class_set_template_from_resource(
        widget_class, WB_RESOURCE("ui/features/diagram/diagram-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, stack);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, empty_page);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, canvas);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, note);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, zoom_button);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, insert_button);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, palette);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, block_menu);
    gtk_widget_class_bind_template_child(widget_class, WbDiagramPanel, element_menu);
    gtk_widget_class_bind_template_callback(widget_class, selected_cb);
    gtk_widget_class_bind_template_callback(widget_class, activated_cb);
    gtk_widget_class_bind_template_callback(widget_class, breakpoint_clicked_cb);
    gtk_widget_class_bind_template_callback(widget_class, query_tooltip_cb);
    gtk_widget_class_bind_template_callback(widget_class, view_changed_cb);
}

static void wb_diagram_panel_init(WbDiagramPanel *self)
{
    wb_widget_take_item_key(self, NULL);
    self->comments = self->results = self->folds = true;
    gtk_widget_init_template(GTK_WIDGET(self));
    wb_menu_append_item_commands(G_MENU(self->block_menu));
    wb_menu_append_item_commands(G_MENU(self->element_menu));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(wb_diagram_panel_restyle), self, G_CONNECT_SWAPPED);
    wb_diagram_panel_restyle(self);

    GSignalGroup *group = self->document_signals = g_signal_group_new(WB_TYPE_DOCUMENT);
    g_signal_group_connect_swapped(group, "translated", G_CALLBACK(wb_diagram_panel_rebuild), self);
    g_signal_group_connect_swapped(group, "line-selected", G_CALLBACK(line_selected_cb), self);
    g_signal_group_connect_swapped(group, "project-changed", G_CALLBACK(project_changed_cb), self);
    self->run_signals = wb_diagram_panel_watch_runs(self);
}
