#include "replay/news.h"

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

GpssNews *gpss_news_new(void)
{
    GpssNews *news = g_new0(GpssNews, 1);

    news->moves = g_array_new(FALSE, FALSE, sizeof(GpssMove));
    return news;
}

void gpss_news_free(GpssNews *news)
{
    g_clear_pointer(&news->moment, gpss_moment_free);
    g_clear_pointer(&news->ending, gpss_snapshot_unref);
    g_queue_clear_full(&news->lines, g_free);
    g_queue_clear_full(&news->reports, (GDestroyNotify)gpss_snapshot_unref);
    g_array_unref(news->moves);
    g_free(news);
}

static void push_line(GpssNews *news, GpssJournalLine *line)
{
    g_queue_push_tail(&news->lines, line);
    if (news->lines.length > GPSS_NEWS_MAX_LINES) {
        g_free(g_queue_pop_head(&news->lines));
        news->lines_lost++;
    }
}

void gpss_news_add_line(GpssNews *news, GpssLineKind kind, const char *text)
{
    size_t size = strlen(text) + 1;
    GpssJournalLine *line = g_malloc(sizeof *line + size);

    line->kind = kind;
    memcpy(line->text, text, size);
    push_line(news, line);
}

void gpss_news_add_report(GpssNews *news, GpssSnapshot *report)
{
    g_queue_push_tail(&news->reports, gpss_snapshot_ref(report));
    if (news->reports.length > GPSS_NEWS_MAX_REPORTS)
        gpss_snapshot_unref(g_queue_pop_head(&news->reports));
}

void gpss_news_add_move(GpssNews *news, const GpssMove *move)
{
    if (news->moves->len == GPSS_NEWS_MAX_MOVES)
        g_array_remove_index(news->moves, 0);
    g_array_append_vals(news->moves, move, 1);
}

void gpss_news_absorb(GpssNews *news, GpssNews *later)
{
    if (later->moment) {
        g_clear_pointer(&news->moment, gpss_moment_free);
        news->moment = g_steal_pointer(&later->moment);
    }
    if (later->ending) {
        g_clear_pointer(&news->ending, gpss_snapshot_unref);
        news->ending = g_steal_pointer(&later->ending);
    }
    news->lines_lost += later->lines_lost;
    while (later->lines.length > 0)
        push_line(news, g_queue_pop_head(&later->lines));
    for (GList *link = later->reports.head; link; link = link->next)
        gpss_news_add_report(news, link->data);
    for (guint i = 0; i < later->moves->len; i++)
        gpss_news_add_move(news, &g_array_index(later->moves, GpssMove, i));
    gpss_news_free(later);
}
