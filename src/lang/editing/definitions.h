/* The table of definitions: what each element of a model stands for, as its comments tell. */
#pragma once

#include "lang/edit.h"

typedef struct {
    char *name;       /* as the author spells it */
    const char *kind; /* in the user's language */
    char *statement;  /* the one that tells most about it; or NULL */
    char *meaning;    /* the author's words, or NULL */
    char *reading;    /* that statement read back in words, for want of those; or NULL */

    /* A new meaning takes the place of `place`, after `prefix` and before `suffix`. */
    GpssSpan place;
    char *prefix;
    const char *suffix;
} GpssDefinition;

/* GpssDefinition: the segments, then the entities by kind and name, the user variables and the
 * procedures. A meaning is taken from the first of these that there is: a legend such as
 * "; Quay - containers that wait", the comment on or above a line that defines the element, the
 * heading of a segment, and the comment on a block that acts on the element. */
GPtrArray *gpss_definitions_new(const GpssModel *model);

/* Adds the edit that writes the meaning into the model, as a comment. */
void gpss_definition_set_meaning(const GpssDefinition *definition, const char *meaning,
                                 GpssEdits *edits);
