#include "figure/diagram/overlay.h"

#include "base/i18n.h"
#include "base/number.h"
#include "figure/diagram/operands.h"
#include "replay/entities.h"
#include "report/carriers.h"
#include "report/findings.h"

#include <math.h>

struct GpssOverlay {
    GpssDrawing *drawing;
    GpssSnapshot *snapshot;
    double *traffic; /* for each arrow */
    double peak;
    const GpssEntityInfo *bottleneck;
};

/* How hard an entity works: its utilisation or, for a queue, its mean length. */
static double load_of(const GpssEntityInfo *entity, GpssEntityKind kind)
{
    if (kind == GPSS_ENTITY_FACILITY)
        return ((const GpssFacilityInfo *)entity)->utilisation;
    if (kind == GPSS_ENTITY_STORAGE)
        return ((const GpssStorageInfo *)entity)->utilisation;
    return ((const GpssQueueInfo *)entity)->average_content;
}

/* What a name or a whole number stands for in the run; 0 if nothing. */
static double read_name(const GpssSnapshot *snapshot, const char *name)
{
    double number = g_ascii_isdigit(name[0]) ? g_ascii_strtod(name, NULL) : 0;
    for (int32_t i = 0; number == 0 && i < snapshot->n_names; i++) {
        if (g_str_equal(snapshot->names[i].name, name))
            number = trunc(snapshot->names[i].value.number);
    }
    return number;
}

static const void *find_named(const GpssSnapshot *snapshot, GpssEntityKind kind, const char *name)
{
    double number = read_name(snapshot, name);
    return fabs(number) <= G_MAXINT32 ? gpss_snapshot_find_entity(snapshot, kind, (int32_t)number)
                                      : NULL;
}

static int compare_flows(gconstpointer first, gconstpointer second)
{
    const GpssFlowInfo *a = first, *b = second;
    return a->from != b->from ? a->from - b->from : a->to - b->to;
}

/* How many went through a LINK without joining its chain; negative if that is not known. */
static double count_unchained(const GpssSnapshot *snapshot, const GpssStatement *link)
{
    if (!link->operands[2])
        return 0;
    g_autofree char *name = gpss_block_dup_entity(link);
    if (!name)
        return -1;
    const GpssQueueInfo *chain = find_named(snapshot, GPSS_ENTITY_CHAIN, name);
    return snapshot->blocks[link->block - 1].entries - (chain ? chain->entries : 0);
}

/* The run counts those that an UNLINK sends as leaving the LINK where they waited. */
static double count_unlinked(const GpssSnapshot *snapshot, int32_t target)
{
    double count = 0;
    for (int32_t i = 0; i < snapshot->n_flows; i++) {
        GpssFlowInfo flow = snapshot->flows[i];
        if (flow.to != target || flow.from == 0 ||
            snapshot->model->blocks[flow.from - 1]->verb != GPSS_VERB_LINK)
            continue;
        double unchained = count_unchained(snapshot, snapshot->model->blocks[flow.from - 1]);
        count += flow.count - (unchained > 0 && unchained <= flow.count ? unchained : 0);
    }
    return count;
}

static double count_traffic(const GpssSnapshot *snapshot, GArray *flows, const GpssArrow *arrow)
{
    const GpssStatement *block = snapshot->model->blocks[arrow->from - 1];
    if (block->verb == GPSS_VERB_UNLINK && arrow->dashed)
        return count_unlinked(snapshot, arrow->target);
    guint found;
    if (!g_array_binary_search(flows, &(GpssFlowInfo){arrow->from, arrow->target}, compare_flows,
                               &found))
        return arrow->dashed ? -1 : 0;
    double count = g_array_index(flows, GpssFlowInfo, found).count;
    return block->verb == GPSS_VERB_LINK ? MIN(count, count_unchained(snapshot, block)) : count;
}

static void weigh_arrows(GpssOverlay *overlay)
{
    const GpssSnapshot *snapshot = overlay->snapshot;
    const GArray *arrows = overlay->drawing->arrows;
    g_autoptr(GArray) flows = g_array_new(FALSE, FALSE, sizeof(GpssFlowInfo));
    g_array_append_vals(flows, snapshot->flows, snapshot->n_flows);
    g_array_sort(flows, compare_flows);
    /* What no arrow brings all the way to a block comes through its connector. */
    g_autofree double *from_afar = g_new0(double, snapshot->model->n_blocks + 1);
    for (int32_t i = 0; i < snapshot->n_flows; i++) {
        overlay->peak = MAX(overlay->peak, snapshot->flows[i].count);
        from_afar[snapshot->flows[i].to] += snapshot->flows[i].count;
    }
    for (guint i = 0; i < arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(arrows, GpssArrow, i);
        overlay->traffic[i] = -1;
        if (arrow->from > 0 && arrow->target > 0) {
            overlay->traffic[i] = count_traffic(snapshot, flows, arrow);
            from_afar[arrow->to] -= MAX(0, overlay->traffic[i]);
        }
    }
    for (guint i = 0; i < arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(arrows, GpssArrow, i);
        if (arrow->from == 0 && arrow->target > 0)
            overlay->traffic[i] = MAX(0, from_afar[arrow->target]);
    }
}

