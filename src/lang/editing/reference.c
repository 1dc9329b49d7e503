#include "lang/editing/reference.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "lang/editing/help.h"
#include "lang/editing/hint.h"

typedef struct {
    const char *id, *title, *summary, *details, *example;
    struct {
        const char *term, *text;
    } rows[12];
} Article;

static const Article articles[] = {
#define ARTICLE(id, title, summary, details, example, ...)                                         \
    {id, title, summary, details, example, {__VA_ARGS__}},
#include "lang/editing/help-articles.def"
};

static void clear_row(gpointer row)
{
    g_free(((GpssTopicRow *)row)->term);
}

static void free_topic(gpointer data)
{
    GpssTopic *topic = data;

    g_free(topic->id);
    g_free(topic->signature);
    g_array_unref(topic->rows);
    g_free(topic);
}

static GpssTopic *add_topic(GPtrArray *reference, const char *section, const char *page,
                            GpssTopic content)
{
    GpssTopic *topic = g_memdup2(&content, sizeof content);

    topic->id = g_strconcat(section, "/", page, NULL);
    topic->title = topic->title ? topic->title : page;
    topic->rows = gpss_array_new(sizeof(GpssTopicRow), clear_row);
    g_ptr_array_add(reference, topic);
    return topic;
}

/* It takes `term` over. */
static void add_row(GpssTopic *topic, char *term, const char *name, const char *text)
{
    GpssTopicRow row = {term, name, text};

    g_array_append_val(topic->rows, row);
}

static void add_article(GPtrArray *reference, const Article *article)
{
    GpssTopic *topic =
        add_topic(reference, "article", article->id,
                  (GpssTopic){
                      .chapter = _("The language"),
                      .title = g_dpgettext2(GETTEXT_PACKAGE, "article", article->title),
                      .summary = _(article->summary),
                      .details = _(article->details),
                      .example = article->example,
                  });

    for (int i = 0; article->rows[i].term; i++)
        add_row(topic, g_strdup(article->rows[i].term), NULL, _(article->rows[i].text));
}

static void add_keyword_rows(GpssTopic *topic, GpssVerb verb, GpssKeywordSet keywords,
                             const char *prefix)
{
    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++) {
        if (keywords & GPSS_KEYWORD_BIT(keyword))
            add_row(topic, g_strconcat(prefix, " = ", gpss_keyword_name(keyword), NULL), NULL,
                    _(gpss_help_keyword_in(verb, keyword)));
    }
}

static void add_verb(GPtrArray *reference, GpssVerb verb)
{
    const GpssVerbInfo *info = gpss_verb_info(verb);
    const GpssVerbHelp *help = gpss_help_verb(verb);
    g_autofree char *synopsis = gpss_verb_dup_synopsis(verb);
    GpssTopic *topic =
        add_topic(reference, "verb", info->name,
                  (GpssTopic){
                      .chapter = gpss_help_chapter_title(help->chapter),
                      .signature = g_strconcat(info->needs_label ? "Name " : "", synopsis, NULL),
                      .summary = _(help->summary),
                      .details = _(help->details),
                      .example = help->example,
                  });

    add_keyword_rows(topic, verb, info->operators, "O");
    for (int i = 0; i < gpss_verb_count_operands(verb); i++)
        add_row(topic, g_strdup_printf("%c", 'A' + i), gpss_help_operand_name(verb, i),
                _(help->operands[i].text));
    /* Any other verb explains its few words with the operand. */
    if (verb == GPSS_VERB_TRANSFER)
        add_keyword_rows(topic, verb, info->operands[0].keywords, "A");
}

static void add_builtin(GPtrArray *reference, GpssBuiltin builtin)
{
    const GpssBuiltinHelp *help = gpss_help_builtin(builtin);
    GpssTopic *topic = add_topic(reference, "procedure", gpss_builtin_name(builtin),
                                 (GpssTopic){
                                     .chapter = gpss_help_chapter_title(help->chapter),
                                     .signature = gpss_help_builtin_signature(builtin),
                                     .summary = _(help->summary),
                                     .example = help->example,
                                 });

    for (int i = 0; help->arguments[i]; i++)
        add_row(topic, gpss_help_argument_name(builtin, i), NULL, _(help->arguments[i]));
}

static void add_chapter(GPtrArray *reference, GpssChapter chapter)
{
    for (int i = 0; i < GPSS_N_VERBS; i++) {
        if (gpss_help_verb(gpss_help_verb_order[i])->chapter == chapter)
            add_verb(reference, gpss_help_verb_order[i]);
    }
    for (GpssBuiltin builtin = 1; builtin < GPSS_N_BUILTINS; builtin++) {
        if (gpss_help_builtin(builtin)->chapter == chapter)
            add_builtin(reference, builtin);
    }
}

GPtrArray *gpss_reference_new(void)
{
    GPtrArray *reference = g_ptr_array_new_with_free_func(free_topic);

    for (size_t i = 0; i < G_N_ELEMENTS(articles); i++)
        add_article(reference, &articles[i]);
    for (GpssChapter chapter = 0; chapter < GPSS_N_CHAPTERS; chapter++)
        add_chapter(reference, chapter);
    for (GpssSna sna = 0; sna < GPSS_N_SNAS; sna++)
        add_topic(reference, "sna", gpss_sna_name(sna),
                  (GpssTopic){
                      .chapter = _("System numerical attributes"),
                      .signature = gpss_help_sna_signature(sna),
                      .summary = _(gpss_help_sna(sna)),
                      .see_also = "article/attributes",
                  });
    for (GpssKeyword keyword = 1; keyword < GPSS_N_KEYWORDS; keyword++)
        add_topic(reference, "word", gpss_keyword_name(keyword),
                  (GpssTopic){
                      .chapter = _("Operator and operand words"),
                      .summary = _(gpss_help_keyword(keyword)),
                  });
    return reference;
}

const GpssTopic *gpss_reference_find(const GPtrArray *reference, const char *id)
{
    for (guint i = 0; i < reference->len; i++) {
        const GpssTopic *topic = reference->pdata[i];

        if (g_str_equal(topic->id, id))
            return topic;
    }
    return NULL;
}

const GpssTopic *gpss_reference_find_at(const GPtrArray *reference, const GpssPlace *place)
{
    g_auto(GpssHint) hint = {0};

    /* The page of the verb lists its words, and says much more than theirs. */
    if (gpss_hint_for_word(place, &hint) && !g_str_has_prefix(hint.topic, "word/"))
        return gpss_reference_find(reference, hint.topic);
    if (place->builtin || place->kind == GPSS_PLACE_OPERATOR || place->kind == GPSS_PLACE_OPERAND) {
        g_autofree char *id =
            place->builtin ? g_strconcat("procedure/", gpss_builtin_name(place->builtin), NULL)
                           : g_strconcat("verb/", gpss_verb_name(place->verb), NULL);
        return gpss_reference_find(reference, id);
    }
    if (place->kind == GPSS_PLACE_POINTS)
        return gpss_reference_find(reference, "verb/FUNCTION");
    return gpss_reference_find(reference, place->kind == GPSS_PLACE_PLUS ? "article/procedures"
                                                                         : "article/statements");
}
