#include "lang/building/rota.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "lang/building/blocks.h"
#include "lang/building/times.h"
#include "lang/shifts.h"

#include <math.h>

enum {
    GUARD_BLOCKS = 4
};

#define PRIORITY "1000" /* above any customer's */

static void clear_row(gpointer data)
{
    for (int day = 0; day < GPSS_ROTA_WEEK; day++)
        g_free(((GpssRotaRow *)data)->counts[day]);
}

GpssRota *gpss_rota_new(void)
{
    GpssRota *rota = g_new(GpssRota, 1);
    *rota = (GpssRota){60, 0, 1, gpss_array_new(sizeof(GpssRotaRow), clear_row)};
    return rota;
}

GpssRotaRow *gpss_rota_add_row(GpssRota *rota, int from)
{
    g_array_append_vals(rota->rows, &(GpssRotaRow){from}, 1);
    return &g_array_index(rota->rows, GpssRotaRow, rota->rows->len - 1);
}

void gpss_rota_free(GpssRota *rota)
{
    g_array_unref(rota->rows);
    g_free(rota);
}

/* NULL unless the block takes a server that the text names. */
static char *dup_server_key(const GpssRewrite *rewrite, const GpssStatement *block)
{
    if (!gpss_verb_takes_server(block->verb) || !gpss_expr_is_plain(block->operands[0]))
        return NULL;
    return gpss_names_dup_key(rewrite->names, gpss_verb_get_server_kind(block->verb),
                              block->operands[0]);
}

static bool take_the_same(const GpssRewrite *rewrite, const GpssStatement *a,
                          const GpssStatement *b)
{
    g_autofree char *first = dup_server_key(rewrite, a);
    g_autofree char *second = first ? dup_server_key(rewrite, b) : NULL;
    return second && g_str_equal(first, second);
}

GPtrArray *gpss_rota_list_servers(const GpssRewrite *rewrite)
{
    GPtrArray *servers = g_ptr_array_new();
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int32_t i = 0; i < rewrite->model->n_blocks; i++) {
        char *key = dup_server_key(rewrite, rewrite->model->blocks[i]);
        if (key && g_hash_table_add(keys, key))
            g_ptr_array_add(servers, (gpointer)rewrite->model->blocks[i]);
    }
    return servers;
}

/* Reading */

/* The numbers of the blocks of the segments. */
typedef struct {
    int32_t timetable, loop; /* its GENERATE and its TRANSFER */
    int32_t units, test, end;
    bool has_guard; /* its blocks follow `end` */
} Place;

static bool is_block(const GpssRewrite *rewrite, int32_t number, GpssVerb verb)
{
    const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
    return block && block->verb == verb;
}

static const GpssExpr *get_operand(const GpssRewrite *rewrite, int32_t number, int index)
{
    return gpss_rewrite_get_block(rewrite, number)->operands[index];
}

static bool find_timetable(const GpssRewrite *rewrite, const GpssExpr *count, Place *place)
{
    for (int32_t first = 1; first <= rewrite->model->n_blocks; first++) {
        int32_t at = first + 1;
        while (is_block(rewrite, first, GPSS_VERB_GENERATE) &&
               is_block(rewrite, at, GPSS_VERB_SAVEVALUE) &&
               !gpss_rewrite_get_block(rewrite, at)->sign &&
               gpss_expr_equal(get_operand(rewrite, at, 0), count) &&
               is_block(rewrite, at + 1, GPSS_VERB_ADVANCE) &&
               gpss_expr_is_number(get_operand(rewrite, at + 1, 0)) &&
               !get_operand(rewrite, at + 1, 1))
            at += 2;
        if (at > first + 1 && is_block(rewrite, at, GPSS_VERB_TRANSFER)) {
            place->timetable = first;
            place->loop = at;
            return true;
        }
    }
    return false;
}

