/* Makes a Q-scheme shorter: merges runs of like elements, and groups and hides as the user asks. */
#include "figure/diagram/scheme-reader.h"

#include "base/progress.h"

#include <string.h>

#define HIDDEN G_MAXUINT

enum {
    LONGEST_DETAIL = 60,
    /* What a page holds at a size that can be read. */
    MOST_ELEMENTS = 34,
    MOST_LINKS = 48,
    /* The picture of a network grows as the square of its links. */
    MOST_DETAILED_LINKS = 300,
};

typedef struct {
    GpssScheme *scheme;
    guint *into;         /* by element: the one that takes it in, itself, or HIDDEN */
    GPtrArray **leaving; /* by element: its GpssLinks */
    guint *n_arriving;
} Merger;

static Merger begin_merging(GpssScheme *scheme)
{
    guint count = scheme->elements->len;
    Merger self = {scheme, g_new(guint, count), g_new(GPtrArray *, count), g_new0(guint, count)};
    for (guint i = 0; i < count; i++) {
        self.into[i] = i;
        self.leaving[i] = g_ptr_array_new();
    }
    for (guint i = 0; i < scheme->links->len; i++) {
        GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        g_ptr_array_add(self.leaving[link->from], link);
        self.n_arriving[link->to]++;
    }
    return self;
}

static GpssElement *get(const Merger *self, guint index)
{
    return gpss_scheme_get_element(self->scheme, index);
}

void gpss_detail_append(char **text, const char *separator, const char *part)
{
    g_autofree char *old = *text;
    if (!old || !part || g_str_has_suffix(old, "…"))
        *text = g_strdup(old ? old : part);
    else
        *text = g_strjoin(separator, old, strlen(old) < LONGEST_DETAIL ? part : "…", NULL);
}

static void take_in(Merger *self, guint host, guint guest)
{
    self->into[guest] = host;
    g_ptr_array_extend(get(self, host)->keys, get(self, guest)->keys,
                       (GCopyFunc)(void (*)(void))g_strdup, NULL);
}

/* Links from a shown element, through any that are hidden. */
static void relink(const Merger *self, guint from, const guint *numbers, guint *seen,
                   GpssLinks *links)
{
    g_autoptr(GArray) ahead = g_array_new(FALSE, FALSE, sizeof(GpssLink));
    for (guint i = 0; i < self->leaving[from]->len; i++)
        g_array_append_vals(ahead, self->leaving[from]->pdata[i], 1);
    for (guint i = 0; i < ahead->len; i++) {
        GpssLink link = g_array_index(ahead, GpssLink, i);
        if (self->into[link.to] != HIDDEN) {
            guint start = numbers[self->into[from]], end = numbers[self->into[link.to]];
            if (start != end ||
                (from == link.to && get(self, self->into[from])->kind != GPSS_ELEMENT_GROUP))
                gpss_links_add(links, (GpssLink){start, end, g_strdup(link.caption)});
        } else if (seen[link.to] != from + 1) {
            seen[link.to] = from + 1;
            const GPtrArray *onward = self->leaving[link.to];
            for (guint k = 0; k < onward->len; k++) {
                GpssLink next = *(const GpssLink *)onward->pdata[k];
                next.caption = onward->len == 1 ? link.caption : link.caption ? NULL : next.caption;
                g_array_append_val(ahead, next);
            }
        }
    }
}

static void finish_merging(Merger *self, int32_t n_blocks)
{
    GpssScheme *scheme = self->scheme;
    guint count = scheme->elements->len, kept = 0;
    g_autofree guint *numbers = g_new(guint, count), *seen = g_new0(guint, count);
    for (guint i = 0; i < count; i++)
        numbers[i] = self->into[i] == i ? kept++ : HIDDEN;
    GpssLinks links = gpss_links_new();
    for (guint i = 0; i < count; i++)
        if (self->into[i] != HIDDEN)
            relink(self, i, numbers, seen, &links);
    for (int32_t block = 1; block <= n_blocks; block++) {
        int32_t *at = &scheme->element_at[block];
        *at = *at && self->into[*at - 1] != HIDDEN ? (int32_t)numbers[self->into[*at - 1]] + 1 : 0;
    }
    GArray *elements = gpss_elements_new();
    for (guint i = 0; i < count; i++) {
        g_ptr_array_unref(self->leaving[i]);
        if (self->into[i] == i) {
            g_array_append_vals(elements, get(self, i), 1);
            *get(self, i) = (GpssElement){0};
        }
    }
    g_array_unref(scheme->elements);
    g_array_unref(scheme->links);
    scheme->elements = elements;
    scheme->links = gpss_links_finish(&links);
    g_free(self->into);
    g_free(self->leaving);
    g_free(self->n_arriving);
}

