/* Ready-made pieces of a model. */
#pragma once

#include <glib.h>

typedef struct {
    const char *id;    /* also the word that completes to it */
    const char *title; /* untranslated */
    /* Whole lines. {1:Text} is a field with its first value, and {1} repeats it. */
    const char *body;
} GpssSnippet;

/* They end with an empty one. */
extern const GpssSnippet gpss_snippets[];

const GpssSnippet *gpss_snippet_find(const char *id);
