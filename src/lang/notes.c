#include "lang/notes.h"

#include "base/i18n.h"
#include "lang/model.h"

GpssNotes gpss_notes_start(GpssArena *arena)
{
    return (GpssNotes){.arena = arena,
                       .diagnostics = g_array_new(FALSE, FALSE, sizeof(GpssDiagnostic))};
}

static int compare_places(const void *a, const void *b)
{
    return gpss_span_compare(((const GpssDiagnostic *)a)->span, ((const GpssDiagnostic *)b)->span);
}

const GpssDiagnostic *gpss_notes_finish(GpssNotes *notes, int32_t *count)
{
    g_autoptr(GArray) all = g_steal_pointer(&notes->diagnostics);

    g_array_sort(all, compare_places);
    *count = (int32_t)all->len;
    return gpss_arena_copy(notes->arena, all->data, all->len * sizeof(GpssDiagnostic));
}

bool gpss_notes_are_full(const GpssNotes *notes)
{
    return (int32_t)notes->diagnostics->len - notes->n_errors >= GPSS_MAX_WARNINGS;
}

G_GNUC_PRINTF(5, 0)
static void add(GpssNotes *notes, GpssSeverity severity, const char *code, GpssSpan span,
                const char *format, va_list args)
{
    notes->dropped = severity == GPSS_SEVERITY_WARNING && gpss_notes_are_full(notes);
    if (notes->dropped)
        return;

    GpssDiagnostic diagnostic = {
        .severity = severity,
        .code = code,
        .span = span,
        .message = gpss_arena_take(notes->arena, g_strdup_vprintf(format, args)),
        .remedy = "",
    };
    g_array_append_val(notes->diagnostics, diagnostic);
    notes->n_errors += severity == GPSS_SEVERITY_ERROR;
}

void gpss_notes_error(GpssNotes *notes, const char *code, GpssSpan span, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    add(notes, GPSS_SEVERITY_ERROR, code, span, format, args);
    va_end(args);
}

void gpss_notes_warn(GpssNotes *notes, const char *code, GpssSpan span, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    add(notes, GPSS_SEVERITY_WARNING, code, span, format, args);
    va_end(args);
}

static GpssDiagnostic *last(GpssNotes *notes)
{
    return &g_array_index(notes->diagnostics, GpssDiagnostic, notes->diagnostics->len - 1);
}

void gpss_notes_advise(GpssNotes *notes, const char *format, ...)
{
    va_list args;

    if (notes->dropped)
        return;
    va_start(args, format);
    last(notes)->remedy = gpss_arena_take(notes->arena, g_strdup_vprintf(format, args));
    va_end(args);
}

void gpss_notes_fix(GpssNotes *notes, GpssSpan span, const char *format, ...)
{
    va_list args;

    if (notes->dropped)
        return;
    va_start(args, format);
    last(notes)->fix = gpss_arena_take(notes->arena, g_strdup_vprintf(format, args));
    last(notes)->fix_span = span;
    va_end(args);
}

void gpss_notes_suggest(GpssNotes *notes, GpssSpan span, const char *text)
{
    gpss_notes_advise(notes, _("Did you mean %s?"), text);
    gpss_notes_fix(notes, span, "%s", text);
}

void gpss_notes_replace(GpssNotes *notes, GpssSpan span, const char *text)
{
    gpss_notes_advise(notes, _("Write %s instead."), text);
    gpss_notes_fix(notes, span, "%s", text);
}

GpssSpan gpss_span_start(GpssSpan span)
{
    return (GpssSpan){span.file, span.line, span.column, 0};
}

GpssSpan gpss_span_end(GpssSpan span)
{
    return (GpssSpan){span.file, span.line, span.column + span.length, 0};
}

GpssSpan gpss_span_join(GpssSpan first, GpssSpan last_span)
{
    if (first.line == last_span.line)
        first.length = MAX(0, last_span.column + last_span.length - first.column);
    return first;
}
