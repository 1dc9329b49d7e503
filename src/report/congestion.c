/* Where transactions gather, and why. One diagnosis lies behind all these findings, so that they
 * agree with each other and with the diagram. */
#include "report/findings-private.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "lang/editing/fragments.h"
#include "report/carriers.h"

#include <math.h>

/* Nothing less busy is called a bottleneck. */
#define BUSY_UTILISATION 0.7
#define SATURATED_UTILISATION 0.95
#define RUSH_MARGIN 0.1
#define OVERLOADED 2 /* more than any utilisation */

enum {
    SHORTEST_GROWING_QUEUE = 8
};

static const GpssSection servers[] = {GPSS_SECTION_FACILITIES, GPSS_SECTION_STORAGES};
static const GpssSection lines[] = {GPSS_SECTION_QUEUES, GPSS_SECTION_CHAINS};

/* A facility or a storage. */
typedef struct {
    GpssSection section;
    guint row;
    double utilisation, entries, waiting;
    bool has_shifts; /* and so the utilisation is for its time on duty */
} Server;

typedef struct {
    Server busiest;
    Server crowded;        /* of those with a backlog, the one that most wait for; else all zeros */
    GpssCarriers carriers; /* the busiest; else all zeros */
    double carriers_load;  /* their utilisation, or OVERLOADED if their work piles up */
    bool has_unknown_carriers, blames_carriers;
    bool grows; /* some queue or user chain does */
    const Server *bottleneck;
} Diagnosis;

/* By chance alone, even a queue that only just copes stays near the root of its entries. */
static bool is_backlog(double content, double entries)
{
    return content >= SHORTEST_GROWING_QUEUE && content >= 1.5 * sqrt(entries);
}

/* A queue that grows steadily ends near its maximum, and well above its mean. */
static bool shows_growth(double content, double entries, double maximum, double mean)
{
    return is_backlog(content, entries) && content >= 0.8 * maximum && mean <= 0.85 * content;
}

static bool is_growing(const Reader *self, GpssSection section, guint row)
{
    return shows_growth(
        figure(self, section, row, "content"), figure(self, section, row, "entries"),
        figure(self, section, row, "maximum"), figure(self, section, row, "average_content"));
}

static bool is_pile(double waiting, double served)
{
    return is_backlog(waiting, waiting + served);
}

static bool any_grows(const GpssQueueInfo *queues, int32_t count)
{
    bool found = false;
    for (int32_t i = 0; i < count; i++)
        found |= shows_growth((double)queues[i].content, (double)queues[i].entries,
                              (double)queues[i].maximum, queues[i].average_content);
    return found;
}

bool gpss_snapshot_has_growing_queue(const GpssSnapshot *snapshot)
{
    bool found = any_grows(snapshot->queues, snapshot->n_queues) ||
                 any_grows(snapshot->user_chains, snapshot->n_user_chains);
    for (int32_t i = 0; i < snapshot->n_facilities; i++) {
        const GpssFacilityInfo *server = &snapshot->facilities[i];
        found |= is_pile(server->delayed + server->entity.retry + server->pending,
                         (double)server->entries);
    }
    for (int32_t i = 0; i < snapshot->n_storages; i++) {
        const GpssStorageInfo *server = &snapshot->storages[i];
        found |= is_pile(server->delayed + server->entity.retry, (double)server->entries);
    }
    return found;
}

static Server read_server(const Reader *self, GpssSection section, guint row)
{
    double waiting = figure(self, section, row, "delayed") + figure(self, section, row, "retry");
    if (section == GPSS_SECTION_FACILITIES)
        waiting += figure(self, section, row, "pending");
    GpssDutyInfo duty = !self->snapshot                      ? (GpssDutyInfo){0}
                        : section == GPSS_SECTION_FACILITIES ? self->snapshot->facilities[row].duty
                                                             : self->snapshot->storages[row].duty;
    return (Server){section,
                    row,
                    duty.has_shifts ? duty.utilisation : figure(self, section, row, "utilisation"),
                    figure(self, section, row, "entries"),
                    waiting,
                    duty.has_shifts};
}

