/* Finds where a sheet's data begin, and what each column holds. */
#include "base/i18n.h"
#include "data/column.h"
#include "data/moment.h"

#include <string.h>

enum {
    DEEPEST_HEADING = 100,  /* rows of titles above it */
    MOST_TITLE_VALUES = 10, /* of those rows, with a number or a date in them */
    SAMPLE_CELLS = 200,
    MOST_COLUMNS = 1000,
    MOST_LISTED_COLUMNS = 50,
    SHORTEST_ROW_OF_VALUES = 10,
    LONGEST_USUAL_DURATION = 4 * GPSS_HOUR,
};

bool gpss_data_is_gap(const char *text)
{
    static const char *const marks[] = {"-",    "--",  "–",    "—",     "?",   ".",
                                        "na",   "n/a", "n.a.", "#n/a",  "nan", "null",
                                        "none", "н/д", "#н/д", "немає", NULL};
    if (!*text || g_ascii_isdigit(*text))
        return !*text;
    g_autofree char *lower = g_utf8_strdown(text, -1);
    return g_strv_contains(marks, lower);
}

typedef struct {
    guint n_values, n_words; /* "3 min" is neither */
} RowCounts;

static RowCounts count_row(const GpssCsv *csv, guint row)
{
    RowCounts counts = {0};
    for (guint i = 0; i < MIN(gpss_csv_count_cells(csv, row), MOST_COLUMNS); i++) {
        const char *text = gpss_csv_get_text(csv, row, i);
        if (gpss_csv_is_value(text))
            counts.n_values++;
        else
            counts.n_words += !g_ascii_isdigit(*text) && !gpss_data_is_gap(text);
    }
    return counts;
}

/* The headings are the fullest row of words above the data. Of two such rows the upper is taken,
 * since units may follow it; but a lone word may be a title, so then the lower. */
static GpssDataHeading find_layout(const GpssCsv *csv)
{
    GpssDataHeading layout = {csv->sheet, .cells = csv};
    guint best = count_row(csv, 0).n_values, words = 0, words_row = 0, n_passed = 0;
    for (guint row = 0; row < MIN(csv->n_rows, DEEPEST_HEADING); row++) {
        RowCounts counts = count_row(csv, row);
        if (!counts.n_values && counts.n_words) {
            if (counts.n_words > words || words == 1) {
                words = counts.n_words;
                words_row = row;
            }
            continue;
        }
        if (words > best) {
            best = words;
            layout.title_row = words_row;
            layout.first_row = row;
        }
        words = 0;
        if (++n_passed > MOST_TITLE_VALUES)
            break;
    }
    return layout;
}

typedef struct {
    guint n_numbers, n_dates, n_times, n_others;
    guint n_rising, n_falling, n_long;
    bool is_clock, exceeds_day;
} Sample;

static Sample take_sample(const GpssDataHeading *heading, guint depth)
{
    Sample sample = {0};
    double previous = -1;
    for (guint row = heading->first_row, count = 0; row < depth && count < SAMPLE_CELLS; row++) {
        const char *text = gpss_csv_get_text(heading->cells, row, (guint)heading->number - 1);
        GpssMoment moment;
        if (gpss_data_is_gap(text))
            continue;
        count++;
        if (!gpss_moment_read(text, &moment)) {
            gpss_number_read(text).is_valid ? sample.n_numbers++ : sample.n_others++;
        } else if (!moment.has_time) {
            sample.n_dates++;
        } else {
            sample.n_times++;
            sample.is_clock |= moment.is_clock;
            sample.exceeds_day |= moment.seconds > GPSS_DAY;
            sample.n_long += moment.seconds > LONGEST_USUAL_DURATION;
            sample.n_rising += previous >= 0 && moment.seconds > previous;
            sample.n_falling += moment.seconds < previous;
            previous = moment.seconds;
        }
    }
    return sample;
}

/* Unlike durations, times of day mostly come in order, or at least are not early in the night. */
static bool tells_time_of_day(const Sample *sample)
{
    guint most = MAX(sample->n_rising, sample->n_falling);
    bool is_ordered = most >= 4 * MIN(sample->n_rising, sample->n_falling) && most > 0;
    return sample->is_clock ||
           (!sample->exceeds_day && (is_ordered || 2 * sample->n_long > sample->n_times));
}

