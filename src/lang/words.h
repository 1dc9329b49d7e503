/* The words of the language, numbered from the tables that describe them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GPSS_MAX_OPERANDS = 8
};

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

typedef enum {
    GPSS_PLUS_WORD_NONE,
    GPSS_PLUS_WORD_BEGIN,
    GPSS_PLUS_WORD_DO,
    GPSS_PLUS_WORD_ELSE,
    GPSS_PLUS_WORD_END,
    GPSS_PLUS_WORD_EXPERIMENT,
    GPSS_PLUS_WORD_GOTO,
    GPSS_PLUS_WORD_IF,
    GPSS_PLUS_WORD_PROCEDURE,
    GPSS_PLUS_WORD_RETURN,
    GPSS_PLUS_WORD_TEMPORARY,
    GPSS_PLUS_WORD_THEN,
    GPSS_PLUS_WORD_WHILE,
    GPSS_N_PLUS_WORDS
} GpssPlusWord;

typedef uint64_t GpssKeywordSet;
#define GPSS_KEYWORD_BIT(keyword) ((GpssKeywordSet)1 << (keyword))

/* What an operand is for. */
typedef enum {
    GPSS_ROLE_NONE,          /* the verb has no such operand */
    GPSS_ROLE_VALUE,         /* stored or written, of any type */
    GPSS_ROLE_NUMBER,        /* used as a number */
    GPSS_ROLE_TIME,          /* a number from 0 */
    GPSS_ROLE_COUNT,         /* a whole number from 0 */
    GPSS_ROLE_POSITIVE,      /* a whole number from 1 */
    GPSS_ROLE_ENTITY,        /* the name or number of an entity or parameter */
    GPSS_ROLE_DESTINATION,   /* a block that a transaction is sent to */
    GPSS_ROLE_USER_VARIABLE, /* a plain name */
    GPSS_ROLE_KEYWORD,       /* one of its keywords, and nothing else */
    GPSS_ROLE_SNA_CLASS,     /* Q, FR... with no entity */
    GPSS_ROLE_EXPRESSION,    /* needs no outer parentheses */
    GPSS_ROLE_FUNCTION_TYPE, /* C24, D3... */
    GPSS_ROLE_UNUSED,        /* may be written, but is not in the tree */
} GpssRole;

typedef struct {
    GpssRole role;
    GpssEntityKind entity; /* what a name here names; BLOCK for a destination */
    bool required;
    GpssKeywordSet keywords; /* that may stand here instead */
} GpssOperandInfo;

typedef struct {
    const char *name;
    bool is_block;
    bool needs_label;
    GpssEntityKind defines; /* what the label of a command names; NONE for a user variable */
    bool takes_sign;        /* + or - after operand A */
    bool needs_operator;
    GpssKeywordSet operators;
    GpssOperandInfo operands[GPSS_MAX_OPERANDS];
} GpssVerbInfo;

typedef enum {
    GPSS_FAMILY_MATHEMATICS,
    GPSS_FAMILY_QUERY,
    GPSS_FAMILY_STRING,
    GPSS_FAMILY_UTILITY,
    GPSS_FAMILY_STREAM,
    GPSS_FAMILY_EXTERNAL,
    GPSS_FAMILY_DISTRIBUTION,
} GpssBuiltinFamily;

/* All that one spelling can mean: QUEUE is a verb, R both an SNA class and a keyword. */
typedef struct {
    bool is_verb, is_sna;
    GpssVerb verb;
    GpssSna sna; /* a class such as Q, or a whole SNA such as AC1 */
    GpssKeyword keyword;
    GpssBuiltin builtin;
    GpssPlusWord plus;
} GpssWord;

/* Looks `size` bytes up, in any case. Never NULL: any other word means nothing. */
const GpssWord *gpss_word_find(const char *text, size_t size);
/* Whether it is a class joined to a number, such as Q12. `digits` gets the number's offset. */
bool gpss_word_is_numbered_sna(const char *text, size_t size, GpssSna *sna, size_t *digits);
/* Whether it cannot be a name, being a verb, a PLUS word, an SNA or an SNA class. */
bool gpss_word_is_reserved(const char *text, size_t size);

const GpssVerbInfo *gpss_verb_info(GpssVerb verb);
int32_t gpss_verb_count_operands(GpssVerb verb);
/* "TEST O A,B,[C]" */
char *gpss_verb_dup_synopsis(GpssVerb verb);
/* "E, NE, G" */
char *gpss_keyword_set_to_text(GpssKeywordSet set);
/* The kind of entity that a logical operator tests, or NONE. */
GpssEntityKind gpss_keyword_entity(GpssKeyword keyword);
bool gpss_sna_needs_xact(GpssSna sna);
GpssBuiltinFamily gpss_builtin_family(GpssBuiltin builtin);
/* "Stream,Mean,StdDev" */
const char *gpss_builtin_arguments(GpssBuiltin builtin);
/* -1 if it takes any number. */
int32_t gpss_builtin_count_arguments(GpssBuiltin builtin);
const char *gpss_plus_word_name(GpssPlusWord word);
/* Whether an entity of this kind exists only once a command has defined it. */
bool gpss_entity_kind_needs_definition(GpssEntityKind kind);

const char *gpss_verb_name(GpssVerb verb);
bool gpss_verb_is_block(GpssVerb verb);
/* A server is a facility or a storage. */
bool gpss_verb_takes_server(GpssVerb verb);
bool gpss_verb_frees_server(GpssVerb verb);
const char *gpss_sna_name(GpssSna sna);
GpssEntityKind gpss_sna_entity(GpssSna sna);
const char *gpss_builtin_name(GpssBuiltin builtin);
const char *gpss_keyword_name(GpssKeyword keyword);
/* A relation as people write it, such as “≤”; “=” for NONE, and NULL for the other words. */
const char *gpss_keyword_sign(GpssKeyword keyword);
/* "facility", "queue"... in the user's language, in the nominative. */
const char *gpss_entity_kind_noun(GpssEntityKind kind);
