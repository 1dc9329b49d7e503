/* Who waits for whom. */
#include "app/features/debug/page.h"

#include "app/widgets/controls.h"
#include "base/i18n.h"

typedef struct {
    const WbDebugState *state;
    GtkLabel *standstill, *nobody, *why;
    WbSheetView *view;
} Page;

static void refresh(GtkWidget *widget)
{
    Page *page = wb_debug_page_get_data(widget);
    const GpssInspection *inspection = page->state->inspection;
    g_autofree char *why = wb_debug_page_describe_why(inspection);

    wb_label_show(page->standstill, inspection->standstill);
    gtk_widget_set_visible(GTK_WIDGET(page->nobody), gpss_sheet_count_rows(inspection->waits) == 0);
    wb_debug_page_show_sheet(page->view, gpss_sheet_ref(inspection->waits));
    wb_debug_page_mark_item(page->view, page->state, "waits");
    wb_debug_page_select_xact(page->view, page->state);
    wb_label_show(page->why,
                  wb_sheet_view_get_selected(page->view, &(guint){0}, NULL) ? why : NULL);
}

static GtkWidget *build(const WbDebugState *state)
{
    Page *page = g_new0(Page, 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *column = wb_debug_page_new_column();

    page->state = state;
    wb_debug_page_add_label(column, _("Who waits for whom"), "heading");
    page->standstill = wb_debug_page_add_label(column, NULL, "error");
    page->nobody = wb_debug_page_add_label(
        column, _("At this moment no transaction is waiting for anything but time."), "dim-label");
    page->view = wb_debug_page_add_table(column);
    wb_debug_page_follow_rows(page->view, state);
    gtk_box_append(GTK_BOX(box), wb_debug_page_new_scroller(column));
    page->why = wb_debug_page_add_label(box, NULL, "debug-footer");
    return wb_debug_page_bind(box, page, g_free);
}

const WbDebugPage wb_waits_page = {"waits", NC_("debug page", "Waiting"), true, build, refresh};
