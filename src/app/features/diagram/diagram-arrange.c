/* How the Q-scheme is shown: names, groups, places. It all goes to the project, not to the text. */
#include "app/features/diagram/diagram-panel-private.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "base/i18n.h"

#include <math.h>

enum {
    LONGEST_NAME = 80
};

static GpssSchemeEdits *dup_edits(WbDiagramPanel *self)
{
    return gpss_project_dup_scheme_edits(wb_document_get_project(self->panel.document));
}

static GtkWidget *add_entry(GtkWidget *form, const char *label, const char *text, const char *hint)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", text ? text : "", "max-length", LONGEST_NAME,
                     "activates-default", TRUE, "placeholder-text", hint, NULL);
    gtk_box_append(GTK_BOX(form),
                   g_object_new(GTK_TYPE_LABEL, "label", label, "use-underline", TRUE, "xalign",
                                0.0, "mnemonic-widget", entry, NULL));
    gtk_box_append(GTK_BOX(form), entry);
    return entry;
}

static void apply_edit(gpointer owner, const char *answer, GtkWidget *form)
{
    WbDiagramPanel *self = owner;
    if (!self->panel.document)
        return;
    const GPtrArray *keys = g_object_get_data(G_OBJECT(form), "keys");
    bool is_group = !g_object_get_data(G_OBJECT(form), "name");
    g_autoptr(GpssSchemeEdits) edits = dup_edits(self);
    g_autofree char *name =
        is_group ? NULL : wb_entry_dup_trimmed(g_object_get_data(G_OBJECT(form), "name"));
    g_autofree char *group = wb_entry_dup_trimmed(g_object_get_data(G_OBJECT(form), "group"));
    for (guint i = 0; i < keys->len; i++) {
        GpssElementEdit edit = gpss_scheme_edits_get(edits, keys->pdata[i]);
        edit.group = group;
        if (i == 0 && !is_group) {
            edit.name = name;
            edit.is_buffer =
                gtk_check_button_get_active(GTK_CHECK_BUTTON(gtk_widget_get_last_child(form)));
        }
        gpss_project_edit_scheme(wb_document_get_project(self->panel.document), keys->pdata[i],
                                 &edit);
    }
    wb_document_project_changed(self->panel.document);
}

static void edit_element_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    const GpssElement *element = wb_diagram_panel_get_element(self);
    g_autoptr(GpssSchemeEdits) edits = dup_edits(self);
    GpssElementEdit edit = gpss_element_get_edit(element, edits);
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *name = element->kind == GPSS_ELEMENT_GROUP
                          ? NULL
                          : add_entry(form, _("_Name of the element"), edit.name, element->name);
    GtkWidget *group = add_entry(form, _("_Group"), edit.group, NULL);
    GtkWidget *check = gtk_check_button_new_with_mnemonic(_("Draw this storage as a _buffer"));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(check), edit.is_buffer);
    gtk_widget_set_visible(check, name && element->entity_kind == GPSS_ENTITY_STORAGE);
    gtk_box_append(GTK_BOX(form), check);
    g_object_set_data(G_OBJECT(form), "name", name);
    g_object_set_data(G_OBJECT(form), "group", group);
    g_object_set_data_full(G_OBJECT(form), "keys", g_ptr_array_ref(element->keys),
                           (GDestroyNotify)g_ptr_array_unref);

    g_autofree char *heading = g_strdup_printf(_("Element %s"), element->mark);
    wb_ask_for(
        data, heading,
        _("These names are for the scheme alone, and may be in any language. Elements of the "
          "same group are drawn as one."),
        form, _("_Apply"), apply_edit, self);
    gtk_widget_grab_focus(name ? name : group);
}

static void hide_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    const GPtrArray *keys = wb_diagram_panel_get_element(self)->keys;
    g_autoptr(GpssSchemeEdits) edits = dup_edits(self);
    for (guint i = 0; i < keys->len; i++) {
        GpssElementEdit edit = gpss_scheme_edits_get(edits, keys->pdata[i]);
        edit.is_hidden = true;
        gpss_project_edit_scheme(wb_document_get_project(self->panel.document), keys->pdata[i],
                                 &edit);
    }
    wb_document_project_changed(self->panel.document);
    wb_toast(data, _("Hidden. Diagram Options can bring it back."));
}

static void dragged_cb(WbDiagramPanel *self, int number, double dx, double dy)
{
    if (!self->scheme || !wb_diagram_panel_get_block(self, number))
        return;
    const GpssElement *element = gpss_scheme_get_element(self->scheme, number - 1);
    g_autoptr(GpssSchemeEdits) edits = dup_edits(self);
    GpssElementEdit edit = gpss_element_get_edit(element, edits);
    /* On a grid, so that an element can be put back in line with the rest. */
    edit.dx = WB_DRAG_GRID * round((edit.dx + dx) / WB_DRAG_GRID);
    edit.dy = WB_DRAG_GRID * round((edit.dy + dy) / WB_DRAG_GRID);
    gpss_project_edit_scheme(wb_document_get_project(self->panel.document), element->keys->pdata[0],
                             &edit);
    wb_document_select_line(
        self->panel.document,
        wb_diagram_panel_find_line(self, wb_diagram_panel_get_block(self, number)), self);
    wb_document_project_changed(self->panel.document);
}

static void restore_cb(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    WbDiagramPanel *self = data;
    gpss_project_restore_scheme(wb_document_get_project(self->panel.document));
    wb_document_project_changed(self->panel.document);
}

static void detail_cb(GSimpleAction *action, GVariant *state, gpointer data)
{
    WbDiagramPanel *self = data;
    gpss_project_set_scheme_detail(wb_document_get_project(self->panel.document),
                                   g_variant_get_boolean(state));
    wb_document_project_changed(self->panel.document);
}

static const WbCommand commands[] = {
    {{"diagram-edit-element", edit_element_cb}},
    {{"diagram-hide", hide_cb}},
    {{"diagram-restore", restore_cb}},
    {{"diagram-detail", NULL, NULL, "false", detail_cb}},
};

void wb_diagram_panel_add_arranging(WbDiagramPanel *self)
{
    wb_window_add_commands(self->panel.window, commands, G_N_ELEMENTS(commands), self);
    g_signal_connect_swapped(self->canvas, "dragged", G_CALLBACK(dragged_cb), self);
}

void wb_diagram_panel_enable_arranging(WbDiagramPanel *self)
{
    const GpssScheme *scheme = self->scheme;
    g_autoptr(GpssSchemeEdits) edits = scheme ? dup_edits(self) : NULL;
    bool is_changed = scheme && scheme->n_hidden > 0,
         detailed = gpss_scheme_edits_want_detail(edits);
    for (guint i = 0; scheme && i < scheme->elements->len; i++) {
        GpssXY shift = gpss_scheme_get_element(scheme, i)->shift;
        is_changed |= shift.x != 0 || shift.y != 0;
    }
    bool has_element = wb_diagram_panel_get_element(self) != NULL;
    bool has_choice = scheme && !scheme->is_too_large && (scheme->is_simplified || detailed);
    const bool enabled[G_N_ELEMENTS(commands)] = {has_element, has_element, is_changed, has_choice};
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        wb_window_enable_command(self->panel.window, commands[i].action.name, enabled[i]);
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(
                                  G_ACTION_MAP(self->panel.window), "diagram-detail")),
                              g_variant_new_boolean(detailed));
}
