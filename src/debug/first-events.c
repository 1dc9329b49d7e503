#include "debug/first-events.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/operands.h"
#include "debug/inspect/xact-location.h"
#include "lang/editing/fragments.h"
#include "replay/entities.h"

enum {
    MAX_LISTED = 20,
    MAX_MOVES_TEXT = 1000,
};

typedef struct {
    GpssFirstEvents *first_events;
    GpssOperands *operands;
    GArray *fragments;
    int events_left;
    bool begun, over;
    GString *moves;     /* of the event in hand */
    int64_t last_mover; /* in it */
    GArray *open;       /* guint: the indices of the unfinished stays */
} Recorder;

static void add_chain_cell(GpssSheet *sheet, const GpssChainInfo *chain)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int32_t i = 0; i < MIN(chain->n_members, MAX_LISTED); i++) {
        const GpssXactInfo *xact = &chain->members[i];

        g_string_append_printf(text, "%s%s", i ? "; " : "", gpss_name_xact(xact->number).text);
        if (chain->kind == GPSS_CHAIN_FUTURE)
            g_string_append_printf(text, " (%s)", gpss_name_time(xact->departure_time).text);
        g_string_append_printf(text, ": %d→%d", xact->current, xact->next);
    }
    if (chain->length > MAX_LISTED)
        g_string_append(text, "…");
    gpss_sheet_add_text(sheet, text->str);
}

static void add_waiting_cell(GpssSheet *sheet, const GpssSnapshot *snapshot)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (int32_t c = 0; c < snapshot->n_chains && text->len < MAX_MOVES_TEXT; c++) {
        const GpssChainInfo *chain = &snapshot->chains[c];
        int64_t numbers[MAX_LISTED];
        guint count = MIN(chain->n_members, MAX_LISTED);

        if (!gpss_chain_holds_waiters(chain))
            continue;
        for (guint i = 0; i < count; i++)
            numbers[i] = chain->members[i].number;

        g_autofree char *names = gpss_name_xacts(numbers, count);
        gpss_list_append(text, "; ", "%s: %s",
                         chain->owner_kind == GPSS_ENTITY_NONE ? "AC1" : chain->owner.title, names);
    }
    gpss_sheet_add_text(sheet, text->str);
}

static void end_event(Recorder *recorder)
{
    if (recorder->begun && !recorder->over)
        gpss_sheet_add_text(recorder->first_events->events, recorder->moves->str);
    g_string_truncate(recorder->moves, 0);
    recorder->last_mover = 0;
}

static void end_record(Recorder *recorder)
{
    end_event(recorder);
    recorder->over = true;
}

static bool attempt_cb(GpssSim *sim, int64_t xact, int32_t block, gpointer data)
{
    Recorder *recorder = data;
    GpssSheet *sheet = recorder->first_events->events;

    if (recorder->over ||
        (recorder->begun && gpss_sim_get_clock(sim) == recorder->first_events->end))
        return recorder->over;
    if (recorder->events_left-- == 0) {
        end_record(recorder);
        return true;
    }

    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_CHAINS);
    end_event(recorder);
    recorder->begun = true;
    recorder->first_events->end = snapshot->clock;
    gpss_sheet_add_number(sheet, gpss_sheet_count_rows(sheet) + 1, 0);
    gpss_sheet_add_number(sheet, snapshot->clock, 3);
    add_chain_cell(sheet, &snapshot->chains[0]);
    add_chain_cell(sheet, &snapshot->chains[1]);
    add_waiting_cell(sheet, snapshot);
    return false;
}

static void reset_cb(GpssSim *sim, bool cleared, gpointer data)
{
    if (cleared && ((Recorder *)data)->begun)
        end_record(data);
}

static void describe_move(Recorder *recorder, const GpssMove *move, const GpssStatement *block)
{
    GString *moves = recorder->moves;

    if (moves->len >= MAX_MOVES_TEXT)
        return;
    if (move->xact == recorder->last_mover)
        g_string_append(moves, ", ");
    else
        gpss_list_append(moves, "; ", "%s: ", gpss_name_xact(move->xact).text);
    g_string_append(moves, gpss_verb_name(block->verb));
    if (moves->len >= MAX_MOVES_TEXT)
        g_string_append(moves, "…");
    recorder->last_mover = move->xact;
}

