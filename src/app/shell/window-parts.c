/* Showing a line of a model, in whichever of its files. */
#include "app/shell/window-private.h"

#include "app/document/parts.h"
#include "app/document/run.h"
#include "app/editor/editor.h"
#include "app/shell/session.h"

/* The tab may be in another window. NULL if the file cannot be opened. */
static WbTab *open_tab(WbWindow *self, WbLine line)
{
    WbDocument *file = line.number > 0 ? wb_document_open_file(self->document, line.path) : NULL;
    return file ? wb_find_document_page(file) : NULL;
}

static WbWindow *window_of(WbTab *tab)
{
    return WB_WINDOW(gtk_widget_get_root(GTK_WIDGET(tab)));
}

static void show_line(WbTab *tab, int line)
{
    WbWindow *window = window_of(tab);
    window->keeps_focus = true;
    wb_window_show_tab(window, tab);
    window->keeps_focus = false;
    wb_editor_show_line(WB_EDITOR(tab->editor), line);
}

static void line_selected_cb(WbWindow *self)
{
    WbLine line = wb_document_get_selected_line(self->document);
    gpointer origin = wb_document_get_selection_origin(self->document);
    WbTab *tab = WB_IS_EDITOR(origin) ? NULL : open_tab(self, line);
    if (tab && !wb_document_is_report(tab->document))
        show_line(tab, line.number);
}

/* Only a run that the user has brought to rest takes them to another tab. */
static void run_updated_cb(WbWindow *self, WbRun *run)
{
    WbLine line = wb_run_get_current_line(run);
    int64_t position = wb_run_get_state(run) == WB_RUN_RUNNING ? -1 : wb_run_get_position(run);
    if (position == self->shown_position)
        return;
    self->shown_position = position;
    WbTab *tab =
        position < 0 || wb_run_is_live(run) || wb_run_is_stale(run) ? NULL : open_tab(self, line);
    if (tab && tab != wb_window_get_tab(window_of(tab)))
        show_line(tab, line.number);
}

static void run_started_cb(WbWindow *self)
{
    self->shown_position = -1;
}

static void run_bound_cb(WbWindow *self, WbRun *run)
{
    self->shown_position = wb_run_get_position(run);
}

/* The parameter is a line, and the column and length of what to select there. */
static void open_at_cb(GSimpleAction *action, GVariant *place, gpointer self)
{
    g_autoptr(GVariant) packed = NULL;
    GpssSpan span = {0};
    g_variant_get(place, "(@" WB_LINE_VARIANT "ii)", &packed, &span.column, &span.length);
    WbLine line = wb_line_from_variant(packed);
    WbTab *tab = open_tab(self, line);
    if (!tab)
        return;
    span.line = line.number;
    wb_window_show_tab(window_of(tab), tab);
    if (window_of(tab) != self)
        gtk_window_present(GTK_WINDOW(window_of(tab)));
    wb_editor_select(WB_EDITOR(tab->editor), span);
}

void wb_window_init_parts(WbWindow *self)
{
    static const WbCommand open_at = {{"open-at", open_at_cb, "(" WB_LINE_VARIANT "ii)"},
                                      .flags = WB_COMMAND_NEEDS_DOCUMENT};
    wb_window_add_commands(self, &open_at, 1, self);
    g_signal_group_connect_swapped(self->main_signals, "line-selected",
                                   G_CALLBACK(line_selected_cb), self);
    g_signal_group_connect_swapped(self->run_signals, "started", G_CALLBACK(run_started_cb), self);
    g_signal_group_connect_swapped(self->run_signals, "updated", G_CALLBACK(run_updated_cb), self);
    g_signal_connect_swapped(self->run_signals, "bind", G_CALLBACK(run_bound_cb), self);
}
