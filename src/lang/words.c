#include "lang/words.h"

#include "base/i18n.h"
#include "base/lists.h"

/* The shorthand of verbs.def. */
#define K(id) GPSS_KEYWORD_BIT(GPSS_KEYWORD_##id)
#define RELATIONS (K(E) | K(NE) | K(G) | K(GE) | K(L) | K(LE))
#define EXTREMES (K(MIN) | K(MAX))
#define STATES                                                                                     \
    (K(U) | K(NU) | K(I) | K(NI) | K(FV) | K(FNV) | K(SE) | K(SNE) | K(SF) | K(SNF) | K(SV) |      \
     K(SNV) | K(LS) | K(LR))
#define NEED_OPERATOR(set) .needs_operator = true, .operators = (set)
#define MAY_OPERATOR(set) .operators = (set)
#define DEFINES(kind) .needs_label = true, .defines = GPSS_ENTITY_##kind
#define SIGNED .takes_sign = true
#define OPERANDS(...) .operands = {__VA_ARGS__}
#define NO_OPERANDS .operands = {{GPSS_ROLE_NONE}}
/* clang-format off */
#define NEED(...) {.required = true, __VA_ARGS__}
#define MAY(...) {__VA_ARGS__}
/* clang-format on */
#define OF(kind) .role = GPSS_ROLE_ENTITY, .entity = GPSS_ENTITY_##kind
#define DESTINATION .role = GPSS_ROLE_DESTINATION, .entity = GPSS_ENTITY_BLOCK
#define WORDS(set) .keywords = (set)
#define ONLY(set) .role = GPSS_ROLE_KEYWORD, WORDS(set)
#define ON_OFF ONLY(K(ON) | K(OFF))
#define VALUE .role = GPSS_ROLE_VALUE
#define NUMBER .role = GPSS_ROLE_NUMBER
#define TIME .role = GPSS_ROLE_TIME
#define COUNT .role = GPSS_ROLE_COUNT
#define POSITIVE .role = GPSS_ROLE_POSITIVE
#define USER_VARIABLE .role = GPSS_ROLE_USER_VARIABLE
#define SNA_CLASS .role = GPSS_ROLE_SNA_CLASS
#define EXPRESSION .role = GPSS_ROLE_EXPRESSION
#define FUNCTION_TYPE .role = GPSS_ROLE_FUNCTION_TYPE
#define UNUSED .role = GPSS_ROLE_UNUSED

G_STATIC_ASSERT(GPSS_N_KEYWORDS <= 64);

static const GpssVerbInfo verbs[] = {
#define BLOCK(id, ...) {.name = #id, .is_block = true, __VA_ARGS__},
#define COMMAND(id, ...) {.name = #id, __VA_ARGS__},
#include "lang/verbs.def"
};

static const struct {
    const char *name;
    GpssEntityKind entity;
    bool needs_xact;
} snas[] = {
#define SNA(id, entity, needs_xact) {#id, GPSS_ENTITY_##entity, needs_xact},
#include "lang/snas.def"
};

static const struct {
    const char *name;
    GpssBuiltinFamily family;
    const char *arguments;
} builtins[] = {
    {"", GPSS_FAMILY_UTILITY, ""},
#define BUILTIN(id, name, family, arguments) {name, GPSS_FAMILY_##family, arguments},
#include "lang/builtins.def"
};

static const struct {
    const char *name;
    GpssEntityKind entity;
} keywords[] = {
    {"", GPSS_ENTITY_NONE},
#define KEYWORD(id, entity) {#id, GPSS_ENTITY_##entity},
#include "lang/keywords.def"
};

static const char *const plus_words[GPSS_N_PLUS_WORDS] = {
    [GPSS_PLUS_WORD_NONE] = "",
    [GPSS_PLUS_WORD_BEGIN] = "BEGIN",
    [GPSS_PLUS_WORD_DO] = "DO",
    [GPSS_PLUS_WORD_ELSE] = "ELSE",
    [GPSS_PLUS_WORD_END] = "END",
    [GPSS_PLUS_WORD_EXPERIMENT] = "EXPERIMENT",
    [GPSS_PLUS_WORD_GOTO] = "GOTO",
    [GPSS_PLUS_WORD_IF] = "IF",
    [GPSS_PLUS_WORD_PROCEDURE] = "PROCEDURE",
    [GPSS_PLUS_WORD_RETURN] = "RETURN",
    [GPSS_PLUS_WORD_TEMPORARY] = "TEMPORARY",
    [GPSS_PLUS_WORD_THEN] = "THEN",
    [GPSS_PLUS_WORD_WHILE] = "WHILE",
};