static guint find_lane(GpssFirstEvents *first_events, GpssLane wanted, const char *name)
{
    for (guint i = 0; i < first_events->lanes->len; i++) {
        const GpssLane *lane = &g_array_index(first_events->lanes, GpssLane, i);

        if (lane->kind == wanted.kind && lane->number == wanted.number)
            return i;
    }
    wanted.name = g_strdup(name);
    g_array_append_val(first_events->lanes, wanted);
    return first_events->lanes->len - 1;
}

static void begin_stay(Recorder *recorder, guint lane, int64_t xact, bool lasts)
{
    GpssFirstEvents *first_events = recorder->first_events;
    GpssStay stay = {lane, xact, first_events->end, first_events->end, lasts};

    if (lasts)
        g_array_append_val(recorder->open, first_events->stays->len);
    g_array_append_val(first_events->stays, stay);
}

static GpssStay *open_stay(const Recorder *recorder, guint index)
{
    return &g_array_index(recorder->first_events->stays, GpssStay,
                          g_array_index(recorder->open, guint, index));
}

/* Among the open stays: that transaction's in the lane or, failing that, the oldest there. */
static int find_open(const Recorder *recorder, guint lane, int64_t xact)
{
    int oldest = -1;

    for (guint i = 0; i < recorder->open->len; i++) {
        const GpssStay *stay = open_stay(recorder, i);

        if (stay->lane == lane && stay->xact == xact)
            return (int)i;
        if (stay->lane == lane && oldest < 0)
            oldest = (int)i;
    }
    return oldest;
}

static void end_stay(Recorder *recorder, int index)
{
    if (index >= 0) {
        open_stay(recorder, index)->end = recorder->first_events->end;
        open_stay(recorder, index)->unfinished = false;
        g_array_remove_index(recorder->open, index);
    }
}

/* Owners are read from the snapshot, since preemption changes them without a move of theirs. */
static void note_owners(Recorder *recorder, const GpssSnapshot *snapshot, int32_t block)
{
    for (int32_t i = 0; i < snapshot->n_facilities; i++) {
        const GpssFacilityInfo *facility = &snapshot->facilities[i];
        GpssLane wanted = {GPSS_LANE_FACILITY, facility->entity.number, block};
        guint lane = find_lane(recorder->first_events, wanted, facility->entity.title);
        int open = find_open(recorder, lane, facility->owner);

        if (open >= 0 && open_stay(recorder, open)->xact == facility->owner)
            continue;
        end_stay(recorder, open);
        if (facility->owner != 0)
            begin_stay(recorder, lane, facility->owner, true);
    }
}

static void note_member(Recorder *recorder, GpssSim *sim, const GpssMove *move, GpssLaneKind kind,
                        bool joins)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
    int32_t number = gpss_operands_get(recorder->operands, sim, move->to, 0, move->xact, 0);
    const GpssEntityInfo *entity = gpss_snapshot_find_entity(
        snapshot, kind == GPSS_LANE_QUEUE ? GPSS_ENTITY_QUEUE : GPSS_ENTITY_STORAGE, number);
    if (!entity)
        return;

    guint lane =
        find_lane(recorder->first_events, (GpssLane){kind, number, move->to}, entity->title);
    if (joins)
        begin_stay(recorder, lane, move->xact, true);
    else
        end_stay(recorder, find_open(recorder, lane, move->xact));
}

/* Unlabelled GENERATE and TERMINATE blocks look alike, so a fragment lends its title to its only
 * one. */
static char *name_instant(const Recorder *recorder, const GpssModel *model, int32_t number)
{
    const GpssStatement *block = gpss_find_block(model, number);
    if (block->label)
        return g_strdup(gpss_model_spell(model, block->label));

    const GpssFragment *fragment = gpss_fragments_find(recorder->fragments, number);
    int alike = 0;
    for (int32_t i = fragment->first; fragment->title && i <= fragment->last && alike < 2; i++)
        alike += gpss_find_block(model, i)->verb == block->verb;
    return alike == 1 ? g_strdup(fragment->title) : gpss_name_statement(model, number);
}

static void note_instant(Recorder *recorder, const GpssModel *model, const GpssMove *move,
                         GpssLaneKind kind)
{
    g_autofree char *name = name_instant(recorder, model, move->to);
    guint lane = find_lane(recorder->first_events, (GpssLane){kind, move->to, move->to}, name);

    begin_stay(recorder, lane, move->xact, false);
}

