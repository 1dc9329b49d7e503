#include "lang/editing/reference.h"

#include <string.h>

/* Beginnings of words that name one thing. Courses differ in their terms, so both languages are
 * accepted, whichever the reference is in. */
static const char *const synonyms[] = {
    "transaction xact customer request транзак вимог заявк замовлен повідомлен",
    "facilit server пристр прилад окп одноканальн",
    "storage multichannel бкп багатоканальн пам'ят сховищ",
    "capacity місткіст місткост ємніст ємност",
    "queue черг реєстратор",
    "chain списо списк ланцюг",
    "savevalue збережуван зберігаєт комірк",
    "switch ключ перемикач",
    "table histogram таблиц гістограм",
    "sna сча",
    "assembly family сімейств ансамбл",
    "preempt interrupt захоп перерив",
    "spread half-width допуск півширин розмах",
    "utili використан завантажен",
    "exponential експоненц показников",
    "normal gauss нормальн гаус",
    "uniform рівномірн",
    "distribution розподіл",
    "generator генератор датчик",
    "random випадков",
    "mean average expect середн сподіван",
    "deviation відхилен",
    "probabilit fraction chance ймовірн імовірн статистичн",
    "wait очікуван чека",
    "delay затрим",
    "warm-up перехідн розігрів",
    "breakpoint зупинк",
    "termination завершен",
    "priorit пріоритет",
    "parameter параметр",
    "function функці",
    "variable змінн",
    "matri матриц",
    "entit об'єкт сутніст сутност",
    "label мітк",
    "comment коментар",
    "report звіт",
    "copy copies копі",
    "group груп",
    "erlang ерланг",
    "poisson пуассон найпростіш",
    "anova дисперсійн",
};

enum {
    IN_TEXT = 1,
    IN_SUMMARY = 4,
    BEGINS_TITLE = 8,
    IS_TITLE = 32
};

static char *fold(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text ? text : "", -1);
    GString *folded = g_string_new(lower);

    g_string_replace(folded, "’", "'", 0);
    g_string_replace(folded, "ʼ", "'", 0);
    return g_string_free(folded, FALSE);
}

/* Ukrainian words change their endings, and English ones take an s. */
static char *dup_stem(const char *word)
{
    glong length = g_utf8_strlen(word, -1);
    glong ending = g_str_is_ascii(word) ? g_str_has_suffix(word, "s") : length > 6 ? 2 : 1;

    return g_utf8_substring(word, 0, length > 4 ? length - ending : length);
}

static GStrv dup_stems(const char *word)
{
    g_autoptr(GStrvBuilder) stems = g_strv_builder_new();
    g_autofree char *own = dup_stem(word);

    g_strv_builder_add(stems, own);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        g_auto(GStrv) group = g_strsplit(synonyms[i], " ", -1);

        for (char **stem = group; *stem; stem++) {
            if (g_str_has_prefix(word, *stem))
                g_strv_builder_addv(stems, (const char **)group);
        }
    }
    return g_strv_builder_end(stems);
}

static bool has_word(const char *text, char *const *stems)
{
    g_autofree char *folded = fold(text);

    for (; *stems; stems++) {
        for (const char *at = strstr(folded, *stems); at; at = strstr(at + 1, *stems)) {
            if (at == folded || !g_unichar_isalpha(g_utf8_get_char(g_utf8_prev_char(at))))
                return true;
        }
    }
    return false;
}

static int score_word(const GpssTopic *topic, const char *word, char *const *stems)
{
    g_autofree char *title = fold(topic->title);

    if (g_str_equal(title, word))
        return IS_TITLE;
    if (has_word(title, stems))
        return BEGINS_TITLE;
    if (has_word(topic->summary, stems))
        return IN_SUMMARY + has_word(topic->chapter, stems);
    for (guint i = 0; i < topic->rows->len; i++) {
        const GpssTopicRow *row = &g_array_index(topic->rows, GpssTopicRow, i);

        if (has_word(row->term, stems) || has_word(row->name, stems) || has_word(row->text, stems))
            return IN_TEXT;
    }
    return has_word(topic->details, stems) || has_word(topic->chapter, stems) ? IN_TEXT : 0;
}

typedef struct {
    const GpssTopic *topic;
    int score; /* 0 once a word is missing */
} Match;

static void apply_word(GArray *matches, const char *word)
{
    g_auto(GStrv) stems = dup_stems(word);

    for (guint i = 0; i < matches->len; i++) {
        Match *match = &g_array_index(matches, Match, i);
        int score = match->score ? score_word(match->topic, word, stems) : 0;

        match->score = score ? match->score + score : 0;
    }
}

static int compare_matches(gconstpointer a, gconstpointer b)
{
    return ((const Match *)b)->score - ((const Match *)a)->score;
}

GPtrArray *gpss_reference_search(const GPtrArray *reference, const char *query)
{
    g_autofree char *folded = fold(query);
    g_auto(GStrv) words = g_strsplit_set(folded, " ,$()", -1);
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
    GPtrArray *found = g_ptr_array_new();

    for (guint i = 0; i < reference->len; i++)
        g_array_append_vals(matches, &(Match){reference->pdata[i], 1}, 1);
    for (char **word = words; *word; word++) {
        if (**word)
            apply_word(matches, *word);
    }
    g_array_sort(matches, compare_matches);
    for (guint i = 0; i < matches->len && g_array_index(matches, Match, i).score > 0; i++)
        g_ptr_array_add(found, (gpointer)g_array_index(matches, Match, i).topic);
    return found;
}