enum {
    LONGEST_WORD = 23
};

static GpssWord *add_word(GHashTable *dictionary, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    GpssWord *word = g_hash_table_lookup(dictionary, key);

    if (!word) {
        word = g_new0(GpssWord, 1);
        g_hash_table_insert(dictionary, g_steal_pointer(&key), word);
    }
    return word;
}

static void *build_dictionary(void *unused)
{
    GHashTable *dictionary = g_hash_table_new(g_str_hash, g_str_equal);

    for (GpssVerb verb = 0; verb < GPSS_N_VERBS; verb++) {
        GpssWord *word = add_word(dictionary, verbs[verb].name);
        word->is_verb = true;
        word->verb = verb;
    }
    for (GpssSna sna = 0; sna < GPSS_N_SNAS; sna++) {
        GpssWord *word = add_word(dictionary, snas[sna].name);
        word->is_sna = true;
        word->sna = sna;
    }
    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++)
        add_word(dictionary, keywords[keyword].name)->keyword = keyword;
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++)
        add_word(dictionary, builtins[builtin].name)->builtin = builtin;
    for (GpssPlusWord plus = 1; plus < GPSS_N_PLUS_WORDS; plus++)
        add_word(dictionary, plus_words[plus])->plus = plus;
    return dictionary;
}

const GpssWord *gpss_word_find(const char *text, size_t size)
{
    static const GpssWord meaningless;
    static GOnce once = G_ONCE_INIT;
    char key[LONGEST_WORD + 1];

    if (size == 0 || size > LONGEST_WORD)
        return &meaningless;
    for (size_t i = 0; i < size; i++)
        key[i] = g_ascii_toupper(text[i]);
    key[size] = '\0';

    const GpssWord *word = g_hash_table_lookup(g_once(&once, build_dictionary, NULL), key);
    return word ? word : &meaningless;
}

bool gpss_word_is_numbered_sna(const char *text, size_t size, GpssSna *sna, size_t *digits)
{
    size_t letters = size;
    bool positive = false;

    for (; letters > 0 && g_ascii_isdigit(text[letters - 1]); letters--)
        positive |= text[letters - 1] != '0';
    if (!positive)
        return false;

    const GpssWord *word = gpss_word_find(text, letters);
    if (!word->is_sna || snas[word->sna].entity == GPSS_ENTITY_NONE)
        return false;
    if (sna)
        *sna = word->sna;
    if (digits)
        *digits = letters;
    return true;
}

bool gpss_word_is_reserved(const char *text, size_t size)
{
    const GpssWord *word = gpss_word_find(text, size);

    return word->is_verb || word->is_sna || word->plus ||
           gpss_word_is_numbered_sna(text, size, NULL, NULL);
}

const GpssVerbInfo *gpss_verb_info(GpssVerb verb)
{
    return &verbs[verb];
}

const char *gpss_verb_name(GpssVerb verb)
{
    return verbs[verb].name;
}

bool gpss_verb_is_block(GpssVerb verb)
{
    return verbs[verb].is_block;
}

bool gpss_verb_takes_server(GpssVerb verb)
{
    return verb == GPSS_VERB_SEIZE || verb == GPSS_VERB_PREEMPT || verb == GPSS_VERB_ENTER;
}

bool gpss_verb_frees_server(GpssVerb verb)
{
    return verb == GPSS_VERB_RELEASE || verb == GPSS_VERB_RETURN || verb == GPSS_VERB_LEAVE;
}

int32_t gpss_verb_count_operands(GpssVerb verb)
{
    int32_t count = 0;

    while (count < GPSS_MAX_OPERANDS && verbs[verb].operands[count].role != GPSS_ROLE_NONE)
        count++;
    return count;
}

char *gpss_verb_dup_synopsis(GpssVerb verb)
{
    const GpssVerbInfo *info = &verbs[verb];
    GString *text = g_string_new(info->name);

    if (info->operators)
        g_string_append(text, info->needs_operator ? " O" : " [O]");
    for (int32_t i = 0; i < gpss_verb_count_operands(verb); i++) {
        g_string_append_c(text, i == 0 ? ' ' : ',');
        if (info->operands[i].required)
            g_string_append_c(text, (char)('A' + i));
        else if (info->operands[i].role != GPSS_ROLE_UNUSED)
            g_string_append_printf(text, "[%c]", 'A' + i);
    }
    return g_string_free(text, FALSE);
}

