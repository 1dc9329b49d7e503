#include "debug/driver.h"

#include "base/i18n.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/xact-location.h"

enum {
    FRAME = G_TIME_SPAN_SECOND / 30,
    /* Drawing competes with the run, and nobody reads figures that change so fast. */
    FLAT_OUT_FRAME = G_TIME_SPAN_SECOND / 10,
    SLICE_TIME = 2 * G_TIME_SPAN_MILLISECOND,
    MAX_SLICE_BLOCKS = 1 << 15,
    /* Frames are spaced out so that their snapshots take no more than this share of the time. */
    SNAPSHOT_SHARE = 25,
    /* A flood of journal lines is shown in a few big helpings. */
    FLOOD_LINES = 200,
    FLOOD_FRAME = G_TIME_SPAN_SECOND / 4,
    /* Listing the chains of more transactions would keep Pause and Stop from answering at once. */
    CROWD = 50000,
};

typedef enum {
    GOAL_NONE,
    GOAL_RUN,
    GOAL_STEP,
} Goal;

struct GpssDriver {
    GpssTimeline *timeline;
    GArray *breakpoints;
    GpssBreakpointChecker *checker;
    char **expressions;

    Goal goal;
    int64_t until;     /* of a run */
    GpssStep step;     /* of a step */
    double step_clock; /* where it began */
    bool reached;
    int64_t slice; /* in blocks */

    double speed, animated;
    int64_t next_block_time;

    bool stopped;     /* by the user */
    bool just_rested; /* and no update has said so yet */
    GpssStop *failure;
    char *remark;
    bool breakpoint_hit;

    GpssRunUpdate *update;
    bool changed;
    bool owes_chains; /* the last update, of a run at rest, left them out */
    int64_t last_frame, next_frame;
};

static void journal_cb(const char *line, gpointer data)
{
    gpss_run_update_add_line(((GpssDriver *)data)->update, GPSS_LINE_OUTPUT, line);
}

static void report_cb(GpssSnapshot *snapshot, gpointer data)
{
    gpss_reports_add(((GpssDriver *)data)->update->reports, snapshot);
}

GpssDriver *gpss_driver_new(GpssReplay *start, bool writes_files, GCancellable *stop)
{
    GpssDriver *driver = g_new0(GpssDriver, 1);
    GpssSimHost host = {.journal = journal_cb,
                        .report = report_cb,
                        .cancellable = stop,
                        .writes_files = writes_files,
                        .data = driver};

    driver->timeline = gpss_timeline_new(start, &host, GPSS_CHECKPOINT_BUDGET);
    driver->update = gpss_run_update_new();
    driver->slice = 1;
    return driver;
}

void gpss_driver_free(GpssDriver *driver)
{
    g_clear_pointer(&driver->checker, gpss_breakpoint_checker_free);
    g_clear_pointer(&driver->breakpoints, g_array_unref);
    g_clear_pointer(&driver->failure, gpss_stop_free);
    gpss_timeline_free(driver->timeline);
    gpss_run_update_free(driver->update);
    g_strfreev(driver->expressions);
    g_free(driver->remark);
    g_free(driver);
}

const GpssTimeline *gpss_driver_get_timeline(const GpssDriver *driver)
{
    return driver->timeline;
}

static GpssSim *sim_of(const GpssDriver *driver)
{
    return gpss_timeline_get_sim(driver->timeline);
}

/* Whether CONTINUE would take a run that is at rest any further. */
static bool is_halted(const GpssDriver *driver)
{
    GpssSimStatus status = gpss_timeline_get_status(driver->timeline);
    if (status != GPSS_SIM_FINISHED)
        return status == GPSS_SIM_HALTED;

    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim_of(driver), GPSS_SNAPSHOT_LIGHT);
    return snapshot->termination_count > 0;
}

static GpssPhase find_phase(const GpssDriver *driver)
{
    if (driver->goal != GOAL_NONE)
        return GPSS_PHASE_RUNNING;
    if (gpss_timeline_is_in_past(driver->timeline))
        return GPSS_PHASE_PAUSED;
    if (driver->failure)
        return GPSS_PHASE_FAILED;
    if (driver->stopped)
        return GPSS_PHASE_STOPPED;
    if (gpss_timeline_get_status(driver->timeline) == GPSS_SIM_PAUSED || is_halted(driver))
        return GPSS_PHASE_PAUSED;
    return GPSS_PHASE_FINISHED;
}

/* Takes `remark` over. */
static void set_remark(GpssDriver *driver, char *remark, bool breakpoint_hit)
{
    g_free(driver->remark);
    driver->remark = remark;
    driver->breakpoint_hit = breakpoint_hit;
    driver->changed = true;
    if (breakpoint_hit)
        gpss_run_update_add_line(driver->update, GPSS_LINE_NOTE, remark);
}