GpssOverlay *gpss_overlay_new(GpssDrawing *drawing, GpssSnapshot *snapshot)
{
    GpssOverlay *overlay = g_new0(GpssOverlay, 1);
    overlay->drawing = gpss_drawing_ref(drawing);
    overlay->snapshot = gpss_snapshot_ref(snapshot);
    overlay->traffic = g_new(double, drawing->arrows->len);
    overlay->bottleneck = gpss_snapshot_find_bottleneck(snapshot);
    weigh_arrows(overlay);
    return overlay;
}

void gpss_overlay_free(GpssOverlay *overlay)
{
    gpss_drawing_unref(overlay->drawing);
    gpss_snapshot_unref(overlay->snapshot);
    g_free(overlay->traffic);
    g_free(overlay);
}

double gpss_overlay_get_traffic(const GpssOverlay *overlay, guint arrow)
{
    return overlay->peak > 0 ? overlay->traffic[arrow] / overlay->peak : -1;
}

/* A block such as SEIZE P1 serves many entities. If it is the only one of its kind, those that no
 * other block names must be its own, and the busiest speaks for them. */
static const GpssEntityInfo *find_computed(const GpssSnapshot *snapshot, const GpssNode *node)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (int32_t i = 0; i < snapshot->model->n_blocks; i++) {
        const GpssStatement *block = snapshot->model->blocks[i];
        if (gpss_block_reports_on(block->verb) != node->entity_kind || block->block == node->block)
            continue;
        g_autofree char *name = gpss_block_dup_entity(block);
        if (!name)
            return NULL;
        g_hash_table_add(named, (gpointer)find_named(snapshot, node->entity_kind, name));
    }
    const GpssEntityInfo *busiest = NULL, *entity;
    for (int32_t i = 0; (entity = gpss_snapshot_get_entity(snapshot, node->entity_kind, i)); i++) {
        if (!g_hash_table_contains(named, entity) &&
            (!busiest || load_of(entity, node->entity_kind) > load_of(busiest, node->entity_kind)))
            busiest = entity;
    }
    return busiest;
}

static GpssNumberText briefly(double value)
{
    return gpss_number_brief(value, value < 10 ? 2 : value < 1000 ? 1 : 0);
}

static void describe_entity(GpssNodeResults *results, const GpssEntityInfo *entity,
                            const GpssNode *node)
{
    const gulong size = sizeof results->lines[0];
    double load = load_of(entity, node->entity_kind);
    g_autofree char *first = NULL;
    if (node->entity_kind == GPSS_ENTITY_FACILITY || node->entity_kind == GPSS_ENTITY_STORAGE) {
        results->utilisation = load;
        first = g_strdup_printf(_("utilisation %s"), gpss_number_prose(load, 3).text);
    } else {
        const GpssQueueInfo *queue = (const GpssQueueInfo *)entity;
        first = g_strdup_printf(_("now %s, mean %s"), gpss_number_count(queue->content).text,
                                briefly(load).text);
        g_snprintf(results->lines[1], size, _("mean wait %s"), briefly(queue->average_time).text);
    }
    g_autofree char *label =
        g_utf8_substring(entity->title, 0, MIN(12, g_utf8_strlen(entity->title, -1)));
    g_snprintf(results->lines[0], size, "%s%s%s", node->entity ? "" : label,
               node->entity ? "" : ": ", first);
}

static int64_t count_refused(const GpssSnapshot *snapshot, GpssValveTest test)
{
    int64_t count = 0;
    for (int32_t i = 0; i < snapshot->n_flows; i++) {
        GpssFlowInfo flow = snapshot->flows[i];
        if (flow.from == test.block && flow.to != test.passes_to)
            count += flow.count;
    }
    return count;
}

static void describe_losses(GpssNodeResults *results, const GpssSnapshot *snapshot,
                            const GpssNode *valve)
{
    /* Those that passed but still wait for the next block count too, as in the report. */
    int64_t came = results->counts.entries;
    int64_t lost = count_refused(snapshot, (GpssValveTest){valve->block, valve->passes_to});
    for (guint i = 0; valve->later_tests && i < valve->later_tests->len; i++)
        lost += count_refused(snapshot, g_array_index(valve->later_tests, GpssValveTest, i));
    if (came == 0)
        return;
    const gulong size = sizeof results->lines[0];
    g_snprintf(results->lines[0], size, C_("requests lost", "%s of %s"),
               gpss_number_count(lost).text, gpss_number_count(came).text);
    g_snprintf(results->lines[1], size, _("share %s"),
               gpss_number_prose((double)lost / (double)came, 3).text);
}

static void describe_job(GpssNodeResults *results, const GpssSnapshot *snapshot,
                         const GpssNode *job)
{
    double share =
        job->rest ? gpss_snapshot_measure_carriers(snapshot, job->carriers, job->rest) : NAN;
    results->utilisation = isnan(share) ? -1 : share;
    if (results->utilisation >= 0)
        g_snprintf(results->lines[0], sizeof results->lines[0], _("utilisation %s"),
                   gpss_number_prose(results->utilisation, 3).text);
    else
        g_snprintf(results->lines[0], sizeof results->lines[0], _("jobs begun %s"),
                   gpss_number_count(results->counts.entries).text);
}

