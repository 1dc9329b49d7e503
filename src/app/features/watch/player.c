#include "app/features/watch/player.h"

#include "app/support/job-queue.h"
#include "base/error.h"
#include "base/i18n.h"
#include "figure/chart/run/run-chart.h"

#include <math.h>

#define TRAVEL_SECONDS 0.8
#define STAYS_A_SECOND 5.0 /* at the usual pace */

enum {
    MOST_PLOTTED = 3,
    FEWEST_STAYS = 75, /* a shorter run is drawn out to last as long */
};

struct _WbPlayer {
    GObject parent;
    WbJobQueue loading, recording;
    WbPlayback *playback;
    GpssStays *stays;
    char *problem;
    double time, travel;
};

G_DEFINE_FINAL_TYPE(WbPlayer, wb_player, G_TYPE_OBJECT)

static void clear_playback(gpointer data)
{
    WbPlayback *playback = data;
    gpss_recipe_unref(playback->recipe);
    g_clear_pointer(&playback->scheme, gpss_scheme_free);
    g_clear_pointer(&playback->chart, gpss_chart_unref);
    g_free(playback->chart_key);
}

static void release_playback(WbPlayback *playback)
{
    g_atomic_rc_box_release_full(playback, clear_playback);
}

typedef struct {
    WbPlayback *playback;
    GpssProject *project; /* these two only for loading */
    GpssSnapshot *snapshot;
    double from;
} Job;

static void free_job(gpointer data)
{
    Job *job = data;
    release_playback(job->playback);
    g_clear_pointer(&job->project, gpss_project_free);
    g_clear_pointer(&job->snapshot, gpss_snapshot_unref);
    g_free(job);
}

static int compare_queues(gconstpointer first, gconstpointer second)
{
    double a = ((const GpssQueueInfo *)first)->average_content,
           b = ((const GpssQueueInfo *)second)->average_content;
    return (a < b) - (a > b);
}

static void add_expression(GStrvBuilder *expressions, const char *sna, const GpssEntityInfo *entity)
{
    g_autofree char *expression = gpss_chart_write_sna(sna, entity);
    g_strv_builder_add(expressions, expression);
}

/* The project's first plot; or the longest queues; or how busy the first server is. */
static GpssChartSpec *choose_plot(const Job *job)
{
    g_autoptr(GPtrArray) saved = gpss_project_dup_charts(job->project);
    for (guint i = 0; i < saved->len; i++) {
        const GpssChartSpec *spec = saved->pdata[i];
        if (spec->kind == GPSS_CHART_PLOT && spec->runs <= 1 && !spec->compare &&
            isnan(spec->period))
            return gpss_chart_spec_copy(spec);
    }
    const GpssSnapshot *snapshot = job->snapshot;
    g_autoptr(GArray) queues = g_array_new(FALSE, FALSE, sizeof(GpssQueueInfo));
    g_array_sort(g_array_append_vals(queues, snapshot->queues, (guint)snapshot->n_queues),
                 compare_queues);
    g_autoptr(GStrvBuilder) expressions = g_strv_builder_new();
    for (guint i = 0; i < MIN(queues->len, MOST_PLOTTED); i++)
        add_expression(expressions, "Q", &g_array_index(queues, GpssQueueInfo, i).entity);
    if (queues->len == 0 && snapshot->n_storages > 0)
        add_expression(expressions, "S", &snapshot->storages[0].entity);
    else if (queues->len == 0 && snapshot->n_facilities > 0)
        add_expression(expressions, "F", &snapshot->facilities[0].entity);
    else if (queues->len == 0)
        g_strv_builder_add(expressions, "TG1");
    GpssChartSpec *spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = g_strv_builder_end(expressions);
    return spec;
}

static gpointer record(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *job = data;
    return gpss_stays_record(job->playback->recipe, job->playback->scheme, job->from, cancellable,
                             error);
}

static gpointer load(gpointer data, GCancellable *cancellable, GError **error)
{
    const Job *job = data;
    WbPlayback *playback = job->playback;
    g_autoptr(GpssSchemeEdits) edits = gpss_project_dup_scheme_edits(job->project);
    playback->scheme = gpss_scheme_new(playback->recipe->model, edits);
    if (playback->scheme->elements->len == 0)
        return gpss_refuse(error, _("The model has no Q-scheme to watch."));
    g_autoptr(GpssChartSpec) spec = choose_plot(job);
    g_autoptr(GpssRunChart) plot =
        gpss_run_chart_new(spec, job->project, playback->recipe, job->snapshot, cancellable, NULL);
    GpssStays *stays = record(data, cancellable, error);
    if (!stays)
        return NULL;
    playback->chart = plot ? gpss_chart_ref(plot->chart) : NULL;
    playback->chart_key = plot ? gpss_chart_spec_dup_key(spec) : NULL;
    playback->end = fmax(stays->end, plot ? gpss_chart_get_series(plot->chart, 0)->trace->end
                                          : job->snapshot->clock);
    playback->usual_pace =
        stays->end > 0 ? STAYS_A_SECOND * stays->end / MAX(stays->list->len, FEWEST_STAYS) : 1;
    return stays;
}

static void take_stays(WbPlayer *self, GpssStays *stays)
{
    g_clear_pointer(&self->stays, gpss_stays_free);
    self->stays = stays;
}

