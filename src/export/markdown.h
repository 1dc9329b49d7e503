/* What writing Markdown shares with refreshing it. */
#pragma once

#include "export/formats.h"

/* The name of the text in its package. All the other files are pictures. */
#define GPSS_MARKDOWN_TEXT "text"

GpssPaperWriter gpss_paper_save_markdown;

/* Escapes whatever would be markup. */
void gpss_markdown_append_text(GString *out, const char *text);
/* How the file at `path` links to a picture in its folder. */
char *gpss_markdown_dup_picture_address(const char *path, const char *name);
bool gpss_markdown_save_pictures(const GpssPackage *package, const char *path, GError **error);