static bool serve_growing_line(const Reader *self, const GpssCarriers *carriers)
{
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        bool is_chain = lines[i] == GPSS_SECTION_CHAINS;
        const GpssQueueInfo *infos =
            is_chain ? self->snapshot->user_chains : self->snapshot->queues;
        for (guint row = 0; row < gpss_report_count_rows(self->report, lines[i]); row++)
            if (is_growing(self, lines[i], row) &&
                gpss_carriers_serve(carriers, self->snapshot, &infos[row], is_chain))
                return true;
    }
    return false;
}

static void weigh_carriers(const Reader *self, Diagnosis *found)
{
    g_autoptr(GArray) list = gpss_snapshot_list_carriers(self->snapshot);
    for (guint i = 0; i < list->len; i++) {
        const GpssCarriers *carriers = &g_array_index(list, GpssCarriers, i);
        double load = carriers->all_work && serve_growing_line(self, carriers)
                          ? OVERLOADED
                          : carriers->utilisation;
        found->has_unknown_carriers |= isnan(load);
        if (load > found->carriers_load) {
            found->carriers = *carriers;
            found->carriers_load = load;
        }
    }
}

static void diagnose(const Reader *self, Diagnosis *found)
{
    *found = (Diagnosis){0};
    if (self->snapshot)
        weigh_carriers(self, found);
    for (gsize i = 0; i < G_N_ELEMENTS(servers); i++) {
        for (guint row = 0; row < gpss_report_count_rows(self->report, servers[i]); row++) {
            Server server = read_server(self, servers[i], row);
            if (server.utilisation > found->busiest.utilisation)
                found->busiest = server;
            /* Those who try several servers wait for them all, so the busier one prevails. */
            if (is_pile(server.waiting, server.entries) &&
                server.waiting + server.utilisation >
                    found->crowded.waiting + found->crowded.utilisation)
                found->crowded = server;
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
        for (guint row = 0; row < gpss_report_count_rows(self->report, lines[i]); row++)
            found->grows |= is_growing(self, lines[i], row);

    /* A server with time to spare does not explain a pile that waits for something else, and
     * carriers whose load is unknown may be busier than it. */
    bool has_rival = found->grows || found->crowded.waiting > 0 || found->has_unknown_carriers;
    double least = has_rival ? SATURATED_UTILISATION : BUSY_UTILISATION;
    if (found->crowded.utilisation >= BUSY_UTILISATION)
        found->bottleneck = &found->crowded;
    else if (found->carriers_load >= least && found->carriers_load > found->busiest.utilisation)
        found->blames_carriers = true;
    else if (found->busiest.utilisation >= least)
        found->bottleneck = &found->busiest;
}

const GpssEntityInfo *gpss_snapshot_find_bottleneck(const GpssSnapshot *snapshot)
{
    static const bool sections[GPSS_N_SECTIONS] = {[GPSS_SECTION_FACILITIES] = true,
                                                   [GPSS_SECTION_STORAGES] = true,
                                                   [GPSS_SECTION_QUEUES] = true,
                                                   [GPSS_SECTION_CHAINS] = true};
    g_autoptr(GpssReport) report = gpss_report_new_with_sections(snapshot, sections);
    Diagnosis found;
    diagnose(&(Reader){report, snapshot}, &found);
    if (!found.bottleneck)
        return NULL;
    return found.bottleneck->section == GPSS_SECTION_FACILITIES
               ? &snapshot->facilities[found.bottleneck->row].entity
               : &snapshot->storages[found.bottleneck->row].entity;
}

/* Whether all that entered it are still inside, while others wait. */
static bool is_never_freed(const Reader *self, const Server *server)
{
    double inside = server->section == GPSS_SECTION_FACILITIES
                        ? figure(self, server->section, server->row, "owner") != 0
                        : figure(self, server->section, server->row, "capacity") -
                              figure(self, server->section, server->row, "remaining");
    return server->waiting > 0 && server->entries == inside;
}

/* Relieving the bottleneck alone would only move the queue to these. */
static void add_other_saturated(Reader *self, const Server *bottleneck)
{
    Listing listing = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(servers); i++) {
        for (guint row = 0; row < gpss_report_count_rows(self->report, servers[i]); row++) {
            Server server = read_server(self, servers[i], row);
            if (server.utilisation >= SATURATED_UTILISATION && server.waiting > 0 &&
                (server.section != bottleneck->section || row != bottleneck->row))
                findings_list_item(&listing, server.section, row,
                                   g_strdup_printf("%s (%s)", name_of(self, server.section, row),
                                                   percent(server.utilisation).text));
        }
    }
    if (listing.count == 0)
        return;
    g_autofree char *names = g_string_free(listing.text, FALSE);
    findings_add(self, GPSS_FINDING_BOTTLENECK, listing.section, listing.row,
                 g_strdup_printf(_("Also at full load, with transactions waiting: %s."), names));
}

static void add_bottleneck(Reader *self, const Server *server)
{
    bool facility = server->section == GPSS_SECTION_FACILITIES;
    const char *name = name_of(self, server->section, server->row);
    findings_add(
        self, GPSS_FINDING_BOTTLENECK, server->section, server->row,
        g_strdup_printf(
            server->has_shifts ? _("The bottleneck is %s, which is busy %s of its time on duty.")
            : facility         ? _("The bottleneck is facility %s, which is busy %s of the time.")
                               : _("The bottleneck is storage %s, with %s of its capacity in use."),
            name, percent(server->utilisation).text));
    if (is_never_freed(self, server))
        findings_add(self, GPSS_FINDING_STUCK, server->section, server->row,
                     g_strdup_printf(_("No transaction has given %s back. Check that the way from "
                                       "it leads to %s."),
                                     name, facility ? "RELEASE" : "LEAVE"));
    else
        add_other_saturated(self, server);
}

static void add_carriers(Reader *self, const GpssCarriers *carriers)
{
    guint row = (guint)carriers->first - 1;
    g_autoptr(GArray) fragments = gpss_fragments_new(self->snapshot->model);
    const GpssFragment *fragment = gpss_fragments_find(fragments, carriers->first);
    g_autofree char *place = findings_locate_blocks(self, row, row);
    g_autofree char *name =
        fragment->title && fragment->first == carriers->first
            ? g_strdup_printf(C_("a section of a model, and its place", "“%s”, %s"),
                              fragment->title, place)
            : g_strdup(place);
    double share =
        carriers->is_rough ? round(100 * carriers->utilisation) / 100 : carriers->utilisation;
    findings_add(
        self, GPSS_FINDING_BOTTLENECK, GPSS_SECTION_BLOCKS, row,
        isnan(share)
            ? g_strdup_printf(_("The bottleneck is the transactions that act as carriers (%s): "
                                "all are at work, and their work piles up."),
                              name)
            : g_strdup_printf(carriers->is_rough
                                  ? _("The bottleneck is the transactions that act as carriers "
                                      "(%s), which are busy about %s of the time.")
                                  : _("The bottleneck is the transactions that act as carriers "
                                      "(%s), which are busy %s of the time."),
                              name, percent(share).text));
}

static char *describe_growth(const Reader *self, GpssSection section, guint row)
{
    const char *name = name_of(self, section, row);
    double content = figure(self, section, row, "content");
    bool queue = section == GPSS_SECTION_QUEUES;
    if (content == figure(self, section, row, "entries"))
        return g_strdup_printf(queue ? _("No transaction has left the queue %s by DEPART, so its "
                                         "length has grown to %s.")
                                     : _("No UNLINK has taken a transaction off the user chain %s, "
                                         "so its length has grown to %s."),
                               name, whole(content).text);
    return g_strdup_printf(
        queue ? _("The queue %s keeps growing: its length is %s at the end, against a mean of %s. "
                  "So its averages depend on how long the run is.")
              : _("The user chain %s keeps growing: its length is %s at the end, against a mean of "
                  "%s. So its averages depend on how long the run is."),
        name, whole(content).text,
        gpss_number_brief(figure(self, section, row, "average_content"), 1).text);
}

static void add_growth(Reader *self, GpssSection section)
{
    for (guint row = 0; row < gpss_report_count_rows(self->report, section); row++)
        if (is_growing(self, section, row) &&
            findings_count(self, GPSS_FINDING_GROWING_QUEUE) < MOST_LISTED)
            findings_add(self, GPSS_FINDING_GROWING_QUEUE, section, row,
                         describe_growth(self, section, row));
}

/* Without a QUEUE block, the pile shows only on the server's own chains. */
static void add_pile(Reader *self, const Server *server)
{
    findings_add(self, GPSS_FINDING_GROWING_QUEUE, server->section, server->row,
                 g_strdup_printf(_("Transactions pile up in front of %s, whose utilisation is %s. "
                                   "Still waiting at the end: %s."),
                                 name_of(self, server->section, server->row),
                                 percent(server->utilisation).text, whole(server->waiting).text));
}

/* Those in a block that are neither passing their time there nor about to move. */
static double count_standing(const Reader *self, guint row)
{
    const GpssSection blocks = GPSS_SECTION_BLOCKS, moving = GPSS_SECTION_CEC;
    if (g_strcmp0(gpss_report_get_cell(self->report, blocks, row, "type")->text, "ADVANCE") == 0)
        return 0;
    double count = figure(self, blocks, row, "current");
    double number = figure(self, blocks, row, "number");
    for (guint i = 0; count > 0 && i < gpss_report_count_rows(self->report, moving); i++)
        count -= figure(self, moving, i, "current") == number;
    return count;
}

typedef struct {
    guint row;
    double count;
} Crowd;

static char *describe_crowd(const Reader *self, const Crowd *crowd)
{
    guint row = crowd->row;
    const char *type = gpss_report_get_cell(self->report, GPSS_SECTION_BLOCKS, row, "type")->text;
    g_autofree char *place = findings_locate_blocks(self, row, row);
    GpssNumberText count = whole(crowd->count);
    const GpssModel *model = self->snapshot ? self->snapshot->model : NULL;
    if (!model || model->blocks[row]->verb != GPSS_VERB_LINK)
        /* Translators: a count of transactions, a block's name, and a place such as "line 7". */
        return g_strdup_printf(_("%s at %s (%s)"), count.text, type ? type : "", place);
    g_autofree char *chain = gpss_model_dup_text(model, model->blocks[row]->operands[0]->span);
    return g_strdup_printf(_("%s on the user chain %s (%s)"), count.text, chain, place);
}

static gint compare_crowds(gconstpointer a, gconstpointer b)
{
    return gpss_compare_doubles(&((const Crowd *)b)->count, &((const Crowd *)a)->count);
}

static void add_stuck(Reader *self)
{
    g_autoptr(GArray) crowds = g_array_new(FALSE, FALSE, sizeof(Crowd));
    for (guint row = 0; row < gpss_report_count_rows(self->report, GPSS_SECTION_BLOCKS); row++) {
        Crowd crowd = {row, count_standing(self, row)};
        if (crowd.count > 0)
            g_array_append_val(crowds, crowd);
    }
    if (crowds->len == 0)
        return;
    g_array_sort(crowds, compare_crowds);
    Listing listing = {0};
    for (guint i = 0; i < MIN(crowds->len, MOST_LISTED + 1); i++) {
        const Crowd *crowd = &g_array_index(crowds, Crowd, i);
        findings_list_item(&listing, GPSS_SECTION_BLOCKS, crowd->row, describe_crowd(self, crowd));
    }
    g_autofree char *places = g_string_free(listing.text, FALSE);
    findings_add(self, GPSS_FINDING_STUCK, listing.section, listing.row,
                 g_strdup_printf(_("No facility or storage is busy enough to explain this. "
                                   "Transactions that stand still at the end: %s. Check what "
                                   "should let them go on."),
                                 places));
}

/* The GENERATE of the timer that ended the run, if no other transaction was left or due; else 0. */
static int32_t find_lone_timer(const GpssSnapshot *snapshot)
{
    const GpssXactInfo *last = snapshot->active;
    if (snapshot->termination_count > 0 || snapshot->n_xacts > 1 || snapshot->n_chains == 0 ||
        !last || last->mark_time != snapshot->clock)
        return 0;
    int32_t timer = MIN(last->current, snapshot->model->n_blocks);
    while (timer > 0 && snapshot->model->blocks[timer - 1]->verb != GPSS_VERB_GENERATE)
        timer--;
    const GpssChainInfo *future = &snapshot->chains[GPSS_CHAIN_FUTURE];
    return snapshot->n_xacts == 0 || (future->n_members == 1 && future->members[0].next == timer)
               ? timer
               : 0;
}

/* Once the sources have run dry, a low utilisation no longer shows that a server copes. */
static bool add_idle_end(Reader *self)
{
    int32_t timer = self->snapshot ? find_lone_timer(self->snapshot) : 0;
    Listing sources = {0};
    for (guint row = 0; timer && row < (guint)self->snapshot->model->n_blocks; row++) {
        const GpssStatement *block = self->snapshot->model->blocks[row];
        const GpssExpr *limit = block->verb == GPSS_VERB_GENERATE ? block->operands[3] : NULL;
        /* A single transaction sets the model up, or ends its warm-up. */
        if (limit && !gpss_expr_is_literal(limit, 1) && block->block != timer)
            findings_list_item(&sources, GPSS_SECTION_BLOCKS, row,
                               findings_locate_blocks(self, row, row));
    }
    if (sources.count == 0)
        return false;
    g_autofree char *places = g_string_free(sources.text, FALSE);
    findings_add(self, GPSS_FINDING_IDLE_END, sources.section, sources.row,
                 g_strdup_printf(_("GENERATE reached its limit (%s), and the model then stood "
                                   "empty until the timer ended the run. That idle time lowers "
                                   "utilisations, mean lengths and throughput, and may hide a "
                                   "bottleneck. End the run with the last transaction, or remove "
                                   "the limit."),
                                 places));
    return true;
}

static double share_that_waited(const Reader *self, guint row)
{
    return 1 - figure(self, GPSS_SECTION_QUEUES, row, "zero_entries") /
                   figure(self, GPSS_SECTION_QUEUES, row, "entries");
}

/* Of steady random arrivals, the share that waits is at most the utilisation. This is the longest
 * on average of the queues where far more wait, or -1. A queue that nobody passes at once may time
 * a whole visit, and so tells nothing. */
static int find_rush(const Reader *self, double utilisation)
{
    const GpssSection queues = GPSS_SECTION_QUEUES;
    int found = -1;
    double longest = 0;
    for (guint row = 0; row < gpss_report_count_rows(self->report, queues); row++) {
        double share = share_that_waited(self, row),
               mean = figure(self, queues, row, "average_content");
        if (share > utilisation + RUSH_MARGIN && share < 1 && mean > longest &&
            figure(self, queues, row, "maximum") >= SHORTEST_GROWING_QUEUE) {
            found = (int)row;
            longest = mean;
        }
    }
    return found;
}

/* A mean over idle nights and busy mornings says nothing of the mornings. */
static char *describe_light_load(const Reader *self, const Server *busiest)
{
    const char *name = name_of(self, busiest->section, busiest->row);
    GpssNumberText load = percent(busiest->utilisation);
    int rush = find_rush(self, busiest->utilisation);
    if (rush >= 0)
        return g_strdup_printf(_("In the queue %s, %s had to wait, though the highest mean load, "
                                 "that of %s, is only %s. "
                                 "There may be a bottleneck at peak times: plot the queue to see."),
                               name_of(self, GPSS_SECTION_QUEUES, (guint)rush),
                               percent(share_that_waited(self, (guint)rush)).text, name, load.text);
    return g_strdup_printf(busiest->has_shifts
                               ? _("No facility or storage is a bottleneck: the busiest, "
                                   "%s, works only %s of its time on duty.")
                               : _("No facility or storage is a bottleneck: the highest "
                                   "utilisation, that of %s, is only %s."),
                           name, load.text);
}

void findings_add_congestion(Reader *self)
{
    Diagnosis found;
    diagnose(self, &found);
    bool piles_up = found.grows || found.crowded.waiting > 0;
    if (found.bottleneck)
        add_bottleneck(self, found.bottleneck);
    else if (found.blames_carriers)
        add_carriers(self, &found.carriers);
    else if (!piles_up && !found.has_unknown_carriers && found.busiest.utilisation > 0 &&
             !add_idle_end(self))
        findings_add(self, GPSS_FINDING_NO_BOTTLENECK, found.busiest.section, found.busiest.row,
                     describe_light_load(self, &found.busiest));
    add_growth(self, GPSS_SECTION_QUEUES);
    add_growth(self, GPSS_SECTION_CHAINS);
    if (piles_up && !found.grows)
        add_pile(self, &found.crowded);
    if (piles_up && !found.bottleneck && !found.blames_carriers)
        add_stuck(self);
}