static bool find_place(const GpssRewrite *rewrite, const GpssStatement *server, Place *place)
{
    for (int32_t test = 2; test + 4 <= rewrite->model->n_blocks; test++) {
        if (!is_block(rewrite, test, GPSS_VERB_TEST) ||
            !is_block(rewrite, test + 2, GPSS_VERB_TEST) ||
            !is_block(rewrite, test + 4, GPSS_VERB_TRANSFER) ||
            !take_the_same(rewrite, server, gpss_rewrite_get_block(rewrite, test + 1)))
            continue;
        const GpssExpr *count = get_operand(rewrite, test, 1);
        *place = (Place){
            .units = test - 1 - is_block(rewrite, test - 1, GPSS_VERB_SPLIT), test, test + 4};
        place->has_guard = is_block(rewrite, place->end + GUARD_BLOCKS, GPSS_VERB_TERMINATE) &&
                           is_block(rewrite, place->end + 3, GPSS_VERB_ENTER) &&
                           gpss_expr_equal(get_operand(rewrite, place->end + 3, 1), count);
        if (is_block(rewrite, place->units, GPSS_VERB_GENERATE) &&
            gpss_expr_is_sna(count, GPSS_SNA_X) && !count->indirect &&
            find_timetable(rewrite, count->args[0], place))
            return true;
    }
    return false;
}

/* From that minute on, counted from the model's time 0. */
typedef struct {
    int minute;
    char *count;
} Change;

static void clear_change(gpointer change)
{
    g_free(((Change *)change)->count);
}

static GArray *changes_new(void)
{
    return gpss_array_new(sizeof(Change), clear_change);
}

static const Change *get_change(const GArray *changes, guint index)
{
    return &g_array_index(changes, Change, index);
}

static int wrap(const GpssRota *rota, int minute)
{
    int cycle = rota->n_days * GPSS_ROTA_DAY;
    return (minute % cycle + cycle) % cycle;
}

/* The length of the round tells both the unit and whether it is a week. */
static bool read_round(GpssRota *rota, double length)
{
    for (rota->unit = 1; rota->unit <= 3600; rota->unit *= 60) {
        double minutes = round(length * rota->unit / 60);
        rota->n_days = minutes == GPSS_ROTA_DAY ? 1 : GPSS_ROTA_WEEK;
        if (minutes == rota->n_days * GPSS_ROTA_DAY)
            return true;
    }
    return false;
}

