/* Text -> reports. It goes by words, since no layout survives pasting. */
#include "report/report.h"

#include "base/error.h"
#include "base/i18n.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define TITLE "Simulation Report"

typedef struct {
    GPtrArray *reports;
    GpssReport *report; /* the last of them, or NULL after a title */
    char *name;         /* from the latest title */
    GpssPart section;   /* being read, or NONE */
    guint line;
    GPtrArray *unread; /* the words of the line before, if they made no row */
} Parser;

static bool parts_words(gunichar c)
{
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT || c == '|' || c == '`';
}

static bool is_dash(gunichar c)
{
    return c == 0x2212 || g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION;
}

static GPtrArray *split_words(const char *line)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = line;; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '"' && word->len == 0) {
            const char *closing = strrchr(at, '"');
            g_string_append_len(word, at, closing - at + 1);
            at = closing;
        } else if (c && !parts_words(c)) {
            g_string_append_unichar(word, is_dash(c) ? '-' : c);
        } else if (word->len > 0) {
            g_ptr_array_add(words, g_strdup(word->str));
            g_string_truncate(word, 0);
        }
        if (!c)
            return words;
    }
}

static bool read_number(const char *word, GpssCell *cell)
{
    g_autofree char *text = g_strdelimit(g_strdup(word), ",", '.');
    char *end;
    cell->kind = GPSS_CELL_NUMBER;
    cell->number = g_ascii_strtod(text, &end);
    const char *point = strchr(text, '.');
    cell->decimals = point ? (int)MIN(strspn(point + 1, DIGITS), 17) : 0;
    return g_ascii_isdigit(text[*text == '-']) && !*end && isfinite(cell->number);
}

/* Reports have no small letters in their rows; the prose around them has. */
static bool is_name(const char *word)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at))
        if (g_unichar_islower(g_utf8_get_char(at)))
            return false;
    return g_unichar_isalnum(g_utf8_get_char(word)) || *word == '_' || *word == '(';
}

static bool read_cell(const char *word, GpssFieldKind kind, GpssCell *cell)
{
    size_t length = strlen(word);
    if (kind == GPSS_FIELD_NAME) {
        *cell = (GpssCell){.kind = GPSS_CELL_TEXT, .text = g_strdup(word)};
        return is_name(word);
    }
    if (kind == GPSS_FIELD_VALUE && length > 1 && *word == '"') {
        /* A line that was cut short has no closing quote. */
        size_t quotes = word[length - 1] == '"' ? 2 : 1;
        *cell = (GpssCell){.kind = GPSS_CELL_TEXT, .text = g_strndup(word + 1, length - quotes)};
        return true;
    }
    return (kind == GPSS_FIELD_VALUE && strcmp(word, "UNSPECIFIED") == 0) ||
           (kind == GPSS_FIELD_LIMIT && strcmp(word, "_") == 0) || read_number(word, cell);
}

/* Adds a row if the words fit the part's fields. `first`, unless NULL, is its first cell. */
static bool add_row(Parser *self, GpssPart part, const GpssCell *first, char **words, guint count)
{
    const GpssPartLayout *layout = gpss_part_get_layout(part);
    guint given = first ? 1 : 0;
    if (given + count != layout->n_fields)
        return false;
    g_autofree GpssCell *cells = g_new0(GpssCell, layout->n_fields);
    if (first)
        cells[0] = (GpssCell){first->kind, first->decimals, first->number, g_strdup(first->text)};
    bool fits = true;
    for (guint i = given; fits && i < layout->n_fields; i++)
        fits = read_cell(words[i - given], layout->fields[i].kind, &cells[i]);
    if (!fits) {
        for (guint i = 0; i < layout->n_fields; i++)
            g_free(cells[i].text);
        return false;
    }
    if (!self->report->parts[part]) {
        self->report->parts[part] = gpss_part_new_sheet(part);
        self->report->lines[part] = g_array_new(FALSE, FALSE, sizeof(guint));
    }
    g_array_append_vals(self->report->parts[part]->cells, cells, layout->n_fields);
    g_array_append_val(self->report->lines[part], self->line);
    return true;
}

/* To the list that hangs from the section's last row. */
static bool add_list_row(Parser *self, char **words, guint count)
{
    GpssPart list = gpss_part_get_layout(self->section)->list;
    guint owners = gpss_report_count_rows(self->report, self->section);
    if (list == GPSS_PART_NONE || owners == 0)
        return false;
    const GpssCell *owner = gpss_sheet_get_cell(self->report->parts[self->section], owners - 1, 0);
    if (list != GPSS_PART_CLASSES)
        return add_row(self, list, owner, words, count);
    if (count != 5 || strcmp(words[1], "-") != 0)
        return false;
    return add_row(self, list, owner, (char *[]){words[0], words[2], words[3], words[4]}, 4);
}

