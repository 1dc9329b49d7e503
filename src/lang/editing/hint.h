/* Short explanations of what stands, or should stand, at a place. */
#pragma once

#include "lang/editing/place.h"

typedef struct {
    char *term;       /* "B", "Scale", "QT$Name" */
    char *topic;      /* the id of its page in the reference */
    const char *name; /* what the operand is called, or NULL */
    const char *text; /* translated */
} GpssHint;

/* The operand, argument or operator word that belongs at the place. False if there is none. */
bool gpss_hint_for_slot(const GpssPlace *place, GpssHint *hint);
/* The word of the language that stands there. False if it is none. */
bool gpss_hint_for_word(const GpssPlace *place, GpssHint *hint);
void gpss_hint_clear(GpssHint *hint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GpssHint, gpss_hint_clear)

/* The signature of the call or statement around the place, or NULL. */
char *gpss_hint_dup_signature(const GpssPlace *place);