static int read_start(const char *comment)
{
    g_autoptr(GRegex) clock = g_regex_new("\\b([01]?[0-9]|2[0-3]):([0-5][0-9])\\b", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split_full(clock, comment ? comment : "", -1, 0, 0, 2, NULL);
    if (g_strv_length(parts) < 3)
        return 0;
    return (int)(60 * g_ascii_strtoll(parts[1], NULL, 10) + g_ascii_strtoll(parts[2], NULL, 10));
}

static void fill_rows(GpssRota *rota, const GArray *changes)
{
    bool is_listed[GPSS_ROTA_DAY] = {0}, has_any = false;
    for (guint i = 0; i < changes->len; i++) {
        const Change *before = get_change(changes, (i + changes->len - 1) % changes->len);
        if (!g_str_equal(get_change(changes, i)->count, before->count))
            has_any = is_listed[(rota->start + get_change(changes, i)->minute) % GPSS_ROTA_DAY] =
                true;
    }
    is_listed[rota->start] |= !has_any;
    for (int from = 0; from < GPSS_ROTA_DAY; from++) {
        GpssRotaRow *row = is_listed[from] ? gpss_rota_add_row(rota, from) : NULL;
        for (int day = 0; row && day < rota->n_days; day++) {
            guint last = changes->len - 1;
            while (get_change(changes, last)->minute >
                   wrap(rota, day * GPSS_ROTA_DAY + from - rota->start))
                last--;
            row->counts[day] = g_strdup(get_change(changes, last)->count);
        }
    }
}

GpssRota *gpss_rota_read(const GpssRewrite *rewrite, const GpssStatement *server)
{
    Place place;
    if (!find_place(rewrite, server, &place))
        return NULL;
    g_autoptr(GpssRota) rota = gpss_rota_new();
    double length = 0, time = 0;
    for (int32_t at = place.timetable + 2; at < place.loop; at += 2)
        length += fabs(get_operand(rewrite, at, 0)->number);
    if (!read_round(rota, length))
        return NULL;
    rota->start = read_start(gpss_rewrite_get_block(rewrite, place.timetable + 1)->comment);
    g_autoptr(GArray) changes = changes_new();
    for (int32_t at = place.timetable + 1; at < place.loop; at += 2) {
        Change change = {(int)lround(time * rota->unit / 60),
                         gpss_operand_to_value(rewrite->model, get_operand(rewrite, at, 1))};
        g_array_append_val(changes, change);
        time += fabs(get_operand(rewrite, at + 1, 0)->number);
    }
    fill_rows(rota, changes);
    return rota->rows->len <= GPSS_ROTA_MAX_ROWS ? g_steal_pointer(&rota) : NULL;
}

const GpssStatement *gpss_rota_find_rival(const GpssRewrite *rewrite, const GpssStatement *server)
{
    g_autofree bool *marks = gpss_model_mark_shifts(rewrite->model);
    g_autoptr(GpssRota) own = gpss_rota_read(rewrite, server);
    Place place = {0};
    if (own)
        find_place(rewrite, server, &place);
    for (int32_t number = 1; marks && number <= rewrite->model->n_blocks; number++) {
        const GpssStatement *block = gpss_rewrite_get_block(rewrite, number);
        bool is_own = number >= place.units && number <= place.end + place.has_guard * GUARD_BLOCKS;
        if (marks[number] && !is_own && take_the_same(rewrite, server, block))
            return block;
    }
    return NULL;
}

/* Writing */

static char *name_moment(const GpssRota *rota, int minute_of_week)
{
    int minute = minute_of_week % GPSS_ROTA_DAY;
    g_autoptr(GString) text = g_string_new(NULL);
    if (rota->n_days > 1)
        g_string_printf(text, "%s ", gpss_rota_name_day(minute_of_week / GPSS_ROTA_DAY));
    return g_strdup_printf("%s%02d:%02d", text->str, minute / 60, minute % 60);
}

const char *gpss_rota_name_day(int day)
{
    static const char *const names[GPSS_ROTA_WEEK] = {
        NC_("weekday", "Mon"), NC_("weekday", "Tue"), NC_("weekday", "Wed"), NC_("weekday", "Thu"),
        NC_("weekday", "Fri"), NC_("weekday", "Sat"), NC_("weekday", "Sun")};
    return g_dpgettext2(GETTEXT_PACKAGE, "weekday", names[day]);
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    return ((const Change *)a)->minute - ((const Change *)b)->minute;
}

/* In order, the first at time 0, and each unlike the one before. */
static GArray *list_changes(GpssRewrite *rewrite, const GpssRota *rota)
{
    GArray *changes = changes_new();
    for (guint i = 0; i < rota->rows->len; i++) {
        const GpssRotaRow *row = &g_array_index(rota->rows, GpssRotaRow, i);
        for (int day = 0; day < rota->n_days; day++) {
            int minute = day * GPSS_ROTA_DAY + row->from;
            g_autofree char *name = name_moment(rota, wrap(rota, minute));
            Change change = {wrap(rota, minute - rota->start),
                             row->counts[day]
                                 ? gpss_value_to_operand(rewrite, row->counts[day], name, 0, true)
                                 : NULL};
            if (change.count)
                g_array_append_val(changes, change);
        }
    }
    g_array_sort(changes, compare_changes);
    if (changes->len && get_change(changes, 0)->minute > 0)
        g_array_prepend_vals(
            changes, &(Change){0, g_strdup(get_change(changes, changes->len - 1)->count)}, 1);
    for (guint i = changes->len; i-- > 1;) {
        const Change *change = get_change(changes, i);
        g_autofree char *name = name_moment(rota, wrap(rota, rota->start + change->minute));
        if (change->minute == change[-1].minute)
            gpss_rewrite_refuse(rewrite, NULL, _("Two rows begin at %s. Keep one of them."), name);
        if (g_str_equal(change->count, change[-1].count))
            g_array_remove_index(changes, i);
    }
    return changes;
}

static void make_room(GpssRewrite *rewrite, const GpssStatement *server, const GArray *changes)
{
    double most = 0, capacity = 1;
    for (guint i = 0; i < changes->len; i++)
        most = fmax(most, gpss_value_evaluate(rewrite->names, get_change(changes, i)->count));
    const GpssStatement *storage =
        gpss_names_find_definition(rewrite->names, GPSS_ENTITY_STORAGE, server->operands[0]);
    bool is_storage = server->verb == GPSS_VERB_ENTER;
    if (is_storage &&
        (!storage || !gpss_names_evaluate(rewrite->names, storage->operands[0], &capacity)))
        return;
    if (most <= capacity)
        return;
    GpssNumberText needed = gpss_number_fixed(most, 0);
    if (!is_storage)
        gpss_rewrite_refuse(rewrite, NULL, "%s",
                            _("A facility is one server, so give 0 or 1. For more, make it a "
                              "storage."));
    else if (storage->span.file == 0 && gpss_expr_is_number(storage->operands[0]))
        gpss_field_set(&gpss_rewrite_change(rewrite, storage)->operands[0], needed.text);
    else
        gpss_rewrite_refuse(rewrite, NULL, _("Raise the storage’s capacity to %s first."),
                            needed.text);
}

typedef struct {
    GpssRewrite *rewrite;
    int32_t line;
    char *name;        /* of the server */
    const char *count; /* of the savevalue */
} Writer;

static GpssStatementText *add(const Writer *writer, const char *label, GpssVerb verb, const char *a,
                              const char *b, const char *comment)
{
    GpssStatementText *text = gpss_rewrite_add(writer->rewrite, writer->line, verb, a, comment);
    gpss_field_set(&text->label, label);
    gpss_field_set(&text->operands[1], b);
    return text;
}

static void add_source(const Writer *writer, const char *comment)
{
    gpss_rewrite_add_blank(writer->rewrite, writer->line);
    GpssStatementText *text = add(writer, NULL, GPSS_VERB_GENERATE, NULL, NULL, comment);
    gpss_field_set(&text->operands[3], "1");
    gpss_field_set(&text->operands[4], PRIORITY);
}

static void add_changes(const Writer *writer, const char *label, const GpssRota *rota,
                        const GArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = get_change(changes, i);
        int end = i + 1 < changes->len ? change[1].minute : rota->n_days * GPSS_ROTA_DAY;
        g_autofree char *moment = name_moment(rota, wrap(rota, rota->start + change->minute));
        g_autofree char *comment = g_strdup_printf(C_("comment", "from %s"), moment);
        g_autofree char *time = gpss_number_to_operand((end - change->minute) * 60.0 / rota->unit);
        add(writer, i ? NULL : label, GPSS_VERB_SAVEVALUE, writer->count, change->count, comment);
        add(writer, NULL, GPSS_VERB_ADVANCE, time, NULL, NULL);
    }
}

