#include "app/shell/window-private.h"

#include "app/features/charts/charts-panel.h"
#include "app/features/debug/debug-panel.h"
#include "app/features/diagram/diagram-panel.h"
#include "app/features/journal/journal-panel.h"
#include "app/features/problems/problems-panel.h"
#include "app/features/report/report-panel.h"
#include "app/features/study/study-panel.h"
#include "app/shell/panel.h"
#include "base/i18n.h"
#include "base/number.h"

static const struct {
    const char *name, *title, *spoken_name;
    GType (*get_type)(void);
    bool at_bottom;
} panel_kinds[] = {
    {"diagram", NC_("panel", "Diagram"), N_("Diagram panel"), wb_diagram_panel_get_type},
    {"report", NC_("panel", "Report"), N_("Report panel"), wb_report_panel_get_type},
    {"charts", NC_("panel", "Charts"), N_("Charts panel"), wb_charts_panel_get_type},
    {"study", NC_("panel", "Study"), N_("Study panel"), wb_study_panel_get_type},
    {"debug", NC_("panel", "Debug"), N_("Debug panel"), wb_debug_panel_get_type},
    {"problems", NC_("panel", "Problems"), N_("Problems panel"), wb_problems_panel_get_type, true},
    {"journal", NC_("panel", "Journal"), N_("Journal panel"), wb_journal_panel_get_type, true},
};

/* -1 if there is none. It is also the panel's place in the window's list. */
static int find_kind(const char *name)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(panel_kinds); i++)
        if (g_str_equal(panel_kinds[i].name, name))
            return i;
    return -1;
}

static GtkNotebook *notebook_of(WbWindow *self, int kind)
{
    return panel_kinds[kind].at_bottom ? self->bottom_panels : self->side_panels;
}

GtkWidget *wb_window_get_panel(WbWindow *self, const char *name)
{
    int kind = find_kind(name);
    return kind < 0 ? NULL : self->panels->pdata[kind];
}

void wb_window_show_panel(WbWindow *self, const char *name)
{
    int kind = find_kind(name);
    if (kind < 0)
        return;
    GtkNotebook *notebook = notebook_of(self, kind);
    gtk_widget_set_visible(GTK_WIDGET(notebook), TRUE);
    gtk_notebook_set_current_page(notebook,
                                  gtk_notebook_page_num(notebook, self->panels->pdata[kind]));
}

void wb_window_set_panel_badge(WbWindow *self, const char *name, guint count)
{
    int kind = find_kind(name);
    g_return_if_fail(kind >= 0);
    GtkWidget *tab = gtk_notebook_get_tab_label(notebook_of(self, kind), self->panels->pdata[kind]);
    GtkWidget *badge = gtk_widget_get_last_child(tab);
    gtk_label_set_text(GTK_LABEL(badge), gpss_number_count(count).text);
    gtk_widget_set_visible(badge, count > 0);
}

void wb_window_add_strip(WbWindow *self, GtkWidget *panel)
{
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->tabs))), panel);
    g_ptr_array_add(self->panels, panel);
}

/* GTK 4.8 never frees a tab that comes with its page, nor one that it makes up. */
static void append_page(GtkNotebook *notebook, GtkWidget *page, GtkWidget *tab)
{
    gtk_notebook_set_show_tabs(notebook, FALSE);
    gtk_notebook_append_page(notebook, page, NULL);
    gtk_notebook_set_tab_label(notebook, page, tab);
    gtk_notebook_set_show_tabs(notebook, TRUE);
}

static void add_panel(WbWindow *self, int kind)
{
    const char *title = g_dpgettext2(GETTEXT_PACKAGE, "panel", panel_kinds[kind].title);
    GtkWidget *tab = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *badge =
        g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(badge, "panel-badge");
    gtk_box_append(GTK_BOX(tab), gtk_label_new(title));
    gtk_box_append(GTK_BOX(tab), badge);
    gtk_widget_set_halign(tab, GTK_ALIGN_CENTER);

    /* Newer GTK tells screen readers no name for a widget that has no role. */
    GtkWidget *panel = g_object_new(panel_kinds[kind].get_type(), "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_GROUP, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(panel), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _(panel_kinds[kind].spoken_name), -1);
    append_page(notebook_of(self, kind), panel, tab);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(tab)),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
    g_ptr_array_add(self->panels, panel);
}

static void show_panel_cb(GSimpleAction *action, GVariant *name, gpointer self)
{
    wb_window_show_panel(self, g_variant_get_string(name, NULL));
}

static void go_to_panel_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const char *name = g_action_get_name(G_ACTION(action)) + strlen("go-to-");
    GtkWidget *panel = wb_window_get_panel(self, name);
    wb_window_show_panel(self, name);
    /* Or a focus that is in the panel already would only move on, as with Tab. */
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    if (!gtk_widget_child_focus(panel, GTK_DIR_TAB_FORWARD))
        gtk_widget_grab_focus(GTK_WIDGET(notebook_of(self, find_kind(name))));
}

static void go_to_editor_cb(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_widget_grab_focus(wb_window_get_editor(self));
}

#define GO_TO(name, callback, label, keys)                                                         \
    {                                                                                              \
        {"go-to-" name, callback}, label, keys, WB_GROUP_VIEW,                                     \
            WB_COMMAND_NO_MENU | WB_COMMAND_NEEDS_DOCUMENT                                         \
    }

/* The first two are property actions, added below. */
static const WbCommand commands[] = {
    {{"side-panels"}, N_("_Side Panels"), "<Shift><Control>b", WB_GROUP_VIEW},
    {{"bottom-panels"}, N_("_Bottom Panels"), "<Control>j", WB_GROUP_VIEW},
    {{"show-panel", show_panel_cb, "s"}},
    GO_TO("editor", go_to_editor_cb, N_("Go to the Editor"), "<Control>1"),
    GO_TO("diagram", go_to_panel_cb, N_("Go to the Diagram"), "<Control>2"),
    GO_TO("report", go_to_panel_cb, N_("Go to the Report"), "<Control>3"),
    GO_TO("charts", go_to_panel_cb, N_("Go to the Charts"), "<Control>4"),
    GO_TO("study", go_to_panel_cb, N_("Go to the Study"), "<Control>5"),
    GO_TO("debug", go_to_panel_cb, N_("Go to the Debugger"), "<Control>6"),
    GO_TO("problems", go_to_panel_cb, N_("Go to the Problems"), "<Control>7"),
    GO_TO("journal", go_to_panel_cb, N_("Go to the Journal"), "<Control>8"),
};

static void add_toggle(WbWindow *self, const char *name, GtkNotebook *notebook)
{
    g_autoptr(GPropertyAction) action = g_property_action_new(name, notebook, "visible");
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void wb_window_init_panels(WbWindow *self)
{
    wb_window_add_commands(self, commands, G_N_ELEMENTS(commands), self);
    add_toggle(self, "side-panels", self->side_panels);
    add_toggle(self, "bottom-panels", self->bottom_panels);

    for (int kind = 0; kind < (int)G_N_ELEMENTS(panel_kinds); kind++)
        add_panel(self, kind);
    g_ptr_array_add(self->panels, self->run_controls);
    g_ptr_array_add(self->panels, self->status_bar);

    /* Run, Pause and Stop lead their menu. */
    wb_panel_attach(WB_PANEL(self->run_controls), self);
    for (guint i = 0; i < self->panels->len; i++)
        if (self->panels->pdata[i] != self->run_controls)
            wb_panel_attach(self->panels->pdata[i], self);
}
