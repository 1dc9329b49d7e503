/* The text that a word processor shows in the body of an RTF document, with changes accepted. */
#pragma once

#include <glib.h>

#define GPSS_RTF_MARK "{\\rtf1"

enum {
    GPSS_RTF_MAX_DEPTH = 1000
};

/* UTF-8 with LF line ends; `name` is for messages. */
char *gpss_rtf_read(const char *rtf, gsize size, const char *name, GError **error);

/* Appends a document in the font and with the tab stops that GPSS World uses. */
void gpss_rtf_write(GString *out, const char *text);