static char *spell_capacity(const char *name, const char *addend)
{
    const char *sign = g_ascii_isdigit(*name) ? "" : "$";
    return g_strdup_printf("(S%s%s+R%s%s%s)", sign, name, sign, name, addend);
}

/* A study may raise a constant beyond the capacity, where it would quietly change nothing. */
static void add_guard(const Writer *writer, const GpssStatement *server, const GArray *changes)
{
    bool has_constant = false;
    for (guint i = 0; i < changes->len; i++)
        has_constant |= !g_ascii_isdigit(*get_change(changes, i)->count);
    if (!has_constant || server->verb != GPSS_VERB_ENTER)
        return;
    g_autofree char *count = g_strconcat("X$", writer->count, NULL);
    g_autofree char *capacity = spell_capacity(writer->name, "");
    add_source(writer, C_("comment", "a check of the counts"));
    add(writer, NULL, GPSS_VERB_TEST, count, capacity, NULL)->op = GPSS_KEYWORD_G;
    add(writer, NULL, GPSS_VERB_ENTER, writer->name, count,
        C_("comment", "too many on duty: raise the capacity"));
    add(writer, NULL, GPSS_VERB_TERMINATE, NULL, NULL, NULL);
}

static void add_units(const Writer *writer, bool is_storage)
{
    const char *name = writer->name;
    const char *label = gpss_rewrite_new_name(writer->rewrite, "Work"),
               *unit = is_storage ? "P1" : "1";
    g_autofree char *count = g_strconcat("X$", writer->count, NULL);
    g_autofree char *others = spell_capacity(name, "-1");
    add_source(writer, C_("comment", "holds whoever is off duty"));
    if (is_storage)
        gpss_field_set(&add(writer, NULL, GPSS_VERB_SPLIT, others, label,
                            C_("comment", "one for each unit, numbered in P1"))
                            ->operands[2],
                       "1");
    add(writer, label, GPSS_VERB_TEST, unit, count, C_("comment", "waits for the end of the shift"))
        ->op = GPSS_KEYWORD_G;
    add(writer, NULL, is_storage ? GPSS_VERB_ENTER : GPSS_VERB_SEIZE, name, NULL,
        C_("comment", "goes once the job in hand is done"));
    add(writer, NULL, GPSS_VERB_TEST, unit, count, C_("comment", "waits for the next shift"))->op =
        GPSS_KEYWORD_LE;
    add(writer, NULL, is_storage ? GPSS_VERB_LEAVE : GPSS_VERB_RELEASE, name, NULL, NULL);
    gpss_add_jump(writer->rewrite, writer->line, label);
}