static void arm_breakpoints(GpssDriver *driver)
{
    g_clear_pointer(&driver->checker, gpss_breakpoint_checker_free);
    driver->checker = gpss_breakpoint_checker_new(driver->breakpoints, sim_of(driver));
}

static void set_goal(GpssDriver *driver, Goal goal)
{
    int64_t now = g_get_monotonic_time();

    set_remark(driver, NULL, false);
    driver->goal = goal;
    driver->reached = false;
    driver->next_block_time = now;
    /* A step that is over within a frame is never seen running. */
    driver->next_frame = goal == GOAL_STEP ? now + FRAME : now;
    if (goal != GOAL_NONE)
        arm_breakpoints(driver);
}

static bool send(GpssDriver *driver, const char *text)
{
    g_autoptr(GError) error = NULL;
    bool sent = gpss_timeline_send(driver->timeline, text, &error);

    if (!sent && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        gpss_run_update_add_line(driver->update, GPSS_LINE_ERROR, error->message);
    driver->changed = true;
    return sent;
}

static void set_off(GpssDriver *driver, Goal goal)
{
    if (find_phase(driver) == GPSS_PHASE_PAUSED && is_halted(driver))
        send(driver, "CONTINUE");
    set_goal(driver, goal);
}

void gpss_driver_run(GpssDriver *driver, int64_t until)
{
    driver->until = until;
    set_off(driver, GOAL_RUN);
}

static void step_back(GpssDriver *driver, const GpssStep *step, GCancellable *cancellable)
{
    int64_t position = gpss_step_find_previous(step, driver->timeline, cancellable);

    set_goal(driver, GOAL_NONE);
    if (position >= 0)
        gpss_timeline_seek(driver->timeline, position, cancellable);
    else if (step->kind == GPSS_STEP_XACT && !g_cancellable_is_cancelled(cancellable))
        set_remark(driver,
                   g_strdup_printf(_("Transaction %s entered no block before this moment."),
                                   gpss_name_xact(step->xact).text),
                   false);
}

static bool is_gone(const GpssDriver *driver, int64_t xact)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim_of(driver), GPSS_SNAPSHOT_CHAINS);

    return gpss_xact_is_gone(snapshot, xact);
}

void gpss_driver_step(GpssDriver *driver, const GpssStep *step, GCancellable *cancellable)
{
    if (step->backwards) {
        step_back(driver, step, cancellable);
    } else if (step->kind == GPSS_STEP_XACT && is_gone(driver, step->xact)) {
        set_goal(driver, GOAL_NONE);
        set_remark(driver,
                   g_strdup_printf(_("Transaction %s has left the model, so it moves no more."),
                                   gpss_name_xact(step->xact).text),
                   false);
    } else {
        driver->step = *step;
        driver->step_clock = gpss_sim_get_clock(sim_of(driver));
        set_off(driver, GOAL_STEP);
    }
}

void gpss_driver_seek(GpssDriver *driver, int64_t position, GCancellable *cancellable)
{
    set_goal(driver, GOAL_NONE);
    gpss_timeline_seek(driver->timeline, position, cancellable);
}

void gpss_driver_pause(GpssDriver *driver)
{
    driver->goal = GOAL_NONE;
    driver->changed = true;
}

void gpss_driver_stop(GpssDriver *driver)
{
    gpss_driver_seek(driver, GPSS_POSITION_END, NULL);
    if (find_phase(driver) == GPSS_PHASE_PAUSED ||
        (!driver->stopped && gpss_timeline_get_status(driver->timeline) == GPSS_SIM_CANCELLED))
        driver->stopped = driver->just_rested = true;
}

typedef enum {
    SENT_IMMEDIATE, /* SHOW and blocks */
    SENT_CONTINUE,  /* alone */
    SENT_HALT,      /* likewise */
    SENT_QUEUED,
} SentKind;

static SentKind classify(const GpssModel *statements)
{
    if (statements->n_commands == 1 && statements->n_blocks == 0) {
        if (statements->commands[0]->verb == GPSS_VERB_CONTINUE)
            return SENT_CONTINUE;
        if (statements->commands[0]->verb == GPSS_VERB_HALT)
            return SENT_HALT;
    }
    for (int32_t i = 0; i < statements->n_commands; i++) {
        if (statements->commands[i]->verb != GPSS_VERB_SHOW)
            return SENT_QUEUED;
    }
    return SENT_IMMEDIATE;
}

static void forget_rest(GpssDriver *driver)
{
    g_clear_pointer(&driver->failure, gpss_stop_free);
    driver->stopped = false;
}

