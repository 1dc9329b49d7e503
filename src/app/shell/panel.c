#include "app/shell/panel.h"

#include "app/document/run.h"

G_DEFINE_ABSTRACT_TYPE(WbPanel, wb_panel, ADW_TYPE_BIN)

void wb_panel_on_document(gpointer self, const char *signal, GCallback callback)
{
    g_signal_group_connect_swapped(WB_PANEL(self)->document_signals, signal, callback, self);
}

void wb_panel_on_run(gpointer self, const char *signal, GCallback callback)
{
    g_signal_group_connect_swapped(WB_PANEL(self)->run_signals, signal, callback, self);
}

static WbPanelClass *get_class(WbPanel *self)
{
    return WB_PANEL_CLASS(G_OBJECT_GET_CLASS(self));
}

void wb_panel_attach(WbPanel *self, WbWindow *window)
{
    g_set_weak_pointer(&self->window, window);
    if (get_class(self)->attach)
        get_class(self)->attach(self);
}

void wb_panel_set_document(WbPanel *self, WbDocument *document)
{
    self->document = document;
    self->run = document && !wb_document_is_report(document) ? wb_document_get_run(document) : NULL;
    g_signal_group_set_target(self->document_signals, document);
    g_signal_group_set_target(self->run_signals, self->run);
    get_class(self)->follow_document(self);
}

static void wb_panel_dispose(GObject *object)
{
    WbPanel *self = WB_PANEL(object);
    self->document = NULL;
    self->run = NULL;
    g_clear_weak_pointer(&self->window);
    g_clear_object(&self->document_signals);
    g_clear_object(&self->run_signals);
    G_OBJECT_CLASS(wb_panel_parent_class)->dispose(object);
}

static void wb_panel_class_init(WbPanelClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_panel_dispose;
}

static void wb_panel_init(WbPanel *self)
{
    self->document_signals = g_signal_group_new(WB_TYPE_DOCUMENT);
    self->run_signals = g_signal_group_new(WB_TYPE_RUN);
}