static void add_segments(Writer *writer, const GpssStatement *server, const GpssRota *rota,
                         const GArray *changes)
{
    GpssRewrite *rewrite = writer->rewrite;
    const GpssStatement *last = gpss_rewrite_get_block(rewrite, rewrite->model->n_blocks);
    writer->line = last->span.file == 0 ? gpss_rewrite_below(rewrite, last)
                                        : gpss_find_room_for_blocks(rewrite);
    g_autofree char *stem =
        g_strconcat(g_ascii_isdigit(*writer->name) ? "Server" : "", writer->name, "OnDuty", NULL);
    writer->count = gpss_rewrite_new_name(rewrite, stem);
    const char *label = gpss_rewrite_new_name(rewrite, "Shift");
    g_autofree char *title = g_strdup_printf(C_("comment", "the shifts of %s"), writer->name);
    add_source(writer, title);
    add_changes(writer, label, rota, changes);
    gpss_add_jump(rewrite, writer->line, label);
    add_units(writer, server->verb == GPSS_VERB_ENTER);
    add_guard(writer, server, changes);
    gpss_rewrite_add_blank(rewrite, writer->line);
}

static void remove_blocks(GpssRewrite *rewrite, int32_t first, int32_t last)
{
    for (int32_t number = first; number <= last; number++)
        gpss_rewrite_remove(rewrite, gpss_rewrite_get_block(rewrite, number));
}

void gpss_rota_write(GpssRewrite *rewrite, const GpssStatement *server, const GpssRota *rota)
{
    g_autoptr(GArray) changes = list_changes(rewrite, rota);
    g_autofree char *name = gpss_model_dup_text(rewrite->model, server->operands[0]->span);
    Writer writer = {rewrite, .name = name};
    make_room(rewrite, server, changes);
    Place place;
    if (!find_place(rewrite, server, &place)) {
        if (changes->len)
            add_segments(&writer, server, rota, changes);
        else
            gpss_rewrite_refuse(rewrite, NULL, "%s", _("Give how many are on duty."));
    } else if (changes->len) {
        const GpssStatement *first = gpss_rewrite_get_block(rewrite, place.timetable + 1);
        g_autoptr(GpssStatementText) old = gpss_statement_text_read(rewrite->model, first);
        writer.line = gpss_rewrite_above(rewrite, first);
        writer.count = old->operands[0];
        remove_blocks(rewrite, place.timetable + 1, place.loop - 1);
        add_changes(&writer, old->label, rota, changes);
        writer.line = gpss_rewrite_below(rewrite, gpss_rewrite_get_block(rewrite, place.end));
        if (!place.has_guard)
            add_guard(&writer, server, changes);
    } else {
        remove_blocks(rewrite, place.timetable, place.loop);
        remove_blocks(rewrite, place.units, place.end + place.has_guard * GUARD_BLOCKS);
    }
}
