#include "lang/editing/hint.h"

#include "base/i18n.h"
#include "lang/editing/help.h"

#include <string.h>

static bool explain(GpssHint *hint, char *term, const char *text, const char *section,
                    const char *page)
{
    *hint = (GpssHint){.term = term, .topic = g_strconcat(section, "/", page, NULL), .text = text};
    return true;
}

static bool explain_sna(GpssHint *hint, GpssSna sna)
{
    return explain(hint, gpss_help_sna_signature(sna), _(gpss_help_sna(sna)), "sna",
                   gpss_sna_name(sna));
}

static bool explain_argument(const GpssPlace *place, GpssHint *hint)
{
    int count = gpss_builtin_count_arguments(place->builtin);
    int argument = count < 0 ? 0 : place->argument;

    return (count < 0 || argument < count) &&
           explain(hint, gpss_help_argument_name(place->builtin, argument),
                   _(gpss_help_builtin(place->builtin)->arguments[argument]), "procedure",
                   gpss_builtin_name(place->builtin));
}

bool gpss_hint_for_slot(const GpssPlace *place, GpssHint *hint)
{
    const GpssVerbHelp *help = gpss_help_verb(place->verb);
    const char *verb = gpss_verb_name(place->verb);

    if (place->builtin)
        return explain_argument(place, hint);
    if (place->kind == GPSS_PLACE_OPERATOR)
        return explain(hint, gpss_keyword_set_to_text(gpss_verb_info(place->verb)->operators),
                       _(help->details), "verb", verb);
    if (place->kind != GPSS_PLACE_OPERAND ||
        place->operand >= gpss_verb_count_operands(place->verb))
        return false;

    explain(hint, g_strdup_printf("%c", 'A' + place->operand),
            _(help->operands[place->operand].text), "verb", verb);
    hint->name = gpss_help_operand_name(place->verb, place->operand);
    return true;
}

static bool is_keyword_here(const GpssPlace *place, GpssKeyword keyword)
{
    GpssKeywordSet allowed = 0;

    if (place->kind == GPSS_PLACE_OPERATOR)
        allowed = gpss_verb_info(place->verb)->operators;
    else if (place->kind == GPSS_PLACE_OPERAND && !place->nested)
        allowed = gpss_place_describe_operand(place).keywords;
    return (allowed & GPSS_KEYWORD_BIT(keyword)) && place->follower != '$' &&
           place->follower != '*';
}

bool gpss_hint_for_word(const GpssPlace *place, GpssHint *hint)
{
    size_t size = strlen(place->word), digits;
    const GpssWord *word = gpss_word_find(place->word, size);
    GpssSna numbered;

    if (place->kind == GPSS_PLACE_TEXT || size == 0)
        return false;
    if (place->in_sna)
        return explain_sna(hint, place->sna);
    if (place->kind == GPSS_PLACE_HEAD && word->is_verb)
        return explain(hint, gpss_verb_dup_synopsis(word->verb),
                       _(gpss_help_verb(word->verb)->summary), "verb", place->word);
    if (word->plus)
        return explain(hint, g_strdup(place->word), _("A word of the PLUS language."), "article",
                       "procedures");
    if (place->kind == GPSS_PLACE_HEAD)
        return false;
    if (is_keyword_here(place, word->keyword))
        return explain(hint, g_strdup(place->word),
                       _(gpss_help_keyword_in(place->verb, word->keyword)), "word", place->word);
    if (word->is_sna)
        return explain_sna(hint, word->sna);
    if (gpss_word_is_numbered_sna(place->word, size, &numbered, &digits))
        return explain_sna(hint, numbered);
    return word->builtin && (place->follower == '(' || (place->follower == ' ' && place->nested)) &&
           explain(hint, gpss_help_builtin_signature(word->builtin),
                   _(gpss_help_builtin(word->builtin)->summary), "procedure",
                   gpss_builtin_name(word->builtin));
}

void gpss_hint_clear(GpssHint *hint)
{
    g_clear_pointer(&hint->term, g_free);
    g_clear_pointer(&hint->topic, g_free);
}

char *gpss_hint_dup_signature(const GpssPlace *place)
{
    if (place->builtin)
        return gpss_help_builtin_signature(place->builtin);
    if (place->kind == GPSS_PLACE_OPERATOR || place->kind == GPSS_PLACE_OPERAND)
        return gpss_verb_dup_synopsis(place->verb);
    return NULL;
}