/* The element that alone follows that one and has no other way in, or HIDDEN. */
static guint find_follower(const Merger *self, guint index)
{
    guint next = self->leaving[index]->len == 1
                     ? ((const GpssLink *)self->leaving[index]->pdata[0])->to
                     : HIDDEN;
    return next != HIDDEN && next > index && self->n_arriving[next] == 1 ? next : HIDDEN;
}

static void add_test(GpssElement *valve, const GpssElement *next)
{
    if (!valve->later_tests)
        valve->later_tests = g_array_new(FALSE, FALSE, sizeof(GpssValveTest));
    GpssValveTest test = {next->block, next->passes_to};
    g_array_append_val(valve->later_tests, test);
}

static void merge_runs(Merger *self, const GpssSchemeEdits *edits)
{
    for (guint i = 0; i < self->scheme->elements->len; i++) {
        GpssElement *host = get(self, self->into[i]);
        guint next = find_follower(self, i);
        if (next == HIDDEN || get(self, next)->kind != host->kind || get(self, next)->name ||
            (host->kind != GPSS_ELEMENT_DELAY && host->kind != GPSS_ELEMENT_VALVE))
            continue;
        gpss_detail_append(&host->detail, host->kind == GPSS_ELEMENT_DELAY ? " + " : " ∧ ",
                           get(self, next)->detail);
        if (host->kind == GPSS_ELEMENT_VALVE)
            add_test(host, get(self, next));
        take_in(self, self->into[i], next);
    }
}

static void turn_into_group(GpssElement *element, const char *name)
{
    g_free(element->detail);
    element->detail = g_steal_pointer(&element->name);
    element->name = g_strdup(name);
    element->kind = GPSS_ELEMENT_GROUP;
    element->entity_kind = GPSS_ENTITY_NONE;
    g_clear_pointer(&element->entity, g_free);
    element->passes_to = element->carriers = 0;
}

static void add_to_group(Merger *self, guint host, guint guest)
{
    const GpssElement *member = get(self, guest);
    gpss_detail_append(&get(self, host)->detail, ", ",
                       member->kind == GPSS_ELEMENT_GROUP ? member->detail : member->name);
    g_clear_pointer(&get(self, host)->server, g_free);
    take_in(self, host, guest);
}

static void apply_edits(Merger *self, const GpssSchemeEdits *edits)
{
    g_autoptr(GHashTable) groups = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->scheme->elements->len; i++) {
        GpssElementEdit edit = gpss_element_get_edit(get(self, i), edits);
        gpointer host;
        if (edit.is_hidden) {
            self->into[i] = HIDDEN;
            self->scheme->n_hidden++;
        } else if (edit.group && g_hash_table_lookup_extended(groups, edit.group, NULL, &host)) {
            add_to_group(self, GPOINTER_TO_UINT(host), i);
        } else if (edit.group) {
            turn_into_group(get(self, i), edit.group);
            g_hash_table_insert(groups, (gpointer)edit.group, GUINT_TO_POINTER(i));
        }
    }
}

static void merge_exits(Merger *self, const GpssSchemeEdits *edits)
{
    guint first = HIDDEN;
    for (guint i = 0; i < self->scheme->elements->len; i++) {
        if (get(self, i)->kind != GPSS_ELEMENT_EXIT)
            continue;
        if (first != HIDDEN)
            self->into[i] = HIDDEN;
        first = first == HIDDEN && self->n_arriving[i] > 0 ? i : first;
    }
}

static void hide_unnamed(Merger *self, GpssElementKind kind)
{
    for (guint i = 0; i < self->scheme->elements->len; i++)
        if (get(self, i)->kind == kind && !get(self, i)->name)
            self->into[i] = HIDDEN;
}

static void hide_delays(Merger *self, const GpssSchemeEdits *edits)
{
    hide_unnamed(self, GPSS_ELEMENT_DELAY);
}

static void hide_valves(Merger *self, const GpssSchemeEdits *edits)
{
    hide_unnamed(self, GPSS_ELEMENT_VALVE);
}

/* A queue and the server that it alone feeds. */
static void group_stations(Merger *self, const GpssSchemeEdits *edits)
{
    for (guint i = 0; i < self->scheme->elements->len; i++) {
        guint next = get(self, i)->kind == GPSS_ELEMENT_BUFFER ? find_follower(self, i) : HIDDEN;
        if (next != HIDDEN && get(self, next)->kind == GPSS_ELEMENT_CHANNEL) {
            turn_into_group(get(self, i), NULL);
            add_to_group(self, i, next);
            get(self, i)->server_kind = get(self, next)->entity_kind;
            get(self, i)->server = g_strdup(get(self, next)->entity);
        }
    }
}

