#include "base/progress.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"

#define TELLING_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

static GPrivate current;

void gpss_progress_begin(GpssProgress *progress)
{
    g_return_if_fail(!g_private_get(&current));
    progress->began_at = progress->told_at = g_get_monotonic_time();
    g_private_set(&current, progress);
}

void gpss_progress_end(GpssProgress *progress)
{
    if (g_private_get(&current) == progress)
        g_private_set(&current, NULL);
}

bool gpss_progress_check(GError **error)
{
    const GpssProgress *self = g_private_get(&current);
    if (!self)
        return true;
    if (g_cancellable_set_error_if_cancelled(self->cancellable, error))
        return false;
    if (self->timeout <= 0 ||
        (double)(g_get_monotonic_time() - self->began_at) <= self->timeout * G_USEC_PER_SEC)
        return true;
    g_set_error(error, GPSS_ERROR, GPSS_ERROR_LIMIT,
                _("The work was not done within %s s. Give it longer with --timeout."),
                gpss_number_brief(self->timeout, 3).text);
    return false;
}

bool gpss_progress_advance(guint done, guint total, GError **error)
{
    return gpss_progress_advance_stage(C_("progress", "Drawing"), done, total, error);
}

bool gpss_progress_advance_stage(const char *stage, gsize done, gsize total, GError **error)
{
    GpssProgress *self = g_private_get(&current);
    if (self && self->tell && g_get_monotonic_time() - self->told_at >= TELLING_INTERVAL) {
        double fraction = (double)done / (double)MAX(total, 1);
        /* Translators: as in "Drawing: 40% done". */
        g_autofree char *text =
            g_strdup_printf(_("%s: %s%% done"), stage, gpss_number_prose(100 * fraction, 0).text);
        self->told_at = g_get_monotonic_time();
        self->tell(text, fraction, self->data);
    }
    return gpss_progress_check(error);
}