const char *gpss_sna_name(GpssSna sna)
{
    return snas[sna].name;
}

GpssEntityKind gpss_sna_entity(GpssSna sna)
{
    return snas[sna].entity;
}

bool gpss_sna_needs_xact(GpssSna sna)
{
    return snas[sna].needs_xact;
}

const char *gpss_builtin_name(GpssBuiltin builtin)
{
    return builtins[builtin].name;
}

GpssBuiltinFamily gpss_builtin_family(GpssBuiltin builtin)
{
    return builtins[builtin].family;
}

const char *gpss_builtin_arguments(GpssBuiltin builtin)
{
    return builtins[builtin].arguments;
}

int32_t gpss_builtin_count_arguments(GpssBuiltin builtin)
{
    const char *arguments = builtins[builtin].arguments;
    int32_t count = 1;

    if (g_str_has_suffix(arguments, "..."))
        return -1;
    for (const char *at = arguments; *at; at++)
        count += *at == ',';
    return count;
}

const char *gpss_keyword_name(GpssKeyword keyword)
{
    return keywords[keyword].name;
}

const char *gpss_keyword_sign(GpssKeyword keyword)
{
    static const char *const signs[GPSS_N_KEYWORDS] = {
        [GPSS_KEYWORD_NONE] = "=", [GPSS_KEYWORD_E] = "=",  [GPSS_KEYWORD_NE] = "≠",
        [GPSS_KEYWORD_G] = ">",    [GPSS_KEYWORD_GE] = "≥", [GPSS_KEYWORD_L] = "<",
        [GPSS_KEYWORD_LE] = "≤",
    };
    return signs[keyword];
}

GpssEntityKind gpss_keyword_entity(GpssKeyword keyword)
{
    return keywords[keyword].entity;
}

char *gpss_keyword_set_to_text(GpssKeywordSet set)
{
    GString *text = g_string_new(NULL);

    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++) {
        if (set & GPSS_KEYWORD_BIT(keyword))
            gpss_list_append(text, ", ", "%s", keywords[keyword].name);
    }
    return g_string_free(text, FALSE);
}

const char *gpss_plus_word_name(GpssPlusWord word)
{
    return plus_words[word];
}

bool gpss_entity_kind_needs_definition(GpssEntityKind kind)
{
    return kind == GPSS_ENTITY_STORAGE || kind == GPSS_ENTITY_TABLE || kind == GPSS_ENTITY_MATRIX ||
           kind == GPSS_ENTITY_FUNCTION || kind == GPSS_ENTITY_VARIABLE;
}

const char *gpss_entity_kind_noun(GpssEntityKind kind)
{
    static const char *const nouns[GPSS_N_ENTITY_KINDS] = {
        [GPSS_ENTITY_NONE] = NC_("entity", "user variable"),
        [GPSS_ENTITY_BLOCK] = NC_("entity", "block"),
        [GPSS_ENTITY_FACILITY] = NC_("entity", "facility"),
        [GPSS_ENTITY_QUEUE] = NC_("entity", "queue"),
        [GPSS_ENTITY_STORAGE] = NC_("entity", "storage"),
        [GPSS_ENTITY_TABLE] = NC_("entity", "table"),
        [GPSS_ENTITY_CHAIN] = NC_("entity", "user chain"),
        [GPSS_ENTITY_XACT_GROUP] = NC_("entity", "transaction group"),
        [GPSS_ENTITY_NUMERIC_GROUP] = NC_("entity", "numeric group"),
        [GPSS_ENTITY_SWITCH] = NC_("entity", "logic switch"),
        [GPSS_ENTITY_SAVEVALUE] = NC_("entity", "savevalue"),
        [GPSS_ENTITY_MATRIX] = NC_("entity", "matrix"),
        [GPSS_ENTITY_FUNCTION] = NC_("entity", "function"),
        [GPSS_ENTITY_VARIABLE] = NC_("entity", "variable"),
        [GPSS_ENTITY_RANDOM] = NC_("entity", "random number generator"),
        [GPSS_ENTITY_DATA_STREAM] = NC_("entity", "data stream"),
        [GPSS_ENTITY_PARAMETER] = NC_("entity", "parameter"),
    };

    return g_dpgettext2(GETTEXT_PACKAGE, "entity", nouns[kind]);
}
