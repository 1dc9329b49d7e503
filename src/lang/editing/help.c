#include "lang/editing/help.h"

#include "base/i18n.h"

/* Each entry becomes a constant, and the parser's own lists then gather them. So the build fails
 * if a word has no help, or if there is help for a word that is gone. */

#define VERB(id, chapter, summary, details, example, ...)                                          \
    static const GpssVerbHelp verb_##id = {                                                        \
        GPSS_CHAPTER_##chapter, summary, details, example, {__VA_ARGS__}};
#include "lang/editing/help-verbs.def"

#define PROCEDURE(id, chapter, summary, example, ...)                                              \
    static const GpssBuiltinHelp builtin_##id = {                                                  \
        GPSS_CHAPTER_##chapter, summary, example, {__VA_ARGS__}};
#include "lang/editing/help-builtins.def"

#define SNA_HELP(id, text) static const char sna_##id[] = text;
#include "lang/editing/help-snas.def"

#define KEYWORD_HELP(id, text) static const char keyword_##id[] = text;
#include "lang/editing/help-keywords.def"

static const GpssVerbHelp *const verbs[] = {
#define BLOCK(id, ...) [GPSS_VERB_##id] = &verb_##id,
#define COMMAND(id, ...) [GPSS_VERB_##id] = &verb_##id,
#include "lang/verbs.def"
};

static const GpssBuiltinHelp *const builtins[] = {
#define BUILTIN(id, ...) [GPSS_BUILTIN_##id] = &builtin_##id,
#include "lang/builtins.def"
};

static const char *const snas[] = {
#define SNA(id, ...) [GPSS_SNA_##id] = sna_##id,
#include "lang/snas.def"
};

static const char *const keywords[] = {
#define KEYWORD(id, ...) [GPSS_KEYWORD_##id] = keyword_##id,
#include "lang/keywords.def"
};

const GpssVerb gpss_help_verb_order[GPSS_N_VERBS] = {
#undef VERB
#define VERB(id, ...) GPSS_VERB_##id,
#include "lang/editing/help-verbs.def"
};

static const char *const chapters[GPSS_N_CHAPTERS] = {
    [GPSS_CHAPTER_LIFE] = N_("Blocks: arrival, delay and departure"),
    [GPSS_CHAPTER_FACILITIES] = N_("Blocks: facilities"),
    [GPSS_CHAPTER_STORAGES] = N_("Blocks: storages"),
    [GPSS_CHAPTER_STATISTICS] = N_("Blocks: queues and tables"),
    [GPSS_CHAPTER_ROUTING] = N_("Blocks: routing"),
    [GPSS_CHAPTER_ATTRIBUTES] = N_("Blocks: attributes of a transaction"),
    [GPSS_CHAPTER_DATA] = N_("Blocks: stored values"),
    [GPSS_CHAPTER_FAMILY] = N_("Blocks: copies and assembly"),
    [GPSS_CHAPTER_CHAINS] = N_("Blocks: user chains"),
    [GPSS_CHAPTER_GROUPS] = N_("Blocks: groups"),
    [GPSS_CHAPTER_STREAMS] = N_("Blocks: data streams"),
    [GPSS_CHAPTER_DEFINITIONS] = N_("Commands: definitions"),
    [GPSS_CHAPTER_CONTROL] = N_("Commands: control"),
    [GPSS_CHAPTER_DISTRIBUTIONS] = N_("Library: distributions"),
    [GPSS_CHAPTER_MATHS] = N_("Library: mathematics"),
    [GPSS_CHAPTER_STRINGS] = N_("Library: strings"),
    [GPSS_CHAPTER_QUERIES] = N_("Library: other transactions"),
    [GPSS_CHAPTER_FILES] = N_("Library: data streams"),
    [GPSS_CHAPTER_EXPERIMENTS] = N_("Library: experiments"),
    [GPSS_CHAPTER_EXTERNAL] = N_("Library: external calls"),
};

const GpssVerbHelp *gpss_help_verb(GpssVerb verb)
{
    return verbs[verb];
}

const GpssBuiltinHelp *gpss_help_builtin(GpssBuiltin builtin)
{
    return builtins[builtin];
}

const char *gpss_help_sna(GpssSna sna)
{
    return snas[sna];
}

const char *gpss_help_keyword(GpssKeyword keyword)
{
    return keywords[keyword];
}

const char *gpss_help_keyword_in(GpssVerb verb, GpssKeyword keyword)
{
    /* The first row that fits is taken, and GPSS_N_VERBS fits any verb. */
    static const struct {
        GpssKeyword keyword;
        GpssVerb verb;
        const char *text;
    } meanings[] = {
        {GPSS_KEYWORD_I, GPSS_VERB_LOGIC, N_("Invert the switch.")},
        {GPSS_KEYWORD_I, GPSS_N_VERBS, N_("The facility is preempted.")},
        {GPSS_KEYWORD_MIN, GPSS_VERB_COUNT, N_("Count those that share the smallest value.")},
        {GPSS_KEYWORD_MAX, GPSS_VERB_COUNT, N_("Count those that share the largest value.")},
        {GPSS_KEYWORD_ALL, GPSS_VERB_TRANSFER,
         N_("To the first block from B to C that admits the transaction.")},
        {GPSS_KEYWORD_ALL, GPSS_N_VERBS, N_("No limit to the count.")},
        {GPSS_KEYWORD_ON, GPSS_VERB_CLEAR, N_("Zero the stored values too.")},
        {GPSS_KEYWORD_ON, GPSS_VERB_WRITE, N_("Insert the line.")},
        {GPSS_KEYWORD_ON, GPSS_N_VERBS, N_("Turn it on.")},
        {GPSS_KEYWORD_OFF, GPSS_VERB_CLEAR, N_("Keep the stored values.")},
        {GPSS_KEYWORD_OFF, GPSS_VERB_WRITE, N_("Replace the line.")},
        {GPSS_KEYWORD_OFF, GPSS_N_VERBS, N_("Turn it off.")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (meanings[i].keyword == keyword &&
            (meanings[i].verb == verb || meanings[i].verb == GPSS_N_VERBS))
            return meanings[i].text;
    return keywords[keyword];
}

const char *gpss_help_chapter_title(GpssChapter chapter)
{
    return _(chapters[chapter]);
}

const char *gpss_help_operand_name(GpssVerb verb, int operand)
{
    return g_dpgettext2(GETTEXT_PACKAGE, "operand", verbs[verb]->operands[operand].name);
}

char *gpss_help_builtin_signature(GpssBuiltin builtin)
{
    return g_strdup_printf("%s(%s)", gpss_builtin_name(builtin), gpss_builtin_arguments(builtin));
}

char *gpss_help_argument_name(GpssBuiltin builtin, int argument)
{
    g_auto(GStrv) names = g_strsplit(gpss_builtin_arguments(builtin), ",", -1);

    return g_strdup(names[argument]);
}

char *gpss_help_sna_signature(GpssSna sna)
{
    const char *ending = "$Name";

    if (gpss_sna_entity(sna) == GPSS_ENTITY_NONE)
        ending = "";
    else if (sna == GPSS_SNA_RN)
        ending = "1";
    else if (sna == GPSS_SNA_MX)
        ending = "$Name(Row,Column)";
    return g_strconcat(gpss_sna_name(sna), ending, NULL);
}
