/* The words of the language, numbered from the tables that describe them. */
#pragma once

#include <stdbool.h>

typedef enum {
    GPSS_ENTITY_NONE,
    GPSS_ENTITY_BLOCK,
    GPSS_ENTITY_FACILITY,
    GPSS_ENTITY_QUEUE,
    GPSS_ENTITY_STORAGE,
    GPSS_ENTITY_TABLE, /* TABLE and QTABLE share one numbering */
    GPSS_ENTITY_CHAIN,
    GPSS_ENTITY_XACT_GROUP,
    GPSS_ENTITY_NUMERIC_GROUP,
    GPSS_ENTITY_SWITCH,
    GPSS_ENTITY_SAVEVALUE,
    GPSS_ENTITY_MATRIX,
    GPSS_ENTITY_FUNCTION,
    GPSS_ENTITY_VARIABLE, /* so do the three kinds of variable */
    GPSS_ENTITY_RANDOM,
    GPSS_ENTITY_DATA_STREAM,
    GPSS_ENTITY_PARAMETER,
    GPSS_N_ENTITY_KINDS
} GpssEntityKind;

typedef enum {
#define BLOCK(id, ...) GPSS_VERB_##id,
#define COMMAND(id, ...) GPSS_VERB_##id,
#include "lang/verbs.def"
#undef BLOCK
#undef COMMAND
    GPSS_N_VERBS
} GpssVerb;

typedef enum {
#define SNA(id, ...) GPSS_SNA_##id,
#include "lang/snas.def"
#undef SNA
    GPSS_N_SNAS
} GpssSna;

typedef enum {
    GPSS_BUILTIN_NONE,
#define BUILTIN(id, ...) GPSS_BUILTIN_##id,
#include "lang/builtins.def"
#undef BUILTIN
    GPSS_N_BUILTINS
} GpssBuiltin;

typedef enum {
    GPSS_KEYWORD_NONE,
#define KEYWORD(id, ...) GPSS_KEYWORD_##id,
#include "lang/keywords.def"
#undef KEYWORD
    GPSS_N_KEYWORDS
} GpssKeyword;

const char *gpss_verb_name(GpssVerb verb);
bool gpss_verb_is_block(GpssVerb verb);
const char *gpss_sna_name(GpssSna sna);
GpssEntityKind gpss_sna_entity(GpssSna sna);
const char *gpss_builtin_name(GpssBuiltin builtin);
const char *gpss_keyword_name(GpssKeyword keyword);
/* "facility", "queue"... in the user's language, in the nominative. */
const char *gpss_entity_kind_noun(GpssEntityKind kind);
