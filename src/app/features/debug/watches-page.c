/* Expressions whose values follow the run. */
#include "app/features/debug/page.h"

#include "app/widgets/controls.h"
#include "app/widgets/document-item.h"
#include "base/i18n.h"
#include "base/lists.h"

typedef struct {
    const WbDebugState *state;
    GtkWidget *widget, *entry, *add;
    GtkLabel *problem, *hint;
    GtkListBox *list;
    GPtrArray *shown;  /* the expressions of its rows */
    GPtrArray *values; /* their GtkLabels */
} Page;

static void refresh(GtkWidget *widget);

static void remove_watch(guint index, gpointer data)
{
    Page *page = data;

    wb_run_remove_watch(page->state->run, index);
    refresh(page->widget);
}

static void rebuild(Page *page, const GPtrArray *watches)
{
    wb_debug_page_clear_list(page->list);
    g_ptr_array_set_size(page->values, 0);
    for (guint i = 0; i < watches->len; i++) {
        g_ptr_array_add(page->values,
                        wb_debug_page_add_row(page->list, watches->pdata[i], remove_watch, page));
    }
    gtk_widget_set_visible(GTK_WIDGET(page->hint), watches->len == 0);
}

static void refresh(GtkWidget *widget)
{
    Page *page = wb_debug_page_get_data(widget);
    const GPtrArray *watches = wb_run_get_watches(page->state->run);

    if (wb_debug_page_replace_titles(&page->shown, watches))
        rebuild(page, watches);
    for (guint i = 0; i < watches->len; i++) {
        const GpssWatchValue *reading = wb_run_get_reading(page->state->run, watches->pdata[i]);
        GtkLabel *label = page->values->pdata[i];

        wb_label_show(label, !reading ? "—" : reading->text ? reading->text : reading->error);
        wb_widget_set_class(label, "dim-label", !reading || !reading->text);
    }

    g_autofree char *all = gpss_texts_join(watches, ";");
    wb_debug_page_mark_item(page->add, page->state, "watches:%" G_GINT64_FORMAT ":%s",
                            (gint64)wb_run_get_followed(page->state->run), all);
    gtk_widget_set_visible(page->add, watches->len > 0 && wb_run_get_snapshot(page->state->run));
}

static void add_cb(Page *page)
{
    GtkEditable *entry = GTK_EDITABLE(page->entry);
    g_autofree char *text = wb_entry_dup_trimmed(entry);
    g_autoptr(GError) error = NULL;

    if (*text && wb_run_check_expression(page->state->run, text, &error)) {
        wb_run_add_watch(page->state->run, text);
        gtk_editable_set_text(entry, "");
        refresh(page->widget);
    }
    wb_label_show(page->problem, error ? error->message : NULL);
}

static void page_free(gpointer data)
{
    Page *page = data;

    g_clear_pointer(&page->shown, g_ptr_array_unref);
    g_ptr_array_unref(page->values);
    g_free(page);
}

static GtkWidget *build(const WbDebugState *state)
{
    Page *page = g_new0(Page, 1);
    GtkWidget *column = wb_debug_page_new_column();
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    page->state = state;
    page->values = g_ptr_array_new();
    page->entry = wb_debug_page_add_entry(form, _("Expression to watch"), _("Watch"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(page->entry), "Q$Line");
    g_signal_connect_swapped(page->entry, "activate", G_CALLBACK(add_cb), page);
    page->add = wb_item_menu_button_new();
    wb_widget_take_item_key(page->add, NULL);
    gtk_box_append(GTK_BOX(form), page->add);
    gtk_box_append(GTK_BOX(column), form);
    page->problem = wb_debug_page_add_label(column, NULL, "error");
    page->hint = wb_debug_page_add_label(
        column,
        _("Type any SNA or expression, such as Q$Line or N$Lost/N$Came, to see its value at each "
          "moment. Watching never changes the run."),
        "dim-label");
    page->list = wb_debug_page_add_list(column);
    page->widget = wb_debug_page_new_scroller(column);
    return wb_debug_page_bind(page->widget, page, page_free);
}

const WbDebugPage wb_watches_page = {"watches", NC_("debug page", "Watches"), false, build,
                                     refresh};
