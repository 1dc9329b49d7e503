/* GPSS World's own files: a binary header, RTF, and a NUL. docs/files.md has the layout. */
#pragma once

#include "source/source.h"

typedef struct {
    GpssSourceKind kind;
    gsize rtf_start;
    bool header_is_sound;
} GpssContainer;

/* False if the bytes are no container. If its RTF is lost, `rtf_start` is `size`. */
bool gpss_container_find(const char *data, gsize size, GpssContainer *container);

bool gpss_container_is_simulation(const char *data, gsize size);

/* The header of a model with GPSS World's default settings. */
void gpss_container_append_default_header(GString *out);