static void list_columns(const GpssCsv *csv, GArray *columns)
{
    GpssDataHeading heading = find_layout(csv);
    guint first = columns->len, width = MIN(csv->width, MOST_COLUMNS);
    guint depth = MIN(csv->n_rows, GPSS_SPREADSHEET_MAX_CELLS / MAX(width, 1));
    int dates = 0, numbered_days = 0;
    for (guint i = 0; i < width; i++) {
        heading.number = (int)i + 1;
        heading.title = heading.first_row ? gpss_csv_get_text(csv, heading.title_row, i) : "";
        Sample sample = take_sample(&heading, depth);
        guint most = MAX(sample.n_numbers, sample.n_times);
        if (!dates && sample.n_dates > most + sample.n_others)
            dates = heading.number;
        if (!most || (sample.n_dates > most && !sample.is_clock) || sample.n_others > 3 * most)
            continue;
        heading.kind = sample.n_numbers >= sample.n_times ? GPSS_DATA_NUMBERS
                       : tells_time_of_day(&sample)       ? GPSS_DATA_TIMESTAMPS
                                                          : GPSS_DATA_DURATIONS;
        if (heading.kind == GPSS_DATA_NUMBERS &&
            g_regex_match_simple("^(date|day|дата|день|доба)$", heading.title, G_REGEX_CASELESS, 0))
            numbered_days = heading.number;
        g_array_append_val(columns, heading);
    }
    for (guint i = first; i < columns->len; i++) {
        GpssDataHeading *each = &g_array_index(columns, GpssDataHeading, i);
        each->dates = dates ? dates : numbered_days;
        if (each->dates == each->number)
            each->dates = 0;
    }
}

GpssDataFile *gpss_data_file_new(GPtrArray *sheets, GError **error)
{
    if (!sheets)
        return NULL;
    g_autoptr(GpssDataFile) file = g_atomic_rc_box_new(GpssDataFile);
    *file = (GpssDataFile){g_array_new(FALSE, FALSE, sizeof(GpssDataHeading)), sheets};
    for (guint i = 0; i < sheets->len; i++) {
        GpssCsv *csv = sheets->pdata[i];
        if (csv->n_rows == 1 && csv->width >= SHORTEST_ROW_OF_VALUES) {
            sheets->pdata[i] = gpss_csv_transpose(csv);
            gpss_csv_unref(csv);
        }
        list_columns(sheets->pdata[i], file->columns);
    }
    if (file->columns->len)
        return g_steal_pointer(&file);
    return gpss_csv_refuse(
        sheets->pdata[0], 0, error,
        _("No column has numbers or times. Format the column as plain numbers, with no "
          "units or percent signs."));
}

GpssDataFile *gpss_data_file_load(const char *path, const char *encoding, GCancellable *cancellable,
                                  GError **error)
{
    GpssSpreadsheetOptions options = {encoding, cancellable};
    return gpss_data_file_new(gpss_spreadsheet_load(path, &options, error), error);
}

GpssDataFile *gpss_data_file_parse(const char *text, const char *name, GError **error)
{
    GpssSpreadsheetOptions options = {0};
    return gpss_data_file_new(gpss_spreadsheet_parse(text, name, &options, error), error);
}

GpssDataFile *gpss_data_file_ref(GpssDataFile *file)
{
    return g_atomic_rc_box_acquire(file);
}

static void clear_file(gpointer data)
{
    GpssDataFile *file = data;
    g_array_unref(file->columns);
    g_ptr_array_unref(file->sheets);
}

void gpss_data_file_unref(GpssDataFile *file)
{
    g_atomic_rc_box_release_full(file, clear_file);
}

const GpssDataHeading *gpss_data_file_get_heading(const GpssDataFile *file, int index)
{
    return &g_array_index(file->columns, GpssDataHeading, index);
}

static char *dup_key(const char *text, gsize length)
{
    g_autofree char *folded = g_utf8_casefold(text, (gssize)length);
    char *key = g_strstrip(g_utf8_normalize(folded, -1, G_NORMALIZE_ALL)), *end = key;
    for (const char *c = key; *c; c++) {
        if (*c != ' ' || c[1] != ' ')
            *end++ = *c;
    }
    *end = '\0';
    return key;
}

