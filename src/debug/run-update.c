#include "debug/run-update.h"

#include <string.h>

void gpss_moment_free(GpssMoment *moment)
{
    gpss_snapshot_unref(moment->snapshot);
    g_hash_table_unref(moment->readings);
    gpss_recipe_unref(moment->recipe);
    g_clear_pointer(&moment->stop, gpss_stop_free);
    g_free(moment->remark);
    g_free(moment);
}

GpssStop *gpss_stop_copy(const GpssStop *stop)
{
    GpssStop *copy = g_memdup2(stop, sizeof *stop);

    copy->diagnostic.code = g_intern_string(stop->diagnostic.code);
    copy->diagnostic.message = g_strdup(stop->diagnostic.message);
    copy->diagnostic.remedy = g_strdup(stop->diagnostic.remedy);
    copy->diagnostic.fix = NULL;
    return copy;
}

void gpss_stop_free(GpssStop *stop)
{
    g_free((char *)stop->diagnostic.message);
    g_free((char *)stop->diagnostic.remedy);
    g_free(stop);
}

GpssRunUpdate *gpss_run_update_new(void)
{
    GpssRunUpdate *update = g_new0(GpssRunUpdate, 1);

    update->reports = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_snapshot_unref);
    update->moves = g_array_new(FALSE, FALSE, sizeof(GpssMove));
    return update;
}

void gpss_run_update_free(GpssRunUpdate *update)
{
    g_clear_pointer(&update->moment, gpss_moment_free);
    g_clear_pointer(&update->ending, gpss_snapshot_unref);
    g_queue_clear_full(&update->lines, g_free);
    g_ptr_array_unref(update->reports);
    g_array_unref(update->moves);
    g_free(update);
}

static void push_line(GpssRunUpdate *update, GpssJournalLine *line)
{
    g_queue_push_tail(&update->lines, line);
    if (update->lines.length > GPSS_UPDATE_MAX_LINES) {
        g_free(g_queue_pop_head(&update->lines));
        update->lines_lost++;
    }
}

void gpss_run_update_add_line(GpssRunUpdate *update, GpssLineKind kind, const char *text)
{
    size_t size = strlen(text) + 1;
    GpssJournalLine *line = g_malloc(sizeof *line + size);

    line->kind = kind;
    memcpy(line->text, text, size);
    push_line(update, line);
}

/* About how many bytes its parts that can be huge take. */
static size_t weigh(const GpssSnapshot *report)
{
    size_t size = (size_t)report->n_xacts * sizeof(GpssXactInfo);

    for (int32_t i = 0; i < report->n_matrices; i++)
        size += report->matrices[i].n_elements * sizeof(GpssValue);
    return size;
}

void gpss_reports_add(GPtrArray *reports, GpssSnapshot *report)
{
    guint first = reports->len;
    size_t size = weigh(report);

    g_ptr_array_add(reports, gpss_snapshot_ref(report));
    while (first > 0 && reports->len - first < GPSS_UPDATE_MAX_REPORTS &&
           (size += weigh(reports->pdata[first - 1])) <= GPSS_UPDATE_MAX_REPORT_BYTES)
        first--;
    g_ptr_array_remove_range(reports, 0, first);
}

void gpss_run_update_add_move(GpssRunUpdate *update, const GpssMove *move)
{
    if (update->moves->len == GPSS_UPDATE_MAX_MOVES)
        g_array_remove_index(update->moves, 0);
    g_array_append_vals(update->moves, move, 1);
}

void gpss_run_update_absorb(GpssRunUpdate *update, GpssRunUpdate *later)
{
    if (later->moment) {
        later->moment->breakpoint_hit |=
            update->moment && update->moment->breakpoint_hit && later->moment->remark;
        g_clear_pointer(&update->moment, gpss_moment_free);
        update->moment = g_steal_pointer(&later->moment);
    }
    if (later->ending) {
        g_clear_pointer(&update->ending, gpss_snapshot_unref);
        update->ending = g_steal_pointer(&later->ending);
    }
    update->lines_lost += later->lines_lost;
    while (later->lines.length > 0)
        push_line(update, g_queue_pop_head(&later->lines));
    for (guint i = 0; i < later->reports->len; i++)
        gpss_reports_add(update->reports, later->reports->pdata[i]);
    for (guint i = 0; i < later->moves->len; i++)
        gpss_run_update_add_move(update, &g_array_index(later->moves, GpssMove, i));
    gpss_run_update_free(later);
}
