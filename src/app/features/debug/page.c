#include "app/features/debug/page.h"

#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/xact-location.h"

GtkWidget *wb_debug_page_bind(GtkWidget *page, gpointer data, GDestroyNotify destroy)
{
    g_object_set_data_full(G_OBJECT(page), "page", data, destroy);
    return page;
}

gpointer wb_debug_page_get_data(GtkWidget *page)
{
    return g_object_get_data(G_OBJECT(page), "page");
}

GtkWidget *wb_debug_page_new_column(void)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

    gtk_widget_add_css_class(column, "debug-page");
    return column;
}

GtkWidget *wb_debug_page_new_scroller(GtkWidget *child)
{
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", child, "scroll-to-focus", TRUE,
                                       "vscroll-policy", GTK_SCROLL_NATURAL, NULL);

    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "vexpand", TRUE, NULL);
}

GtkLabel *wb_debug_page_add_label(GtkWidget *box, const char *text, const char *css_class)
{
    GtkLabel *label = wb_box_add(box, wb_label_new(NULL, css_class));
    wb_label_show(label, text);
    return label;
}

WbSheetView *wb_debug_page_add_table(GtkWidget *box)
{
    WbSheetView *view = wb_box_add(box, wb_sheet_view_new());
    wb_sheet_view_fit_rows(view);
    gtk_widget_add_css_class(GTK_WIDGET(view), "frame");
    return view;
}

static void submit_cb(GtkWidget *entry)
{
    g_signal_emit_by_name(entry, "activate");
}

GtkWidget *wb_debug_page_add_entry(GtkWidget *box, const char *name, const char *button)
{
    GtkWidget *entry = wb_box_add(box, wb_entry_new(name, NULL, NULL, 0));
    g_signal_connect_swapped(wb_box_add(box, gtk_button_new_with_label(button)), "clicked",
                             G_CALLBACK(submit_cb), entry);
    return entry;
}

void wb_debug_page_show_sheet(WbSheetView *view, GpssSheet *sheet)
{
    wb_sheet_view_set_sheet(view, sheet);
    gtk_widget_set_visible(GTK_WIDGET(view), sheet && gpss_sheet_count_rows(sheet) > 0);
    g_clear_pointer(&sheet, gpss_sheet_unref);
}

GtkListBox *wb_debug_page_add_list(GtkWidget *box)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                   "visible", FALSE, NULL);

    gtk_widget_add_css_class(list, "boxed-list");
    gtk_box_append(GTK_BOX(box), list);
    return GTK_LIST_BOX(list);
}

void wb_debug_page_clear_list(GtkListBox *list)
{
    wb_list_box_empty(list);
    gtk_widget_set_visible(GTK_WIDGET(list), FALSE);
}

bool wb_debug_page_replace_titles(GPtrArray **kept, const GPtrArray *titles)
{
    bool same = *kept && (*kept)->len == titles->len;

    for (guint i = 0; same && i < titles->len; i++)
        same = g_str_equal((*kept)->pdata[i], titles->pdata[i]);
    if (same)
        return false;

    g_clear_pointer(kept, g_ptr_array_unref);
    *kept = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < titles->len; i++)
        g_ptr_array_add(*kept, g_strdup(titles->pdata[i]));
    return true;
}

typedef struct {
    void (*remove)(guint index, gpointer data);
    gpointer data;
} Removal;

static void remove_cb(GtkWidget *button, const Removal *removal)
{
    GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);

    removal->remove(gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)), removal->data);
}

GtkLabel *wb_debug_page_add_row(GtkListBox *list, const char *title,
                                void (*remove)(guint index, gpointer data), gpointer data)
{
    g_autofree char *name = g_strdup_printf(_("Remove %s"), title);
    GtkWidget *button = wb_icon_button_new("user-trash-symbolic", name);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    Removal *removal = g_memdup2(&(Removal){remove, data}, sizeof(Removal));

    gtk_widget_add_css_class(box, "debug-row");
    gtk_widget_set_hexpand(GTK_WIDGET(wb_debug_page_add_label(box, title, NULL)), TRUE);
    GtkLabel *detail = wb_debug_page_add_label(box, NULL, "numeric");
    gtk_label_set_xalign(detail, 1);
    g_object_set_data_full(G_OBJECT(button), "removal", removal, g_free);
    g_signal_connect(button, "clicked", G_CALLBACK(remove_cb), removal);
    gtk_box_append(GTK_BOX(box), button);
    gtk_list_box_append(
        list, g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "activatable", FALSE, NULL));
    gtk_widget_set_visible(GTK_WIDGET(list), TRUE);
    return detail;
}

void wb_debug_page_mark_item(gpointer widget, const WbDebugState *state, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *part = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bool has_ended = wb_run_get_state(state->run) == WB_RUN_FINISHED;
    g_autofree char *position =
        g_strdup_printf("%" G_GINT64_FORMAT, (gint64)wb_run_get_position(state->run));
    wb_widget_take_item_key(widget,
                            g_strjoin(":", "moment", has_ended ? "end" : position, part, NULL));
}

static int64_t xact_in_row(const GpssSheet *sheet, guint row)
{
    return (int64_t)gpss_sheet_get_cell(sheet, row, 0)->number;
}

static void row_selected_cb(WbSheetView *view, guint row, guint column, const WbDebugState *state)
{
    if (!state->inspection)
        return;

    int64_t number = xact_in_row(wb_sheet_view_get_sheet(view), row);
    const GpssXactInfo *xact = gpss_find_xact(state->inspection->snapshot, number).xact;
    WbLine line =
        xact ? wb_run_find_block_line(state->run, xact->current ? xact->current : xact->next)
             : (WbLine){0};

    if (line.number > 0)
        wb_document_select_line(state->document, line, view);
    wb_run_set_followed(state->run, number);
}

static void row_activated_cb(WbSheetView *view, guint row, const WbDebugState *state)
{
    row_selected_cb(view, row, 0, state);
    gtk_widget_activate_action(GTK_WIDGET(view), "win.debug-page", "s", wb_xact_page.name);
}

void wb_debug_page_follow_rows(WbSheetView *view, const WbDebugState *state)
{
    g_signal_connect(view, "cell-selected", G_CALLBACK(row_selected_cb), (gpointer)state);
    g_signal_connect(view, "row-activated", G_CALLBACK(row_activated_cb), (gpointer)state);
}

void wb_debug_page_select_xact(WbSheetView *view, const WbDebugState *state)
{
    const GpssSheet *sheet = wb_sheet_view_get_sheet(view);
    int row = sheet ? (int)gpss_sheet_count_rows(sheet) - 1 : -1;

    while (row >= 0 && xact_in_row(sheet, row) != state->inspection->xact)
        row--;
    wb_sheet_view_select_row(view, row);
}

char *wb_debug_page_describe_why(const GpssInspection *inspection)
{
    if (!inspection->why)
        return NULL;
    return g_strdup_printf(_("Transaction %s. %s"), gpss_name_xact(inspection->xact).text,
                           inspection->why);
}