static void send_statements(GpssDriver *driver, const char *text, SentKind kind)
{
    bool at_rest = gpss_timeline_get_status(driver->timeline) != GPSS_SIM_PAUSED &&
                   gpss_timeline_get_status(driver->timeline) != GPSS_SIM_CANCELLED;
    bool idle = driver->goal == GOAL_NONE;

    if (kind != SENT_IMMEDIATE || gpss_timeline_is_in_past(driver->timeline))
        forget_rest(driver);
    if (kind == SENT_QUEUED && idle && !at_rest) {
        gpss_run_update_add_line(
            driver->update, GPSS_LINE_NOTE,
            _("The run is halted here, and the commands that were waiting their "
              "turn are dropped."));
        send(driver, "HALT");
    }
    send(driver, text);

    if (idle && kind != SENT_IMMEDIATE) {
        driver->until = GPSS_POSITION_END;
        set_goal(driver, GOAL_RUN);
        driver->next_frame += FRAME;
    } else if (at_rest) {
        /* It has nothing to do, and is at rest again at once. */
        gpss_timeline_advance(driver->timeline, gpss_timeline_get_position(driver->timeline) + 1,
                              NULL, NULL);
    }
}

void gpss_driver_send(GpssDriver *driver, const char *text)
{
    g_autoptr(GpssRecipe) recipe = gpss_timeline_dup_recipe(driver->timeline);
    g_autoptr(GpssModel) statements =
        gpss_model_new_interactive(text, &recipe->model->settings, recipe->files);
    g_autoptr(GError) error = NULL;
    SentKind kind = classify(statements);

    gpss_run_update_add_line(driver->update, GPSS_LINE_TYPED, text);
    driver->changed = true;
    if (!gpss_model_check(statements, &error))
        gpss_run_update_add_line(driver->update, GPSS_LINE_ERROR, error->message);
    else if (kind == SENT_CONTINUE && find_phase(driver) == GPSS_PHASE_PAUSED)
        gpss_driver_run(driver, GPSS_POSITION_END);
    else
        send_statements(driver, text, kind);
}

void gpss_driver_set_breakpoints(GpssDriver *driver, GArray *breakpoints)
{
    g_clear_pointer(&driver->breakpoints, g_array_unref);
    driver->breakpoints = breakpoints;
    arm_breakpoints(driver);
}

void gpss_driver_set_expressions(GpssDriver *driver, char **expressions)
{
    g_strfreev(driver->expressions);
    driver->expressions = expressions;
    driver->changed = true;
}

void gpss_driver_set_speed(GpssDriver *driver, double speed, double animated)
{
    driver->speed = speed;
    driver->animated = animated;
    if (speed > 0)
        driver->next_block_time = g_get_monotonic_time() + (int64_t)(G_TIME_SPAN_SECOND / speed);
}

static bool is_paced(const GpssDriver *driver)
{
    return driver->goal == GOAL_RUN && driver->speed > 0;
}

static bool is_animated(const GpssDriver *driver)
{
    return is_paced(driver) && driver->speed <= driver->animated;
}

static bool move_cb(GpssSim *sim, const GpssMove *move, gpointer data)
{
    GpssDriver *driver = data;
    char *reason =
        driver->checker ? gpss_breakpoint_checker_check(driver->checker, sim, move) : NULL;
    bool ends_step =
        driver->goal == GOAL_STEP && gpss_step_ends_at(&driver->step, driver->step_clock, move);

    if (reason)
        set_remark(driver, reason, true);
    if (ends_step || is_animated(driver))
        gpss_run_update_add_move(driver->update, move);
    driver->reached |= ends_step || reason;
    return driver->reached;
}

static void come_to_rest(GpssDriver *driver, GpssSimStatus status)
{
    const GpssStop *stop = gpss_sim_get_stop(sim_of(driver));

    driver->just_rested = true;
    driver->stopped = status == GPSS_SIM_CANCELLED;
    if (stop && (status == GPSS_SIM_ERROR_STOP || status == GPSS_SIM_LIMIT))
        driver->failure = gpss_stop_copy(stop);
}

static void advance(GpssDriver *driver, int64_t blocks)
{
    GpssTimeline *timeline = driver->timeline;
    int64_t limit = driver->goal == GOAL_RUN ? driver->until : GPSS_POSITION_END;
    bool watched = driver->checker || driver->goal == GOAL_STEP || is_animated(driver);
    bool leading = !gpss_timeline_is_in_past(timeline);
    bool breaks_ground = leading && gpss_timeline_get_status(timeline) == GPSS_SIM_PAUSED;

    if (leading && (driver->stopped || driver->failure)) {
        driver->goal = GOAL_NONE;
        return;
    }

    int64_t until = MIN(limit, gpss_timeline_get_position(timeline) + blocks);
    GpssSimStatus status = gpss_timeline_advance(timeline, until, watched ? move_cb : NULL, driver);
    if (status != GPSS_SIM_PAUSED && breaks_ground)
        come_to_rest(driver, status);
    if (status != GPSS_SIM_PAUSED || driver->reached ||
        gpss_timeline_get_position(timeline) >= limit)
        driver->goal = GOAL_NONE;
}