/* A run keeps no mean of a savevalue, but the counts of blocks tell how much was put in it. */
static void describe_stock(GpssNodeResults *results, const GpssSnapshot *snapshot,
                           const GpssNode *stock)
{
    const GpssValueInfo *info = find_named(snapshot, GPSS_ENTITY_SAVEVALUE, stock->entity);
    g_snprintf(results->lines[0], sizeof results->lines[0], _("now %s"),
               briefly(info ? info->value.number : 0).text);
    double added = 0;
    for (int32_t i = 0; i < snapshot->model->n_blocks; i++) {
        const GpssStatement *block = snapshot->model->blocks[i];
        g_autofree char *name = block->verb == GPSS_VERB_SAVEVALUE && block->sign > 0
                                    ? gpss_block_dup_entity(block)
                                    : NULL;
        if (g_strcmp0(name, stock->entity) != 0)
            continue;
        if (!gpss_expr_is_number(block->operands[1]))
            return;
        added += block->operands[1]->number * (double)snapshot->blocks[i].entries;
    }
    g_snprintf(results->lines[1], sizeof results->lines[1], _("came in %s"), briefly(added).text);
}

GpssNodeResults gpss_overlay_describe(const GpssOverlay *overlay, const GpssNode *node)
{
    const GpssSnapshot *snapshot = overlay->snapshot;
    GpssNodeResults results = {.utilisation = -1};
    if (node->number == 0 || node->block == 0)
        return results;
    results.counts = snapshot->blocks[node->block - 1];
    if (node->passes_to > 0)
        describe_losses(&results, snapshot, node);
    if (node->carriers > 0)
        describe_job(&results, snapshot, node);
    if (node->entity_kind == GPSS_ENTITY_SAVEVALUE)
        describe_stock(&results, snapshot, node);
    if (node->entity_kind == GPSS_ENTITY_NONE || node->entity_kind == GPSS_ENTITY_SAVEVALUE)
        return results;
    const GpssEntityInfo *entity = node->entity
                                       ? find_named(snapshot, node->entity_kind, node->entity)
                                       : find_computed(snapshot, node);
    if (entity) {
        describe_entity(&results, entity, node);
        results.bottleneck = entity == overlay->bottleneck;
    }
    return results;
}

static const GpssArrow *find_arrow(const GpssDrawing *drawing, int32_t from, int32_t target)
{
    for (guint i = 0; i < drawing->arrows->len; i++) {
        const GpssArrow *arrow = &g_array_index(drawing->arrows, GpssArrow, i);
        if (arrow->from == from && arrow->target == target)
            return arrow;
    }
    return NULL;
}

/* A polyline with one leap in it, between connectors, that takes no time. */
typedef struct {
    GpssXY points[2 * GPSS_ARROW_MAX_POINTS + 3];
    int n_points, after_leap;
} Route;

static void follow(Route *route, const GpssArrow *arrow)
{
    for (int i = 0; arrow && i < arrow->n_points; i++)
        route->points[route->n_points++] = arrow->points[i];
}

static double stretch(const Route *route, int end)
{
    GpssXY a = route->points[end - 1], b = route->points[end];
    return end == route->after_leap ? 0 : hypot(b.x - a.x, b.y - a.y);
}

static Route plan_route(const GpssDrawing *drawing, const GpssNode *start, const GpssNode *end)
{
    Route route = {0};
    if (start) {
        const GpssArrow *out = find_arrow(drawing, start->number, end->number);
        out = out ? out : find_arrow(drawing, start->number, 0);
        route.points[route.n_points++] = gpss_rect_middle(start->body);
        follow(&route, out);
        if (!out || out->to == 0) {
            route.after_leap = route.n_points;
            follow(&route, find_arrow(drawing, 0, end->number));
        }
    }
    route.points[route.n_points++] = (GpssXY){gpss_rect_middle(end->body).x, end->box.y};
    route.points[route.n_points++] = gpss_rect_middle(end->body);
    return route;
}

bool gpss_drawing_locate_move(const GpssDrawing *drawing, int32_t from, int32_t to, double part,
                              GpssXY *point)
{
    const GpssNode *end = gpss_drawing_find(drawing, to);
    if (!end)
        return false;
    Route route = plan_route(drawing, gpss_drawing_find(drawing, from), end);
    double left = 0;
    for (int i = 1; i < route.n_points; i++)
        left += part * stretch(&route, i);
    *point = gpss_rect_middle(end->body);
    for (int i = 1; i < route.n_points; i++) {
        double length = stretch(&route, i);
        if (left < length) {
            GpssXY a = route.points[i - 1], b = route.points[i];
            *point = (GpssXY){a.x + (b.x - a.x) * left / length, a.y + (b.y - a.y) * left / length};
            break;
        }
        left -= length;
    }
    return true;
}
