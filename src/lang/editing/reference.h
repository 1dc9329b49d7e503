/* The language reference, in the user's language: the parser's tables joined with the help. */
#pragma once

#include "lang/editing/place.h"

typedef struct {
    char *term;       /* model text, such as the operand's letter */
    const char *name; /* what it is called, or NULL */
    const char *text;
} GpssTopicRow;

typedef struct {
    char *id; /* "verb/ADVANCE", "sna/QT", "word/BOTH", "procedure/Normal", "article/names" */
    const char *chapter;
    const char *title;
    char *signature; /* or NULL, as may be the details and the example */
    const char *summary, *details, *example;
    GArray *rows;         /* GpssTopicRow */
    const char *see_also; /* the id of a topic that completes this one, or NULL */
} GpssTopic;

/* Every GpssTopic, in the order of reading. */
GPtrArray *gpss_reference_new(void);

const GpssTopic *gpss_reference_find(const GPtrArray *reference, const char *id);
/* The topic about the word at a place or, failing that, about its statement. Never NULL. */
const GpssTopic *gpss_reference_find_at(const GPtrArray *reference, const GpssPlace *place);

/* The topics that hold every word of the query, or a synonym in either language; best first. */
GPtrArray *gpss_reference_search(const GPtrArray *reference, const char *query);

char *gpss_reference_to_markdown(const GPtrArray *reference);
