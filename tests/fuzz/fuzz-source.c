#include "fuzz/targets.h"
#include "source/rtf.h"
#include "source/source.h"

/* Any file: what is read is UTF-8, and a container that is saved reads back the same. */
void fuzz_container(const char *data, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GpssSource) source = gpss_source_decode(bytes, "input", NULL, &error);

    g_assert_true(!source != !error);
    g_assert_true(g_utf8_validate(source ? source->text : error->message, -1, NULL));
    if (!source || source->format.kind == GPSS_SOURCE_PLAIN)
        return;

    g_autoptr(GBytes) saved = gpss_source_encode(&source->format, source->text, NULL);
    g_autoptr(GpssSource) again = gpss_source_decode(saved, "saved", NULL, NULL);
    g_assert_nonnull(again);
    g_assert_cmpstr(again->text, ==, source->text);
}

void fuzz_rtf(const char *data, gsize size)
{
    g_autoptr(GString) document = g_string_new(GPSS_RTF_MARK);

    g_string_append_len(document, data, (gssize)size);
    fuzz_container(document->str, document->len);
}