/* A valve and the station that it alone feeds. The group shows the valve's losses. A queue just
 * before the valve joins too, or its losses would pass for the server's. */
static void group_valves(Merger *self, const GpssSchemeEdits *edits)
{
    for (guint i = 0; i < self->scheme->elements->len; i++) {
        GpssElement *valve = get(self, i);
        guint next = valve->kind == GPSS_ELEMENT_VALVE ? find_follower(self, i) : HIDDEN;
        if (next == HIDDEN ||
            (get(self, next)->kind != GPSS_ELEMENT_CHANNEL &&
             (get(self, next)->kind != GPSS_ELEMENT_GROUP || get(self, next)->name)))
            continue;
        int32_t passes_to = valve->passes_to;
        turn_into_group(valve, NULL);
        if (i > 0 && get(self, i - 1)->kind == GPSS_ELEMENT_BUFFER &&
            find_follower(self, i - 1) == i)
            add_to_group(self, i, i - 1);
        add_to_group(self, i, next);
        valve->passes_to = passes_to;
    }
}

/* Neighbours in the text, in pairs or, in a very large model, in longer rows. Sources go with
 * sources only. */
static void group_neighbours(Merger *self, const GpssSchemeEdits *edits)
{
    guint count = self->scheme->elements->len, size = MAX(2, count / MOST_ELEMENTS);
    guint hosts[2] = {0}, sizes[2] = {0};
    for (guint i = 0; i < count; i++) {
        bool is_source = get(self, i)->kind == GPSS_ELEMENT_SOURCE;
        if (get(self, i)->kind == GPSS_ELEMENT_EXIT)
            continue;
        if (sizes[is_source]++ % size == 0) {
            hosts[is_source] = i;
        } else if (is_source) {
            gpss_detail_append(&get(self, hosts[1])->detail, "; ", get(self, i)->detail);
            take_in(self, hosts[1], i);
        } else {
            if (get(self, hosts[0])->kind != GPSS_ELEMENT_GROUP)
                turn_into_group(get(self, hosts[0]), NULL);
            /* One member's losses would pass for those of all. */
            get(self, hosts[0])->passes_to = 0;
            add_to_group(self, hosts[0], i);
        }
    }
}

static void merge(GpssSchemeReader *reader, void (*choose)(Merger *, const GpssSchemeEdits *))
{
    if (!gpss_progress_check(NULL))
        return;
    Merger merger = begin_merging(reader->scheme);
    choose(&merger, reader->edits);
    finish_merging(&merger, reader->model->n_blocks);
    gpss_scheme_mark_elements(reader->scheme);
}

static bool fits_page(const GpssScheme *scheme)
{
    if (scheme->elements->len > 2 * MOST_ELEMENTS || scheme->links->len > 2 * MOST_LINKS)
        return false;
    double scale;
    gpss_drawing_unref(
        gpss_layout_scheme_within(scheme, (GpssLayoutOptions){0}, GPSS_PAGE_ROOM, &scale));
    return scale >= GPSS_LEAST_PAGE_SCALE;
}

static void drop_conditions(GpssScheme *scheme)
{
    for (guint i = 0; i < scheme->links->len; i++) {
        GpssLink *link = &g_array_index(scheme->links, GpssLink, i);
        if (link->caption && !g_ascii_isdigit(*link->caption))
            g_clear_pointer(&link->caption, g_free);
    }
}

void gpss_scheme_shorten(GpssSchemeReader *reader)
{
    static void (*const steps[])(Merger *, const GpssSchemeEdits *) = {
        hide_delays, group_stations, group_valves, merge_exits, hide_valves, group_neighbours};
    GpssScheme *scheme = reader->scheme;
    merge(reader, merge_runs);
    merge(reader, apply_edits);
    scheme->is_too_large = scheme->links->len > MOST_DETAILED_LINKS;
    if ((gpss_scheme_edits_want_detail(reader->edits) && !scheme->is_too_large) ||
        scheme->elements->len < 8 || fits_page(scheme))
        return;
    scheme->is_simplified = true;
    drop_conditions(scheme);
    /* The last step is repeated, for as long as it helps. */
    for (gsize i = 0, before = 0;
         !fits_page(scheme) && (i < G_N_ELEMENTS(steps) || scheme->elements->len < before); i++) {
        before = scheme->elements->len;
        merge(reader, steps[MIN(i, G_N_ELEMENTS(steps) - 1)]);
    }
}
