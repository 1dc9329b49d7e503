#include "app/features/diagram/diagram-panel-private.h"

#include "app/document/run.h"
#include "app/features/diagram/picture.h"
#include "app/support/resources.h"
#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "app/widgets/figure-output.h"
#include "base/i18n.h"

#define NARROWEST_SCHEME 620
#define SCHEME_ZOOM 0.8
#define MOST_BLOCKS_SHOWN_AT_ONCE 1000

G_DEFINE_FINAL_TYPE(WbDiagramPanel, wb_diagram_panel, WB_TYPE_PANEL)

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
    if (!wb_diagram_panel_is_showing(self) || wb_job_queue_is_busy(&self->laying_out))
        return;
    int32_t number =
        wb_diagram_panel_find_number(self, wb_document_get_selected_line(self->panel.document));
    wb_diagram_panel_unfold(self, number);
    wb_canvas_select(self->canvas, number);
    wb_canvas_reveal(self->canvas, number);
    wb_diagram_panel_announce_selection(self);
    wb_diagram_panel_enable_commands(self);
}

static void line_selected_cb(WbDiagramPanel *self)
{
    if (wb_document_get_selection_origin(self->panel.document) != self)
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

void wb_diagram_panel_unfold(WbDiagramPanel *self, int32_t number)
{
    if (!self->sections || number == 0)
        return;
    self->open_block = number;
    if (gpss_drawing_find(self->drawing, number))
        return;
    gpss_drawing_unref(self->drawing);
    self->drawing =
        gpss_layout_block_view(self->model, (GpssLayoutOptions){self->comments, self->results},
                               self->sections, self->open_block, self->room);
    wb_diagram_panel_show_results(self);
}

static GpssModel *choose_model(WbDiagramPanel *self)
{
    GpssModel *latest = wb_document_get_model(self->panel.document);
    GpssModel *good = wb_document_get_good_model(self->panel.document);
    return good && (good->n_blocks > 0 || good == latest) ? good : latest;
}

static WbPicture *picture_new(WbDiagramPanel *self)
{
    WbPicture *picture = g_new(WbPicture, 1);
    self->scheme_width = choose_scheme_width(self);
    *picture =
        (WbPicture){gpss_model_ref(choose_model(self)),
                    self->kind,
                    {self->comments, self->results},
                    gpss_project_dup_scheme_edits(wb_document_get_project(self->panel.document)),
                    self->folds,
                    self->open_block,
                    self->room,
                    self->scheme_width};
    return picture;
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
    wb_name_widget(self->canvas, name);
}

/* With no picture, it shows that there is nothing to draw. */
static void show_picture(gpointer owner, gpointer job, gpointer result, const GError *error)
{
    WbDiagramPanel *self = owner;
    WbPicture *picture = job;
    bool was_behind = self->behind;
    forget_layout(self);
    if (picture) {
        self->model = gpss_model_ref(picture->model);
        self->lines = map_lines(self->model, wb_document_get_model(self->panel.document));
        self->scheme = g_steal_pointer(&picture->scheme);
        self->sections = g_steal_pointer(&picture->sections);
        self->drawing = g_steal_pointer(&picture->drawing);
    }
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
    /* On coming back, the place where the run stands matters more than the selection. */
    if (was_behind)
        wb_diagram_panel_show_run(self);
    if (self->owes_fit && !wb_job_queue_is_busy(&self->laying_out)) {
        self->owes_fit = false;
        wb_viewport_fit(WB_VIEWPORT(self->canvas));
    }
    wb_diagram_panel_enable_commands(self);
}

static void lay_out_now(WbDiagramPanel *self)
{
    wb_job_queue_cancel(&self->laying_out);
    WbPicture *picture = picture_new(self);
    wb_picture_lay_out(picture, NULL, NULL);
    show_picture(self, picture, NULL, NULL);
    wb_picture_free(picture);
}

void wb_diagram_panel_catch_up(WbDiagramPanel *self)
{
    if (self->model != choose_model(self) || self->behind ||
        wb_job_queue_is_busy(&self->laying_out))
        lay_out_now(self);
}

void wb_diagram_panel_rebuild(WbDiagramPanel *self)
{
    if (!self->panel.document || wb_document_is_report(self->panel.document)) {
        show_picture(self, NULL, NULL, NULL);
    } else if (!gtk_widget_get_mapped(GTK_WIDGET(self))) {
        wb_job_queue_cancel(&self->laying_out);
        self->behind = true;
    } else if (choose_model(self)->n_blocks <= MOST_BLOCKS_SHOWN_AT_ONCE) {
        lay_out_now(self);
    } else {
        wb_job_queue_send(&self->laying_out, picture_new(self));
    }
}

void wb_diagram_panel_start_afresh(WbDiagramPanel *self)
{
    wb_job_queue_cancel(&self->laying_out);
    forget_layout(self);
    self->room = (GpssXY){0, 0};
    self->owes_fit = false;
    wb_canvas_show(self->canvas, NULL, NULL);
    wb_viewport_reset(WB_VIEWPORT(self->canvas));
    wb_diagram_panel_rebuild(self);
    wb_diagram_panel_enable_commands(self);
}

static void project_changed_cb(WbDiagramPanel *self)
{
    if (self->kind == GPSS_DIAGRAM_SCHEME)
        wb_diagram_panel_rebuild(self);
}

void wb_diagram_panel_restyle(WbDiagramPanel *self)
{
    wb_canvas_set_style(self->canvas, wb_get_screen_style(self->monochrome));
}

static void selected_cb(WbDiagramPanel *self)
{
    WbLine line = wb_diagram_panel_get_line(self);
    if (line.number > 0)
        wb_document_select_line(self->panel.document, line, self);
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
        wb_run_toggle_breakpoint(wb_document_get_run(self->panel.document), line);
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

static void attach(WbPanel *panel)
{
    wb_diagram_panel_add_commands(WB_DIAGRAM_PANEL(panel));
    wb_diagram_panel_add_gestures(WB_DIAGRAM_PANEL(panel));
    wb_diagram_panel_add_arranging(WB_DIAGRAM_PANEL(panel));
}

static void follow_document(WbPanel *panel)
{
    wb_diagram_panel_start_afresh(WB_DIAGRAM_PANEL(panel));
}

static void wb_diagram_panel_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(wb_diagram_panel_parent_class)->map(widget);
    WbDiagramPanel *self = WB_DIAGRAM_PANEL(widget);
    if (self->behind)
        wb_diagram_panel_rebuild(self);
}

static void wb_diagram_panel_dispose(GObject *object)
{
    WbDiagramPanel *self = WB_DIAGRAM_PANEL(object);
    wb_diagram_panel_end_output(self);
    wb_job_queue_cancel(&self->laying_out);
    forget_layout(self);
    G_OBJECT_CLASS(wb_diagram_panel_parent_class)->dispose(object);
    g_clear_handle_id(&self->view_source, g_source_remove);
}

static void wb_diagram_panel_class_init(WbDiagramPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    WB_PANEL_CLASS(klass)->attach = attach;
    WB_PANEL_CLASS(klass)->follow_document = follow_document;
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
    static const WbJobKind laying_out = {wb_picture_lay_out, show_picture, wb_picture_free};
    self->laying_out = (WbJobQueue){&laying_out, self};
    wb_widget_take_item_key(self, NULL);
    self->comments = self->results = self->folds = true;
    gtk_widget_init_template(GTK_WIDGET(self));
    wb_menu_append_item_commands(G_MENU(self->block_menu));
    wb_menu_append_item_commands(G_MENU(self->element_menu));
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(wb_diagram_panel_restyle), self, G_CONNECT_SWAPPED);
    wb_diagram_panel_restyle(self);

    wb_panel_on_document(self, "translated", G_CALLBACK(wb_diagram_panel_rebuild));
    wb_panel_on_document(self, "line-selected", G_CALLBACK(line_selected_cb));
    wb_panel_on_document(self, "project-changed", G_CALLBACK(project_changed_cb));
    wb_diagram_panel_watch_runs(self);
}
