/* PLUS's Effects: the effects of a two-level design, whole or fractional. A word is a set of
 * factors, bit 0 being A; multiplying words modulo 2 is XOR. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "stats/analysis/anova.h"
#include "stats/analysis/columns.h"
#include "stats/quantile.h"

#include <math.h>

enum {
    N_WORDS = 1 << GPSS_ANOVA_MAX_FACTORS
};

typedef struct {
    const GpssGrid *results;
    int32_t n_factors, n_runs;
    bool is_defining[N_WORDS]; /* the generators and all their products */
} Design;

static bool read_word(const char *text, int32_t n_factors, uint32_t *word)
{
    for (*word = 0; *text; text++) {
        int32_t factor = g_ascii_toupper(*text) - 'A';
        if (factor >= 0 && factor < n_factors)
            *word ^= 1U << factor;
        else if (factor != 'I' - 'A' && *text != ' ' && *text != '-' && *text != '+')
            return false;
    }
    return true;
}

static bool read_relation(Design *design, const char *contrasts)
{
    g_auto(GStrv) generators = g_strsplit_set(contrasts, "=,", -1);
    design->is_defining[0] = true;
    for (GStrv text = generators; *text; text++) {
        uint32_t generator;
        if (!read_word(*text, design->n_factors, &generator))
            return false;
        for (uint32_t word = 0; word < N_WORDS; word++)
            design->is_defining[word ^ generator] |= design->is_defining[word];
    }
    return generators[0];
}

/* Factor A is the first dimension, and so the highest bit of a run's index. */
static int32_t sign_of(const Design *design, uint32_t word, int32_t index)
{
    int32_t sign = 1;
    for (int32_t factor = 0; factor < design->n_factors; factor++)
        sign *= word >> factor & 1 && !(index >> (design->n_factors - 1 - factor) & 1) ? -1 : 1;
    return sign;
}

/* The sum of the results, each with the word's sign; or, `of_ones`, of the signs alone. */
static double contrast(const Design *design, uint32_t word, bool of_ones)
{
    double sum = 0;
    for (int32_t index = 0; index < 1 << design->n_factors; index++) {
        double value = design->results->values[index];
        sum += isnan(value) ? 0 : sign_of(design, word, index) * (of_ones ? 1 : value);
    }
    return sum;
}

/* The runs are the whole fraction when each defining word has one sign on all of them, and every
 * other word both signs equally. */
static bool runs_fit(const Design *design)
{
    for (uint32_t word = 0; word < 1U << design->n_factors; word++) {
        if (fabs(contrast(design, word, true)) != (design->is_defining[word] ? design->n_runs : 0))
            return false;
    }
    return design->n_runs > 1;
}

typedef struct {
    char *name;
    double effect, sum_of_squares;
    bool has_main_effect;
} Group;

static void clear_group(gpointer group)
{
    g_free(((Group *)group)->name);
}

static Group make_group(const Design *design, uint32_t word, bool *taken)
{
    g_autoptr(GString) name = g_string_new(NULL);
    for (int32_t length = 1; length <= design->n_factors; length++) {
        for (uint32_t alias = 1; alias < N_WORDS; alias++) {
            if (!design->is_defining[alias ^ word] || __builtin_popcount(alias) != length)
                continue;
            g_autofree char *letters = gpss_anova_name_term(alias);
            gpss_list_append(name, " = ", "%s", letters);
            taken[alias] = true;
        }
    }
    double sum = contrast(design, word, false);
    return (Group){g_strdup(name->str), 2 * sum / design->n_runs, sum * sum / design->n_runs,
                   __builtin_popcount(word) == 1};
}

static GArray *list_groups(const Design *design)
{
    GArray *groups = gpss_array_new(sizeof(Group), clear_group);
    bool taken[N_WORDS] = {false};
    for (int32_t length = 1; length <= design->n_factors; length++) {
        for (uint32_t word = 1; word < 1U << design->n_factors; word++) {
            if (__builtin_popcount(word) != length || design->is_defining[word] || taken[word])
                continue;
            Group group = make_group(design, word, taken);
            g_array_append_val(groups, group);
        }
    }
    return groups;
}

/* The groups with no main effect are pooled as the error. */
static void write_groups(GString *journal, const GArray *groups)
{
    double error = 0;
    int32_t degrees = 0;
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        error += group->has_main_effect ? 0 : group->sum_of_squares;
        degrees += !group->has_main_effect;
    }
    g_string_append(journal,
                    "Alias Group\tEffect\tSum of Squares\tF\tCritical Value of F (p=.05)\n");
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        g_string_append_printf(journal, "%s\t%s\t%s", group->name,
                               gpss_number_fixed(group->effect, 3).text,
                               gpss_number_fixed(group->sum_of_squares, 3).text);
        if (group->has_main_effect && error > 0)
            g_string_append_printf(
                journal, "\t%s\t%s",
                gpss_number_fixed(group->sum_of_squares * degrees / error, 3).text,
                gpss_number_fixed(gpss_critical_f(GPSS_TEST_LEVEL, 1, degrees), 3).text);
        g_string_append_c(journal, '\n');
    }
    g_string_append_printf(journal, "Error\t\t%s\nDegrees of Freedom of Error\t%d\n",
                           gpss_number_fixed(error, 3).text, degrees);
}

bool gpss_procedure_effects(const GpssGrid *results, const char *contrasts, GString *journal,
                            GError **error)
{
    Design design = {results};
    bool has_two_levels = true;
    /* A MATRIX has at least two dimensions, so one factor comes as 2 by 1. */
    for (int32_t i = 0; i < results->n_dimensions; i++) {
        has_two_levels &= results->sizes[i] <= 2;
        design.n_factors += results->sizes[i] == 2;
    }
    if (!has_two_levels || !read_relation(&design, contrasts)) {
        g_set_error_literal(
            error, GPSS_ERROR, GPSS_ERROR_STOP,
            _("Effects needs a matrix with a dimension of size 2 for each factor, "
              "and a defining relation such as “I=ABC” in the letters of those factors."));
        return false;
    }
    design.n_runs = (int32_t)contrast(&design, 0, true);
    if (!runs_fit(&design)) {
        g_set_error_literal(
            error, GPSS_ERROR, GPSS_ERROR_STOP,
            _("The runs in the matrix are not the fraction that the defining relation describes."));
        return false;
    }
    g_autoptr(GArray) groups = list_groups(&design);
    g_autoptr(GString) table = g_string_new(NULL);
    write_groups(table, groups);
    g_string_append_printf(table, "Grand Mean\t%s\n",
                           gpss_number_fixed(contrast(&design, 0, false) / design.n_runs, 3).text);
    gpss_append_in_columns(journal, table->str);
    return true;
}