typedef enum {
    NO_MATCH,
    IN_OTHER_ROW, /* above the data, where a second row of headings would be */
    WITH_UNIT,
    EXACT,
} Match;

static Match match_text(const char *text, const char *key)
{
    g_autofree char *whole = dup_key(text, strlen(text));
    g_autofree char *name = dup_key(text, strcspn(text, "([,"));
    return g_str_equal(whole, key) ? EXACT : g_str_equal(name, key) ? WITH_UNIT : NO_MATCH;
}

static Match match_heading(const GpssDataHeading *heading, const char *key)
{
    Match match = *key ? match_text(heading->title, key) : NO_MATCH;
    for (guint row = 0; *key && !match && row < heading->first_row; row++) {
        if (match_text(gpss_csv_get_text(heading->cells, row, (guint)heading->number - 1), key))
            match = IN_OTHER_ROW;
    }
    return match;
}

/* A column of that name which is not listed: its first cell says why. */
static void explain_unlisted(const GpssDataHeading *other, const char *key, GError **error)
{
    const GpssCsv *csv = other->cells;
    for (guint i = 0; other->first_row && i < MIN(csv->width, MOST_COLUMNS); i++) {
        const char *title = gpss_csv_get_text(csv, other->title_row, i);
        if (!*key || !match_text(title, key))
            continue;
        for (guint row = other->first_row; row < csv->n_rows; row++) {
            if (!gpss_data_is_gap(gpss_csv_get_text(csv, row, i)) &&
                !gpss_csv_read_number(csv, row, i, title, (GpssDecimalMarks){true, true},
                                      &(double){0}, error))
                return;
        }
    }
}

static void refuse_choice(const GpssDataFile *file, const GpssDataHeading *shown,
                          const char *missing, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0, count = 0; i < (int)file->columns->len; i++) {
        const GpssDataHeading *each = gpss_data_file_get_heading(file, i);
        if (each->cells == shown->cells && count++ < MOST_LISTED_COLUMNS)
            g_string_append_printf(list, "\n  %d  %s", each->number, each->title);
    }
    g_autofree char *key = missing ? dup_key(missing, strlen(missing)) : g_strdup("");
    g_autoptr(GError) cause = NULL;
    explain_unlisted(shown, key, &cause);
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (missing)
        gpss_csv_refuse(shown->cells, 0, error,
                        _("There is no column “%s”. These have numbers or times:%s"), missing,
                        list->str);
    else
        gpss_csv_refuse(shown->cells, 0, error,
                        _("Choose one of these columns, by its heading or its number:%s"),
                        list->str);
}

int gpss_data_file_find(const GpssDataFile *file, const char *sheet, const char *wanted,
                        GError **error)
{
    int64_t number = 0;
    bool is_numbered = wanted && gpss_number_parse_whole(wanted, 1, MOST_COLUMNS, &number);
    g_autofree char *key = wanted ? dup_key(wanted, strlen(wanted)) : NULL;
    const GpssDataHeading *shown = NULL;
    Match best = NO_MATCH;
    int found = -1, count = 0;
    for (int i = 0; i < (int)file->columns->len; i++) {
        const GpssDataHeading *each = gpss_data_file_get_heading(file, i);
        if (sheet && !g_str_equal(each->sheet, sheet))
            continue;
        Match match = is_numbered ? (each->number == number ? EXACT : NO_MATCH)
                      : key       ? match_heading(each, key)
                      /* Beside one column of measurements, times of day are no choice. */
                      : each->kind == GPSS_DATA_TIMESTAMPS ? WITH_UNIT
                                                           : EXACT;
        if (found < 0 || match > best) {
            shown = each;
            best = match;
            found = i;
            count = 0;
        }
        count += match && match == best && each->cells == shown->cells;
    }
    if (count == 1)
        return found;
    if (found >= 0)
        refuse_choice(file, shown, count ? NULL : wanted, error);
    else
        gpss_csv_refuse(file->sheets->pdata[0], 0, error,
                        _("There is no sheet “%s” with numbers or times."), sheet);
    return -1;
}
