#include "app/features/diagram/diagram-panel-private.h"

#include "app/document/run.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

static void view_changed_cb(GSimpleAction *action, GVariant *state, gpointer data)
{
    WbDiagramPanel *self = data;
    if (!gpss_diagram_kind_parse(g_variant_get_string(state, NULL), &self->kind, NULL))
        return;
    g_simple_action_set_state(action, state);
    wb_viewport_set_centred(WB_VIEWPORT(self->canvas), self->kind == GPSS_DIAGRAM_SCHEME);
    wb_diagram_panel_start_afresh(self);
}

static void option_changed_cb(GSimpleAction *action, GVariant *state, gpointer data)
{
    WbDiagramPanel *self = data;
    const char *name = g_action_get_name(G_ACTION(action));
    bool *option = g_str_equal(name, "diagram-comments")  ? &self->comments
                   : g_str_equal(name, "diagram-results") ? &self->results
                   : g_str_equal(name, "diagram-fold")    ? &self->folds
                                                          : &self->monochrome;
    *option = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    wb_diagram_panel_restyle(self);
    wb_diagram_panel_rebuild(self);
}

static WbViewport *get_viewport(gpointer panel)
{
    return WB_VIEWPORT(WB_DIAGRAM_PANEL(panel)->canvas);
}

static void zoom_in_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_viewport_zoom_by_steps(get_viewport(data), 1);
}

static void zoom_out_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_viewport_zoom_by_steps(get_viewport(data), -1);
}

static void actual_size_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_viewport_zoom_to(get_viewport(data), 1);
}

static void fit_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    GtkWidget *canvas = GTK_WIDGET(self->canvas);
    self->room = (GpssXY){gtk_widget_get_width(canvas), gtk_widget_get_height(canvas)};
    self->owes_fit = true;
    wb_diagram_panel_rebuild(self);
}

static void go_to_text_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    wb_document_select_line(self->panel.document, wb_diagram_panel_get_line(self), self);
    gtk_widget_grab_focus(wb_window_get_editor(self->panel.window));
}

static void breakpoint_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    wb_run_toggle_breakpoint(self->panel.run, wb_diagram_panel_get_line(self));
}

static void condition_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    gtk_widget_activate_action_variant(data, "win.edit-breakpoint",
                                       wb_line_to_variant(wb_diagram_panel_get_line(data)));
}

static void export_to(gpointer owner, const char *path)
{
    if (WB_PANEL(owner)->run)
        wb_diagram_panel_start_output(owner, path);
}

static void export_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    const WbFileType types[] = {
        {_("PNG image"), "png"}, {_("SVG image"), "svg"}, {_("PDF on A4 pages"), "pdf"}, {NULL}};
    g_autofree char *name = wb_document_suggest_name(
        self->panel.document, self->kind == GPSS_DIAGRAM_SCHEME ? "-q-scheme.png" : "-diagram.png");
    wb_choose_save(data, _("Export Diagram"), name, types, export_to, self);
}

static void copy_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    wb_diagram_panel_start_output(data, NULL);
}

static const WbCommand commands[] = {
    {{"diagram-view", NULL, "s", "'blocks'", view_changed_cb}},
    {{"diagram-comments", NULL, NULL, "true", option_changed_cb}},
    {{"diagram-results", NULL, NULL, "true", option_changed_cb}},
    {{"diagram-fold", NULL, NULL, "true", option_changed_cb}},
    {{"diagram-monochrome", NULL, NULL, "false", option_changed_cb}},
    {{"diagram-zoom-in", zoom_in_cb}},
    {{"diagram-zoom-out", zoom_out_cb}},
    {{"diagram-actual-size", actual_size_cb}},
    {{"diagram-fit", fit_cb}},
    {{"diagram-go-to-text", go_to_text_cb}},
    {{"diagram-breakpoint", breakpoint_cb}},
    {{"diagram-condition", condition_cb}},
    {{"copy-diagram", copy_cb}},
    {{"export-diagram", export_cb}, N_("_Diagram…"), NULL, WB_GROUP_EXPORT},
};

void wb_diagram_panel_add_commands(WbDiagramPanel *self)
{
    wb_window_add_commands(self->panel.window, commands, G_N_ELEMENTS(commands), self);
}

void wb_diagram_panel_enable_commands(WbDiagramPanel *self)
{
    bool drawn = self->drawing != NULL, on_line = wb_diagram_panel_get_line(self).number > 0;
    const struct {
        const char *name;
        bool enabled;
    } states[] = {
        {"diagram-zoom-in", drawn},
        {"diagram-zoom-out", drawn},
        {"diagram-actual-size", drawn},
        {"diagram-fit", drawn},
        {"diagram-fold", self->kind == GPSS_DIAGRAM_BLOCKS},
        {"diagram-go-to-text", on_line},
        {"diagram-breakpoint", on_line},
        {"diagram-condition", on_line},
        {"copy-diagram", self->panel.run != NULL},
        {"export-diagram", self->panel.run != NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(states); i++)
        wb_window_enable_command(self->panel.window, states[i].name, states[i].enabled);
    wb_diagram_panel_enable_gestures(self);
    wb_diagram_panel_enable_arranging(self);
}
