/* What the words of the language mean. The text is untranslated: pass it through _(). */
#pragma once

#include "lang/syntax.h"

typedef enum {
    GPSS_CHAPTER_LIFE,
    GPSS_CHAPTER_FACILITIES,
    GPSS_CHAPTER_STORAGES,
    GPSS_CHAPTER_STATISTICS,
    GPSS_CHAPTER_ROUTING,
    GPSS_CHAPTER_ATTRIBUTES,
    GPSS_CHAPTER_DATA,
    GPSS_CHAPTER_FAMILY,
    GPSS_CHAPTER_CHAINS,
    GPSS_CHAPTER_GROUPS,
    GPSS_CHAPTER_STREAMS,
    GPSS_CHAPTER_DEFINITIONS,
    GPSS_CHAPTER_CONTROL,
    GPSS_CHAPTER_DISTRIBUTIONS,
    GPSS_CHAPTER_MATHS,
    GPSS_CHAPTER_STRINGS,
    GPSS_CHAPTER_QUERIES,
    GPSS_CHAPTER_FILES,
    GPSS_CHAPTER_EXPERIMENTS,
    GPSS_CHAPTER_EXTERNAL,
    GPSS_N_CHAPTERS
} GpssChapter;

typedef struct {
    const char *name; /* see gpss_help_operand_name() */
    const char *text;
} GpssOperandHelp;

typedef struct {
    GpssChapter chapter;
    const char *summary, *details;
    const char *example; /* model text */
    GpssOperandHelp operands[GPSS_MAX_OPERANDS];
} GpssVerbHelp;

typedef struct {
    GpssChapter chapter;
    const char *summary;
    const char *example;       /* model text, or NULL */
    const char *arguments[10]; /* up to the first NULL */
} GpssBuiltinHelp;

/* The verbs in the order to learn them: SEIZE, RELEASE, PREEMPT... */
extern const GpssVerb gpss_help_verb_order[GPSS_N_VERBS];

const GpssVerbHelp *gpss_help_verb(GpssVerb verb);
const GpssBuiltinHelp *gpss_help_builtin(GpssBuiltin builtin);
const char *gpss_help_sna(GpssSna sna);
/* Every meaning of the word; and the one that it has in that statement. */
const char *gpss_help_keyword(GpssKeyword keyword);
const char *gpss_help_keyword_in(GpssVerb verb, GpssKeyword keyword);

/* These two are translated already. */
const char *gpss_help_chapter_title(GpssChapter chapter);
const char *gpss_help_operand_name(GpssVerb verb, int operand);

/* "Normal(Stream,Mean,StdDev)", "StdDev", "Q$Name". */
char *gpss_help_builtin_signature(GpssBuiltin builtin);
char *gpss_help_argument_name(GpssBuiltin builtin, int argument);
char *gpss_help_sna_signature(GpssSna sna);