static bool read_row(Parser *self, GPtrArray *line)
{
    char **words = (char **)line->pdata;
    guint width = gpss_part_get_layout(self->section)->n_fields;
    switch (self->section) {
    case GPSS_SECTION_GENERAL:
        return !self->report->parts[self->section] &&
               add_row(self, self->section, NULL, words, line->len);
    case GPSS_SECTION_BLOCKS:
        if (add_row(self, self->section, &(GpssCell){GPSS_CELL_EMPTY}, words, line->len))
            return true;
        break;
    case GPSS_SECTION_MATRICES:
        if (*words[0] == '(')
            return add_list_row(self, words, line->len);
        break;
    case GPSS_SECTION_CEC:
    case GPSS_SECTION_FEC:
        if (line->len == width + 2)
            return add_row(self, self->section, NULL, words, width) &&
                   add_list_row(self, words + width, 2);
        break;
    default:
        break;
    }
    return add_row(self, self->section, NULL, words, line->len) ||
           add_list_row(self, words, line->len);
}

/* A narrow page breaks a row in two. */
static void read_row_or_its_rest(Parser *self, GPtrArray *words)
{
    g_autoptr(GPtrArray) before = g_steal_pointer(&self->unread);
    if (read_row(self, words))
        return;
    if (before) {
        for (guint i = 0; i < words->len; i++)
            g_ptr_array_add(before, g_strdup(words->pdata[i]));
        if (read_row(self, before))
            return;
    }
    self->unread = g_ptr_array_ref(words);
}

/* The first two words of a heading tell it from every other, and from every row. */
static GpssPart find_heading(GPtrArray *words)
{
    for (GpssSection section = 0; words->len >= 2 && section < GPSS_N_SECTIONS; section++) {
        const char *heading = gpss_part_get_layout(section)->classic_heading;
        guint matched = 0;
        for (; matched < 2; matched++) {
            heading += strspn(heading, " ");
            size_t length = strcspn(heading, " ");
            const char *word = words->pdata[matched];
            if (strlen(word) != length || strncmp(word, heading, length) != 0)
                break;
            heading += length;
        }
        if (matched == 2)
            return section;
    }
    return GPSS_PART_NONE;
}

static void begin_section(Parser *self, GpssSection section)
{
    if (!self->report || section == GPSS_SECTION_GENERAL || self->report->parts[section]) {
        self->report = gpss_report_new_empty(self->name);
        g_ptr_array_add(self->reports, self->report);
    }
    self->section = section;
    g_clear_pointer(&self->unread, g_ptr_array_unref);
}

static void read_title(Parser *self, const char *rest)
{
    g_free(self->name);
    self->name = g_strstrip(g_strdup(rest + strspn(rest, " \t-")));
    self->report = NULL;
    self->section = GPSS_PART_NONE;
}

static bool is_ellipsis(const char *word)
{
    return strstr(word, "..") || strstr(word, "…") || strcmp(word, ".") == 0;
}

static void read_line(Parser *self, const char *line)
{
    g_autoptr(GPtrArray) words = split_words(line);
    GpssPart heading = find_heading(words);
    const char *title = strstr(line, TITLE);
    if (heading != GPSS_PART_NONE)
        begin_section(self, heading);
    else if (title && !strchr(line, '"'))
        read_title(self, title + strlen(TITLE));
    else if (words->len == 0 || self->section == GPSS_PART_NONE)
        return;
    else if (is_ellipsis(words->pdata[0]))
        self->report->abridged[self->section] = true;
    else
        read_row_or_its_rest(self, words);
}

static bool is_empty(const GpssReport *report)
{
    for (GpssSection section = 0; section < GPSS_N_SECTIONS; section++)
        if (report->parts[section])
            return false;
    return true;
}

GPtrArray *gpss_report_parse(const char *text)
{
    g_autoptr(GPtrArray) begun = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_report_unref);
    Parser self = {.reports = begun, .section = GPSS_PART_NONE};
    for (const char *at = text; *at;) {
        size_t length = strcspn(at, "\n");
        g_autofree char *line = g_strndup(at, length);
        self.line++;
        read_line(&self, line);
        at += length + (at[length] == '\n');
    }
    g_free(self.name);
    g_clear_pointer(&self.unread, g_ptr_array_unref);

    GPtrArray *reports = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_report_unref);
    for (guint i = 0; i < begun->len; i++)
        if (!is_empty(begun->pdata[i]))
            g_ptr_array_add(reports, gpss_report_ref(begun->pdata[i]));
    return reports;
}

void gpss_report_set_not_found_error(GError **error, const char *name)
{
    gpss_refuse_file(
        error,
        _("There is no standard report in “%s”. Give a .gpr file, or a text that has the "
          "report’s rows under their English headings."),
        name);
}