static void note_stays(Recorder *recorder, GpssSim *sim, const GpssMove *move, GpssVerb verb)
{
    switch (verb) {
    case GPSS_VERB_GENERATE:
        note_instant(recorder, gpss_sim_get_model(sim), move, GPSS_LANE_ARRIVALS);
        break;
    case GPSS_VERB_TERMINATE:
        note_instant(recorder, gpss_sim_get_model(sim), move, GPSS_LANE_DEPARTURES);
        break;
    case GPSS_VERB_QUEUE:
    case GPSS_VERB_DEPART:
        note_member(recorder, sim, move, GPSS_LANE_QUEUE, verb == GPSS_VERB_QUEUE);
        break;
    case GPSS_VERB_ENTER:
    case GPSS_VERB_LEAVE:
        note_member(recorder, sim, move, GPSS_LANE_STORAGE, verb == GPSS_VERB_ENTER);
        break;
    case GPSS_VERB_SEIZE:
    case GPSS_VERB_RELEASE:
    case GPSS_VERB_PREEMPT:
    case GPSS_VERB_RETURN:
    case GPSS_VERB_FAVAIL:
    case GPSS_VERB_FUNAVAIL: {
        g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
        note_owners(recorder, snapshot, move->to);
        break;
    }
    default:
        break;
    }
}

static bool move_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    Recorder *recorder = data;
    const GpssStatement *block = gpss_find_block(gpss_sim_get_model(sim), move->to);

    if (block && recorder->begun && !recorder->over) {
        describe_move(recorder, move, block);
        note_stays(recorder, sim, move, block->verb);
    }
    return recorder->over;
}

static void clear_lane(gpointer lane)
{
    g_free(((GpssLane *)lane)->name);
}

static GpssFirstEvents *first_events_new(void)
{
    GpssFirstEvents *first_events = g_new0(GpssFirstEvents, 1);
    GpssSheet *sheet = gpss_sheet_new(_("Event chains"));

    gpss_sheet_add_column(sheet, "event", _("Event"), NULL);
    gpss_sheet_add_column(sheet, "clock", _("Clock"), NULL);
    gpss_sheet_add_column(sheet, "cec", _("Current events"), _("No.: blocks"));
    gpss_sheet_add_column(sheet, "fec", _("Future events"), _("No. (time): blocks"));
    gpss_sheet_add_column(sheet, "waiting", C_("transactions", "Waiting"), NULL);
    gpss_sheet_add_column(sheet, "moves", _("Moves that follow"), NULL);
    first_events->events = sheet;
    first_events->lanes = gpss_array_new(sizeof(GpssLane), clear_lane);
    first_events->stays = g_array_new(FALSE, FALSE, sizeof(GpssStay));
    return first_events;
}

GpssFirstEvents *gpss_first_events_record(GpssRecipe *recipe, int n_events,
                                          GCancellable *cancellable, GError **error)
{
    g_autoptr(GpssReplay) replay = gpss_replay_new(recipe, error);
    if (!replay)
        return NULL;

    g_autoptr(GpssFirstEvents) first_events = first_events_new();
    g_autoptr(GpssOperands) operands = gpss_operands_new();
    g_autoptr(GString) moves = g_string_new(NULL);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) fragments = gpss_fragments_new(gpss_sim_get_model(replay->sim));
    Recorder recorder = {first_events,   operands,
                         fragments,      CLAMP(n_events, 0, GPSS_FIRST_EVENTS_MAX_COUNT),
                         .moves = moves, .open = open};

    gpss_sim_set_host(replay->sim, &(GpssSimHost){.attempt = attempt_cb,
                                                  .moved = move_cb,
                                                  .reset = reset_cb,
                                                  .cancellable = cancellable,
                                                  .data = &recorder});
    GpssSimStatus status = GPSS_SIM_PAUSED;
    while (status == GPSS_SIM_PAUSED && !recorder.over &&
           gpss_sim_get_position(replay->sim) < GPSS_FIRST_EVENTS_MAX_BLOCKS)
        status = gpss_replay_run(replay, GPSS_FIRST_EVENTS_MAX_BLOCKS);
    end_record(&recorder);

    for (guint i = 0; i < open->len; i++)
        open_stay(&recorder, i)->end = first_events->end;
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    return g_steal_pointer(&first_events);
}

void gpss_first_events_free(GpssFirstEvents *first_events)
{
    gpss_sheet_unref(first_events->events);
    g_array_unref(first_events->lanes);
    g_array_unref(first_events->stays);
    g_free(first_events);
}
