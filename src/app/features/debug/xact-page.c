/* One transaction: why it is waiting, its parameters and its path. */
#include "app/features/debug/page.h"

#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/xact-location.h"

typedef struct {
    const WbDebugState *state;
    GtkSpinButton *number;
    GtkCheckButton *follow;
    GtkLabel *why_heading, *why, *facts, *path_heading;
    WbSheetView *parameters, *path;
    bool refreshing;
} Page;

static void number_changed_cb(Page *page)
{
    if (!page->refreshing && page->state->run)
        wb_run_set_followed(page->state->run, (int64_t)gtk_spin_button_get_value(page->number));
}

static void follow_toggled_cb(Page *page)
{
    if (gtk_check_button_get_active(page->follow))
        number_changed_cb(page);
    else if (!page->refreshing && page->state->run)
        wb_run_set_followed(page->state->run, 0);
}

static const GpssMove *move_in_row(const Page *page, guint row)
{
    const GpssInspection *inspection = page->state->inspection;

    return inspection && row < inspection->path->len
               ? &g_array_index(inspection->path, GpssMove, row)
               : NULL;
}

static void move_selected_cb(Page *page, guint row)
{
    const GpssMove *move = move_in_row(page, row);
    WbLine line = move ? wb_run_find_block_line(page->state->run, move->to) : (WbLine){0};

    if (line.number > 0)
        wb_document_select_line(page->state->document, line, page->path);
}

static void move_activated_cb(Page *page, guint row)
{
    const GpssMove *move = move_in_row(page, row);

    if (move) {
        wb_run_seek(page->state->run, move->position);
        wb_run_set_followed(page->state->run, move->xact);
    }
}

static char *list_facts(const GpssXactInfo *xact)
{
    g_autofree char *facts = g_strdup_printf(_("Priority %d, mark time %s, assembly set %s."),
                                             xact->priority, gpss_name_time(xact->mark_time).text,
                                             gpss_name_xact(xact->assembly_set).text);

    return g_strjoin(" ", facts, xact->n_parameters ? NULL : _("It has no parameters."), NULL);
}

static const char *name_path(const GArray *path)
{
    if (path->len == 0)
        return NULL;
    return g_array_index(path, GpssMove, 0).from == 0 ? _("Path") : _("Path (its latest part)");
}

static void refresh(GtkWidget *widget)
{
    Page *page = wb_debug_page_get_data(widget);
    const GpssInspection *inspection = page->state->inspection;
    const GpssXactInfo *xact = gpss_find_xact(inspection->snapshot, inspection->xact).xact;
    int64_t followed = wb_run_get_followed(page->state->run);
    g_autofree char *facts = xact ? list_facts(xact) : NULL;

    page->refreshing = true;
    gtk_spin_button_set_value(page->number, (double)(followed ? followed : inspection->xact));
    gtk_check_button_set_active(page->follow, followed != 0);
    page->refreshing = false;

    wb_label_show(page->why_heading,
                  inspection->is_waiting ? _("Why is it waiting?") : _("Where is it now?"));
    wb_label_show(page->why,
                  inspection->why ? inspection->why : _("No transaction has moved yet."));
    wb_label_show(page->facts, facts);
    wb_debug_page_show_sheet(page->parameters,
                             xact ? gpss_parameters_to_sheet(inspection->snapshot->model, xact)
                                  : NULL);
    wb_debug_page_mark_item(page->parameters, page->state, "parameters:%" G_GINT64_FORMAT,
                            (gint64)inspection->xact);
    wb_label_show(page->path_heading, name_path(inspection->path));
    wb_debug_page_show_sheet(page->path, gpss_path_to_sheet(inspection));
    wb_widget_take_item_key(page->path,
                            g_strdup_printf("path:%" G_GINT64_FORMAT, (gint64)inspection->xact));
    wb_sheet_view_select_row(page->path, (int)inspection->path->len - 1);
}

static GtkWidget *build_chooser(Page *page)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);

    page->number = GTK_SPIN_BUTTON(gtk_spin_button_new_with_range(1, 1e15, 1));
    gtk_editable_set_width_chars(GTK_EDITABLE(page->number), 8);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(page->number), 8);
    wb_name_widget(page->number, _("Transaction number"));
    page->follow = GTK_CHECK_BUTTON(gtk_check_button_new_with_label(_("Follow it")));
    gtk_widget_set_tooltip_text(GTK_WIDGET(page->follow),
                                _("Keep to this transaction, instead of whichever moved last"));
    g_signal_connect_swapped(page->number, "value-changed", G_CALLBACK(number_changed_cb), page);
    g_signal_connect_swapped(page->follow, "toggled", G_CALLBACK(follow_toggled_cb), page);

    gtk_box_append(GTK_BOX(box), gtk_label_new(_("Transaction")));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(page->number));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(page->follow));
    return box;
}

static GtkWidget *build(const WbDebugState *state)
{
    Page *page = g_new0(Page, 1);
    GtkWidget *column = wb_debug_page_new_column();

    page->state = state;
    gtk_box_append(GTK_BOX(column), build_chooser(page));
    page->why_heading = wb_debug_page_add_label(column, NULL, "heading");
    page->why = wb_debug_page_add_label(column, NULL, NULL);
    page->facts = wb_debug_page_add_label(column, NULL, "dim-label");
    page->parameters = wb_debug_page_add_table(column);
    page->path_heading = wb_debug_page_add_label(column, NULL, "heading");
    gtk_widget_set_tooltip_text(GTK_WIDGET(page->path_heading),
                                _("Double-click a row to go back to that moment"));
    page->path = wb_debug_page_add_table(column);
    g_signal_connect_swapped(page->path, "cell-selected", G_CALLBACK(move_selected_cb), page);
    g_signal_connect_swapped(page->path, "row-activated", G_CALLBACK(move_activated_cb), page);
    return wb_debug_page_bind(wb_debug_page_new_scroller(column), page, g_free);
}

const WbDebugPage wb_xact_page = {"xact", NC_("debug page", "Transaction"), true, build, refresh};
