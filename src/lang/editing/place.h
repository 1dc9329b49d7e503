/* What a position in the text is for. The translator drops a half-typed statement, so this reads
 * the text itself, and only as far as the position. */
#pragma once

#include "lang/syntax.h"

#include <glib.h>

typedef enum {
    GPSS_PLACE_TEXT, /* a comment or a string */
    GPSS_PLACE_HEAD, /* a label or a verb */
    GPSS_PLACE_OPERATOR,
    GPSS_PLACE_OPERAND,
    GPSS_PLACE_POINTS, /* of a FUNCTION */
    GPSS_PLACE_PLUS,
} GpssPlaceKind;

typedef struct {
    GpssPlaceKind kind;
    int32_t file; /* of the model; 0 unless the caller sets it */
    int line;
    bool has_label;

    /* Past the verb. */
    GpssVerb verb;
    GpssKeyword op;
    GpssKeyword mode; /* the word that operand A is, or NONE */
    int operand;      /* 0 is A */
    bool filled;      /* the operand is written already, and blanks have followed it */
    bool nested;      /* inside parentheses */

    /* The innermost call of a library procedure, or NONE. */
    GpssBuiltin builtin;
    int argument;

    /* After "Q$" or "Q*". */
    bool in_sna, indirect;
    GpssSna sna;

    char word[64]; /* the word that touches the position, in upper case; or empty */
    int typed;     /* how much of it is before the position */
    char follower; /* the character after it */
} GpssPlace;

/* The position is before that column. Lines and columns count from 1, in characters. */
GpssPlace gpss_place_find(const char *text, int line, int column);

/* What the language expects of the operand at a place of kind OPERAND. */
GpssOperandInfo gpss_place_describe_operand(const GpssPlace *place);
