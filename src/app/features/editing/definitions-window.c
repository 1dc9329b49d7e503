#include "app/features/editing/definitions-window.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/gradual-list.h"
#include "base/i18n.h"
#include "lang/editing/definitions.h"

enum {
    ROWS_PER_FRAME = 16
};

typedef struct {
    WbDocument *document;
    GpssModel *model;
    GPtrArray *definitions;
    GPtrArray *typed; /* for each definition, its new meaning or NULL */
} Form;

static void free_form(gpointer data)
{
    Form *form = data;
    g_object_unref(form->document);
    gpss_model_unref(form->model);
    g_ptr_array_unref(form->definitions);
    g_ptr_array_unref(form->typed);
    g_free(form);
}

static Form *form_of(gpointer factory)
{
    return g_object_get_data(factory, "form");
}

static void typed_cb(GtkEditable *entry, GtkListItem *item)
{
    Form *form = form_of(item);
    guint row = gtk_list_item_get_position(item);
    if (row < form->typed->len) {
        g_free(form->typed->pdata[row]);
        form->typed->pdata[row] = wb_entry_dup_trimmed(entry);
    }
}

static GtkWidget *label_new(const char *css_class)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                        "width-chars", 30, "max-width-chars", 30, "css-classes",
                        (const char *[]){css_class, NULL}, NULL);
}

/* Tab then goes from field to field, with no stop at the rows. */
static void map_cb(GtkWidget *grid)
{
    gtk_widget_set_focusable(gtk_widget_get_parent(grid), FALSE);
}

static void setup_cb(GtkListItemFactory *factory, GtkListItem *item)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, "margin-start", 12,
                                 "margin-end", 12, "margin-top", 3, "margin-bottom", 3, NULL);
    GtkWidget *entry = wb_entry_new("", NULL, NULL, 0);
    gtk_widget_set_valign(entry, GTK_ALIGN_CENTER);
    gtk_grid_attach(grid, label_new(NULL), 0, 0, 1, 1);
    gtk_grid_attach(grid, label_new("dim-label"), 0, 1, 1, 1);
    gtk_grid_attach(grid, entry, 1, 0, 1, 2);
    g_object_set_data(G_OBJECT(item), "form", form_of(factory));
    g_signal_connect_object(entry, "changed", G_CALLBACK(typed_cb), item, 0);
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, GTK_WIDGET(grid));
    g_signal_connect(grid, "map", G_CALLBACK(map_cb), NULL);
}

static void bind_cb(GtkListItemFactory *factory, GtkListItem *item)
{
    const Form *form = form_of(factory);
    guint row = gtk_list_item_get_position(item);
    const GpssDefinition *definition = form->definitions->pdata[row];
    const char *meaning = form->typed->pdata[row] ? form->typed->pdata[row] : definition->meaning;
    g_autofree char *title = g_strdup_printf("%s (%s)", definition->name, definition->kind);
    GtkGrid *grid = GTK_GRID(gtk_list_item_get_child(item));
    GtkWidget *entry = gtk_grid_get_child_at(grid, 1, 0);
    g_object_set(gtk_grid_get_child_at(grid, 0, 0), "label", title, NULL);
    g_object_set(gtk_grid_get_child_at(grid, 0, 1), "label", definition->statement, NULL);
    g_signal_handlers_block_by_func(entry, typed_cb, item);
    g_object_set(entry, "text", meaning ? meaning : "", "placeholder-text", definition->reading,
                 NULL);
    g_signal_handlers_unblock_by_func(entry, typed_cb, item);
    wb_name_widget(entry, title);
}

/* Closing in any way keeps what was typed; Undo takes it back. */
static gboolean close_cb(GtkWindow *window, Form *form)
{
    g_autoptr(GpssEdits) edits = gpss_edits_new(form->model);
    for (guint i = 0; i < form->definitions->len; i++) {
        const GpssDefinition *definition = form->definitions->pdata[i];
        const char *typed = form->typed->pdata[i];
        if (typed && !g_str_equal(typed, definition->meaning ? definition->meaning : ""))
            gpss_definition_set_meaning(definition, typed, edits);
    }
    if (edits->list->len > 0)
        wb_toast(GTK_WIDGET(gtk_window_get_transient_for(window)),
                 wb_document_apply_edits(form->document, edits)
                     ? _("The meanings are written into the model as comments")
                     : _("The model has changed meanwhile, so the meanings are not written"));
    return FALSE;
}

static GtkWidget *list_new(Form *form)
{
    g_autoptr(GtkStringList) rows = gtk_string_list_new(NULL);
    for (guint i = 0; i < form->definitions->len; i++)
        gtk_string_list_append(rows, ((GpssDefinition *)form->definitions->pdata[i])->name);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_object_set_data_full(G_OBJECT(factory), "form", form, free_form);
    g_signal_connect(factory, "setup", G_CALLBACK(setup_cb), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), NULL);
    GtkWidget *list = gtk_list_view_new(NULL, factory);
    wb_list_view_show_gradually(GTK_LIST_VIEW(list), G_LIST_MODEL(rows), ROWS_PER_FRAME);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                        GTK_POLICY_NEVER, NULL);
}

void wb_show_definitions(GtkWindow *parent, WbDocument *document)
{
    GpssModel *model = wb_document_translate(document);
    Form *form = g_new(Form, 1);
    *form = (Form){g_object_ref(document), gpss_model_ref(model), gpss_definitions_new(model),
                   g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_set_size(form->typed, (int)form->definitions->len);
    if (form->definitions->len == 0) {
        wb_toast(GTK_WIDGET(parent), _("The model defines nothing."));
        free_form(form);
        return;
    }
    GtkWindow *window =
        wb_dialog_window_new(parent, _("Table of Definitions"), list_new(form), 820);
    g_signal_connect(window, "close-request", G_CALLBACK(close_cb), form);
    gtk_window_present(window);
}
