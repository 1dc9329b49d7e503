/* The current and future events chains, and every other chain that has members. */
#include "app/features/debug/page.h"

#include "app/widgets/controls.h"
#include "app/widgets/section.h"
#include "base/i18n.h"
#include "debug/inspect/naming.h"

enum {
    MAX_SECTIONS = 40
};

typedef struct {
    const WbDebugState *state;
    GtkWidget *column;
    GtkLabel *more, *why;
    WbSection *sections[MAX_SECTIONS]; /* made when first needed */
} Page;

static char *describe(const GpssChainInfo *chain)
{
    g_autofree char *name = gpss_name_chain(chain);

    if (chain->length == 0)
        return g_strdup_printf(_("%s: empty"), name);
    if (chain->n_members < chain->length)
        return g_strdup_printf(_("%s: the first %s of %s"), name,
                               gpss_number_count(chain->n_members).text,
                               gpss_number_count(chain->length).text);
    return g_strdup_printf(P_("%s: %d transaction", "%s: %d transactions", chain->length), name,
                           chain->length);
}

static void show_chain(Page *page, WbSection **section, const GpssChainInfo *chain)
{
    if (!*section) {
        *section = wb_section_new(true);
        gtk_box_append(GTK_BOX(page->column), GTK_WIDGET(*section));
        wb_debug_page_follow_rows(wb_section_get_view(*section), page->state);
    }

    const GpssModel *model = page->state->inspection->snapshot->model;
    g_autofree char *heading = chain ? describe(chain) : NULL;
    g_autofree char *key = chain ? gpss_chain_dup_key(chain) : NULL;
    g_autoptr(GpssSheet) sheet = chain ? gpss_chain_to_sheet(model, chain) : NULL;
    wb_section_set_contents(*section, heading, sheet, NULL);
    if (chain)
        wb_debug_page_mark_item(*section, page->state, "chain:%s", key);
    wb_debug_page_select_xact(wb_section_get_view(*section), page->state);
}

static void refresh(GtkWidget *widget)
{
    Page *page = wb_debug_page_get_data(widget);
    const GpssSnapshot *snapshot = page->state->inspection->snapshot;
    int unseen = snapshot->n_chains - MAX_SECTIONS;
    g_autofree char *why = wb_debug_page_describe_why(page->state->inspection);
    g_autofree char *more = unseen > 0
                                ? g_strdup_printf(P_("%d more chain is not shown.",
                                                     "%d more chains are not shown.", unseen),
                                                  unseen)
                                : NULL;

    for (int i = 0; i < MAX_SECTIONS && (i < snapshot->n_chains || page->sections[i]); i++)
        show_chain(page, &page->sections[i], i < snapshot->n_chains ? &snapshot->chains[i] : NULL);
    wb_label_show(page->more, more);
    wb_label_show(page->why, why);
}

static GtkWidget *build(const WbDebugState *state)
{
    Page *page = g_new0(Page, 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    page->state = state;
    page->column = wb_debug_page_new_column();
    page->more = wb_debug_page_add_label(page->column, NULL, "dim-label");
    gtk_box_append(GTK_BOX(box), wb_debug_page_new_scroller(page->column));
    page->why = wb_debug_page_add_label(box, NULL, "debug-footer");
    return wb_debug_page_bind(box, page, g_free);
}

const WbDebugPage wb_chains_page = {"chains", NC_("debug page", "Chains"), true, build, refresh};
