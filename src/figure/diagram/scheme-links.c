/* Joins the elements of a Q-scheme, and captions the branches. */
#include "figure/diagram/scheme-reader.h"

#include "base/lists.h"
#include "base/number.h"

enum {
    /* Beyond this many steps along the paths from one element, its links go uncaptioned. */
    PATH_BUDGET = 1000,
};

/* The paths from one block to the block of one element. */
typedef struct {
    guint element;
    int n_paths;
    double share; /* negative unless chance alone decides */
    const GpssStatement *fork;
    const GpssWay *way; /* from the last fork */
} Arrival;

typedef struct {
    GpssSchemeReader *reader;
    GArray *arrivals;
    int budget;
} Walk;

static Arrival *find_arrival(GArray *arrivals, guint element)
{
    for (guint i = 0; i < arrivals->len; i++) {
        if (g_array_index(arrivals, Arrival, i).element == element)
            return &g_array_index(arrivals, Arrival, i);
    }
    g_array_append_vals(arrivals, &(Arrival){element}, 1);
    return &g_array_index(arrivals, Arrival, arrivals->len - 1);
}

static bool pass_to_elements(const GpssStatement *block, gpointer data)
{
    Walk *walk = data;
    const GpssSchemeRole *role = &walk->reader->roles[block->block];
    if (role->is_element)
        find_arrival(walk->arrivals, role->element);
    return !role->is_element;
}

static void walk_paths(Walk *walk, const GpssStatement *block, Arrival path)
{
    const GPtrArray *exits = walk->reader->routes->exits[block->block];
    for (guint i = 0; i < exits->len && --walk->budget > 0; i++) {
        const GpssWay *way = exits->pdata[i];
        Arrival next = path;
        if (exits->len > 1) {
            next.share = path.share < 0 || way->share < 0 ? -1 : path.share * way->share;
            next.fork = block;
            next.way = way;
        }
        const GpssSchemeRole *role = &walk->reader->roles[way->target];
        if (!role->is_element) {
            walk_paths(walk, walk->reader->model->blocks[way->target - 1], next);
            continue;
        }
        Arrival *arrival = find_arrival(walk->arrivals, role->element);
        next.element = role->element;
        next.n_paths = arrival->n_paths + 1;
        next.share = arrival->share < 0 || next.share < 0 ? -1 : arrival->share + next.share;
        *arrival = next;
    }
}

static char *dup_caption(const Walk *walk, const Arrival *arrival)
{
    if (walk->arrivals->len < 2 || walk->budget <= 0)
        return NULL;
    if (arrival->share >= 0)
        return g_strdup(gpss_number_brief(arrival->share, 4).text);
    if (arrival->n_paths > 1 || !arrival->fork)
        return NULL;
    return gpss_routes_dup_condition(walk->reader->routes, arrival->fork, arrival->way);
}

static void clear_link(gpointer link)
{
    g_free(((GpssLink *)link)->caption);
}

GpssLinks gpss_links_new(void)
{
    GpssLinks links = {gpss_array_new(sizeof(GpssLink), clear_link),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return links;
}

void gpss_links_add(GpssLinks *links, GpssLink link)
{
    g_autofree char *pair = g_strdup_printf("%u %u", link.from, link.to);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(links->places, pair));
    if (place == 0) {
        g_array_append_val(links->list, link);
        g_hash_table_insert(links->places, g_steal_pointer(&pair),
                            GUINT_TO_POINTER(links->list->len));
        return;
    }
    GpssLink *known = &g_array_index(links->list, GpssLink, place - 1);
    if (g_strcmp0(known->caption, link.caption) != 0)
        g_clear_pointer(&known->caption, g_free);
    g_free(link.caption);
}

GArray *gpss_links_finish(GpssLinks *links)
{
    g_hash_table_unref(links->places);
    return links->list;
}

void gpss_scheme_add_links(GpssSchemeReader *reader, const GpssStatement *block)
{
    const GpssSchemeRole *role = &reader->roles[block->block];
    if (!role->is_element)
        return;
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    Walk walk = {reader, arrivals, PATH_BUDGET};
    /* The walk puts the straight way first; the search finds what its budget did not reach. */
    walk_paths(&walk, block, (Arrival){.share = 1});
    gpss_routes_search(reader->routes, block->block, pass_to_elements, &walk);
    for (guint i = 0; i < arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(arrivals, Arrival, i);
        gpss_links_add(&reader->links,
                       (GpssLink){role->element, arrival->element, dup_caption(&walk, arrival)});
    }
}