static void loaded_cb(gpointer owner, gpointer job, gpointer stays, const GError *error)
{
    WbPlayer *self = owner;
    double time = self->time;
    wb_player_unload(self);
    self->problem = error ? g_strdup(error->message) : NULL;
    if (stays) {
        self->playback = g_atomic_rc_box_acquire(((Job *)job)->playback);
        take_stays(self, stays);
        self->time = time < self->playback->end ? time : 0;
    }
    g_signal_emit_by_name(self, "loaded");
    wb_player_seek(self, self->time);
}

/* Asks for the stretch that the moment needs; while playing, before the present one runs out. */
static void look_ahead(WbPlayer *self)
{
    const GpssStays *stays = self->stays;
    bool is_covered = gpss_stays_cover(stays, self->time);
    if (wb_job_queue_is_busy(&self->recording) ||
        (is_covered && (stays->is_last || self->travel == 0 ||
                        self->time - stays->start <= stays->end - self->time)))
        return;
    Job *job = g_new0(Job, 1);
    job->playback = g_atomic_rc_box_acquire(self->playback);
    /* Some of the past too, so that stepping back needs no replay at once. */
    job->from = fmax(0, self->time - (stays->end - stays->start) / 8);
    wb_job_queue_send(&self->recording, job);
}

static void recorded_cb(gpointer owner, gpointer job, gpointer result, const GError *error)
{
    WbPlayer *self = owner;
    GpssStays *stays = result;
    if (!stays)
        return;
    if (gpss_stays_cover(stays, self->time) || !gpss_stays_cover(self->stays, self->time))
        take_stays(self, stays);
    else
        gpss_stays_free(stays);
    if (!gpss_stays_cover(self->stays, self->time))
        look_ahead(self);
    g_signal_emit_by_name(self, "changed");
}

void wb_player_load(WbPlayer *self, GpssRecipe *recipe, GpssSnapshot *snapshot,
                    const GpssProject *project)
{
    Job *job = g_new(Job, 1);
    *job = (Job){g_atomic_rc_box_new0(WbPlayback), gpss_project_copy(project),
                 gpss_snapshot_ref(snapshot)};
    job->playback->recipe = gpss_recipe_ref(recipe);
    wb_job_queue_replace(&self->loading, job);
}

void wb_player_unload(WbPlayer *self)
{
    wb_job_queue_cancel(&self->loading);
    wb_job_queue_cancel(&self->recording);
    g_clear_pointer(&self->playback, release_playback);
    g_clear_pointer(&self->problem, g_free);
    take_stays(self, NULL);
    self->time = self->travel = 0;
}

const WbPlayback *wb_player_get_playback(WbPlayer *self)
{
    return self->playback;
}

const char *wb_player_get_problem(WbPlayer *self)
{
    return self->problem;
}

double wb_player_get_time(WbPlayer *self)
{
    return self->time;
}

static bool is_ready(WbPlayer *self)
{
    return self->stays && gpss_stays_cover(self->stays, self->time);
}

GpssScene *wb_player_dup_scene(WbPlayer *self)
{
    return is_ready(self)
               ? gpss_scene_new(self->playback->scheme, self->stays, self->time, self->travel)
               : NULL;
}

int64_t wb_player_get_position(WbPlayer *self)
{
    if (!is_ready(self))
        return -1;
    guint count = gpss_stays_count_begun(self->stays, self->time);
    return count > 0 ? gpss_stays_get(self->stays, count - 1)->position : 0;
}

static void go_to(WbPlayer *self, double time, double travel)
{
    if (!self->playback)
        return;
    self->time = CLAMP(time, 0, self->playback->end);
    self->travel = self->time < self->playback->end ? travel : 0;
    look_ahead(self);
    g_signal_emit_by_name(self, "changed");
}

bool wb_player_advance(WbPlayer *self, double seconds, double pace)
{
    go_to(self, self->time + (is_ready(self) ? seconds * pace : 0), TRAVEL_SECONDS * pace);
    return self->playback && self->time < self->playback->end;
}

void wb_player_seek(WbPlayer *self, double time)
{
    go_to(self, time, 0);
}

void wb_player_step(WbPlayer *self, bool forward)
{
    if (!is_ready(self))
        return;
    const GpssStays *stays = self->stays;
    guint count =
        gpss_stays_count_begun(stays, forward ? self->time : nextafter(self->time, -INFINITY));
    if (forward)
        wb_player_seek(self, count < stays->list->len ? gpss_stays_get(stays, count)->start
                                                      : nextafter(stays->end, INFINITY));
    else
        wb_player_seek(self, count > 0 ? gpss_stays_get(stays, count - 1)->start : 0);
}

static void wb_player_dispose(GObject *object)
{
    wb_player_unload(WB_PLAYER(object));
    G_OBJECT_CLASS(wb_player_parent_class)->dispose(object);
}

static void wb_player_class_init(WbPlayerClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_player_dispose;
    g_signal_new("loaded", WB_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("changed", WB_TYPE_PLAYER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void wb_player_init(WbPlayer *self)
{
    static const WbJobKind loading = {load, loaded_cb, free_job, (GDestroyNotify)gpss_stays_free};
    static const WbJobKind recording = {record, recorded_cb, free_job,
                                        (GDestroyNotify)gpss_stays_free};
    self->loading = (WbJobQueue){&loading, self};
    self->recording = (WbJobQueue){&recording, self};
}