static int64_t work_paced(GpssDriver *driver, int64_t now)
{
    if (now < driver->next_block_time)
        return driver->next_block_time;

    /* Time that was lost, to a slow model or a suspended computer, is not made up. */
    int64_t since = MAX(driver->next_block_time, now - FRAME);
    int64_t owed = 1 + (int64_t)((double)(now - since) * driver->speed / G_TIME_SPAN_SECOND);
    int64_t before = gpss_timeline_get_position(driver->timeline);

    advance(driver, MIN(owed, MAX_SLICE_BLOCKS));
    int64_t done = gpss_timeline_get_position(driver->timeline) - before;
    driver->next_block_time = since + (int64_t)((double)done * G_TIME_SPAN_SECOND / driver->speed);
    if (is_animated(driver) && done > 0)
        driver->next_frame = now;
    return done < owed ? now : MAX(driver->next_block_time, now + FRAME / 4);
}

static void work_flat_out(GpssDriver *driver, int64_t now)
{
    advance(driver, driver->slice);

    int64_t spent = g_get_monotonic_time() - now;
    if (spent < SLICE_TIME)
        driver->slice = MIN(driver->slice * 2, MAX_SLICE_BLOCKS);
    else if (spent > 4 * SLICE_TIME)
        driver->slice = MAX(driver->slice * SLICE_TIME / spent, 1);
}

int64_t gpss_driver_work(GpssDriver *driver)
{
    int64_t next = g_get_monotonic_time();

    if (driver->goal == GOAL_NONE)
        return G_MAXINT64;
    if (is_paced(driver))
        next = work_paced(driver, next);
    else
        work_flat_out(driver, next);
    driver->changed = true;
    return driver->goal == GOAL_NONE ? G_MAXINT64 : next;
}

static GHashTable *take_readings(const GpssDriver *driver)
{
    GHashTable *readings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify)gpss_watch_value_free);

    for (char **text = driver->expressions; text && *text; text++)
        g_hash_table_insert(readings, g_strdup(*text),
                            gpss_watch_value_take(sim_of(driver), *text, 0));
    return readings;
}

static GpssSnapshot *take_snapshot(GpssDriver *driver, GpssPhase phase)
{
    g_autoptr(GpssSnapshot) light = gpss_sim_snapshot(sim_of(driver), GPSS_SNAPSHOT_LIGHT);

    driver->owes_chains =
        phase != GPSS_PHASE_RUNNING && light->n_xacts > CROWD && !driver->owes_chains;
    if (phase == GPSS_PHASE_RUNNING || driver->owes_chains)
        return g_steal_pointer(&light);
    return gpss_sim_snapshot(sim_of(driver), phase == GPSS_PHASE_PAUSED ? GPSS_SNAPSHOT_CHAINS
                                                                        : GPSS_SNAPSHOT_REPORT);
}

static GpssMoment *capture(GpssDriver *driver)
{
    GpssMoment *moment = g_new0(GpssMoment, 1);
    GpssPhase phase = find_phase(driver);

    moment->phase = phase;
    moment->snapshot = take_snapshot(driver, phase);
    moment->readings = take_readings(driver);
    moment->recipe = gpss_timeline_dup_recipe(driver->timeline);
    moment->extent = gpss_timeline_get_extent(driver->timeline);
    moment->stop = phase == GPSS_PHASE_FAILED ? gpss_stop_copy(driver->failure) : NULL;
    moment->remark = g_strdup(driver->remark);
    moment->breakpoint_hit = driver->breakpoint_hit;
    return moment;
}

static bool frame_is_due(const GpssDriver *driver, int64_t now)
{
    if (driver->goal == GOAL_NONE)
        return true;
    if (driver->update->lines.length > FLOOD_LINES && now < driver->last_frame + FLOOD_FRAME)
        return false;
    return now >= driver->next_frame;
}

GpssRunUpdate *gpss_driver_take_update(GpssDriver *driver)
{
    int64_t now = g_get_monotonic_time();
    if (!driver->changed || !frame_is_due(driver, now))
        return NULL;

    GpssRunUpdate *update = driver->update;
    update->moment = capture(driver);
    if (driver->just_rested && !driver->owes_chains && update->moment->phase >= GPSS_PHASE_FINISHED)
        update->ending = gpss_snapshot_ref(update->moment->snapshot);

    driver->update = gpss_run_update_new();
    driver->changed = driver->owes_chains;
    driver->just_rested &= driver->owes_chains;
    driver->breakpoint_hit = false;
    driver->last_frame = now;
    driver->next_frame = now + MAX(is_paced(driver) ? FRAME : FLAT_OUT_FRAME,
                                   SNAPSHOT_SHARE * (g_get_monotonic_time() - now));
    return update;
}
