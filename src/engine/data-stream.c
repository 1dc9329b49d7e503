#include "engine/data-stream.h"

#include "base/i18n.h"
#include "engine/entity.h"
#include "engine/string-pool.h"
#include "source/disk.h"

#include <string.h>

enum {
    CODE_NAME_TOO_LONG = 10,
    CODE_UNREADABLE = 11,
    CODE_READ_NOT_OPEN = 22,
    CODE_WRITE_NOT_OPEN = 32,
    CODE_UNWRITABLE = 41,
    CODE_CLOSE_NOT_OPEN = 43,
    CODE_SEEK_NOT_OPEN = 51,
    LONGEST_NAME = 260,
    LINE_OVERHEAD = 64,
    FILE_OVERHEAD = 1024,
    MOST_OPENED_BYTES = 64 << 20,
};

/* Real models open a file again for every number that they read from it. */
struct OpenedFile {
    int32_t n_references;
    char *name;
    DataStream stream;
    Cell *cells; /* what each line was last read as; its string may have been swept since */
};

static int32_t store_code(GpssSim *sim, Entity *entity, int32_t code)
{
    if (!entity->stream.error)
        entity->stream.error = code;
    if (sim->settings.stream_error_stops)
        sim_fail(sim, FAULT_STREAM, entity_label(sim, entity), AS_TEXT(code));
    return code;
}

static bool insert_line(GpssSim *sim, DataStream *stream, guint index, const char *text,
                        size_t length)
{
    if (stream->lines->len >= LIMIT_STREAM_LINES)
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_STREAM_LINES).text);
    if (sim_failed(sim) ||
        !sim_spend(sim, (int32_t)(8 + length / 8 + (stream->lines->len - index) / 8)))
        return false;
    g_ptr_array_insert(stream->lines, (gint)index, g_ref_string_new_len(text, (gssize)length));
    stream->n_bytes += length + LINE_OVERHEAD;
    sim->entity_bytes += length + LINE_OVERHEAD;
    return true;
}

static void remove_line(GpssSim *sim, DataStream *stream, guint index)
{
    size_t size = g_ref_string_length(stream->lines->pdata[index]) + LINE_OVERHEAD;
    stream->n_bytes -= size;
    sim->entity_bytes -= size;
    g_ptr_array_remove_index(stream->lines, index);
}

/* An unprintable character ends a line; a tab and anything beyond ASCII are printable. */
static size_t printable_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '\t' || !g_ascii_iscntrl(text[length]))
        length++;
    return length;
}

static void load_lines(GpssSim *sim, DataStream *stream, const char *text)
{
    while (*text && insert_line(sim, stream, stream->lines->len, text, printable_length(text))) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
}

/* What this run wrote comes first, so that a replay which writes nothing reads the same. */
static const char *read_file(GpssSim *sim, const char *path)
{
    const char *text = g_hash_table_lookup(sim->written_files, path);
    g_autoptr(GError) error = NULL;
    if (!text)
        text = gpss_files_read(sim->files, path, &error);
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return "";
    if (error)
        sim_journal(sim, "%s", error->message);
    return text;
}

static char *resolve(GpssSim *sim, const char *name)
{
    g_autoptr(GError) error = NULL;
    char *path = sim->files ? gpss_files_resolve(sim->files, name, NULL, &error) : NULL;
    if (!path)
        sim_fail(sim, FAULT_FILE_REFUSED,
                 error ? error->message : _("A model that is not saved has no folder for files."));
    return path;
}

static gpointer acquire_line(gconstpointer line, gpointer data)
{
    return g_ref_string_acquire((char *)line);
}

void data_stream_detach(DataStream *stream)
{
    if (stream->lines)
        stream->lines = g_ptr_array_copy(stream->lines, acquire_line, NULL);
    if (stream->path)
        g_ref_string_acquire(stream->path);
    stream->opened = NULL;
}

static void opened_file_unref(gpointer data)
{
    OpenedFile *file = data;
    if (--file->n_references)
        return;
    data_stream_clear(&file->stream);
    g_free(file->name);
    g_free(file->cells);
    g_free(file);
}

void data_stream_clear(DataStream *stream)
{
    if (stream->opened) {
        opened_file_unref(stream->opened);
    } else {
        g_clear_pointer(&stream->lines, g_ptr_array_unref);
        g_clear_pointer(&stream->path, g_ref_string_release);
    }
    *stream = (DataStream){0};
}

void opened_files_clear(OpenedFiles *files)
{
    g_clear_pointer(&files->by_name, g_hash_table_unref);
    *files = (OpenedFiles){0};
}

static void borrow_lines(DataStream *stream, OpenedFile *file)
{
    *stream = file->stream;
    stream->opened = file;
    file->n_references++;
}

static void own_lines(GpssSim *sim, DataStream *stream)
{
    OpenedFile *file = stream->opened;
    data_stream_detach(stream);
    opened_file_unref(file);
    sim_spend(sim, (int32_t)stream->lines->len);
}

static void remember_opened(OpenedFiles *files, const char *name, DataStream *stream)
{
    size_t size = stream->n_bytes + FILE_OVERHEAD;
    if (size > MOST_OPENED_BYTES)
        return;
    if (files->n_bytes + size > MOST_OPENED_BYTES)
        opened_files_clear(files);
    if (!files->by_name)
        files->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, opened_file_unref);
    OpenedFile *file = g_new(OpenedFile, 1);
    *file = (OpenedFile){1, g_strdup(name), *stream, g_new0(Cell, stream->lines->len)};
    g_hash_table_insert(files->by_name, file->name, file);
    files->n_bytes += size;
    borrow_lines(stream, file);
}

static OpenedFile *find_opened(OpenedFiles *files, const char *name)
{
    if (files->by_name && (!files->last || strcmp(files->last->name, name) != 0))
        files->last = g_hash_table_lookup(files->by_name, name);
    return files->last;
}

static G_GNUC_NO_INLINE int32_t open_afresh(GpssSim *sim, Entity *entity, const char *name)
{
    DataStream *stream = &entity->stream;
    if (g_utf8_strlen(name, -1) > LONGEST_NAME)
        return store_code(sim, entity, CODE_NAME_TOO_LONG);
    g_autofree char *path = *name ? resolve(sim, name) : NULL;
    if (sim_failed(sim))
        return 0;
    const char *text = path ? read_file(sim, path) : "";
    if (!text)
        return store_code(sim, entity, CODE_UNREADABLE);
    /* The door keeps a record of every path that it was asked about. */
    sim->entity_bytes += path && !*text ? FILE_OVERHEAD : 0;

    *stream = (DataStream){
        .lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_ref_string_release),
        .path = path ? g_ref_string_new(path) : NULL,
        .position = 1,
    };
    load_lines(sim, stream, text);
    if (*text && !sim_failed(sim))
        remember_opened(&sim->opened, name, stream);
    return 0;
}

int32_t data_stream_open(GpssSim *sim, Entity *entity, const char *name)
{
    if (entity->stream.lines)
        return 0;
    OpenedFile *file = find_opened(&sim->opened, name);
    if (!file)
        return open_afresh(sim, entity, name);
    borrow_lines(&entity->stream, file);
    entity_count_contents(sim, entity);
    return 0;
}

Cell data_stream_read(GpssSim *sim, Entity *entity)
{
    DataStream *stream = &entity->stream;
    if (!stream->lines) {
        store_code(sim, entity, CODE_READ_NOT_OPEN);
        return CELL_UNSPECIFIED;
    }
    guint index = (guint)stream->position - 1;
    if (index >= stream->lines->len)
        return CELL_UNSPECIFIED;
    stream->position++;
    char *line = stream->lines->pdata[index];
    Cell unknown = CELL_UNSPECIFIED;
    Cell *cell = stream->opened ? &stream->opened->cells[index] : &unknown;
    if (cell->kind != GPSS_VALUE_STRING || string_text(sim, cell->string) != line)
        *cell = cell_share_string(sim, line);
    return *cell;
}

int32_t data_stream_write(GpssSim *sim, Entity *entity, const char *text, bool replaces)
{
    DataStream *stream = &entity->stream;
    if (!stream->lines)
        return store_code(sim, entity, CODE_WRITE_NOT_OPEN);
    if (stream->opened)
        own_lines(sim, stream);
    guint index = (guint)stream->position - 1;
    if (replaces && index >= LIMIT_STREAM_LINES)
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_STREAM_LINES).text);
    while (replaces && stream->lines->len < index &&
           insert_line(sim, stream, stream->lines->len, "", 0))
        continue;
    index = MIN(index, stream->lines->len);
    if (!insert_line(sim, stream, index, text, printable_length(text)))
        return 0;
    if (replaces && index + 1 < stream->lines->len)
        remove_line(sim, stream, index + 1);
    stream->position = (int32_t)index + 2;
    stream->changed = stream->unsaved = true;
    return 0;
}

int32_t data_stream_seek(GpssSim *sim, Entity *entity, double position)
{
    int32_t previous = entity->stream.position;
    if (entity->stream.lines)
        entity->stream.position = (int32_t)CLAMP(position, 1, INT32_MAX);
    else
        store_code(sim, entity, CODE_SEEK_NOT_OPEN);
    return previous;
}

static char *join_lines(const GPtrArray *lines, const char *line_end)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        g_string_append(g_string_append(text, lines->pdata[i]), line_end);
    return g_string_free(text, FALSE);
}

static bool is_model_text(const char *text)
{
    /* A long file of data would be slow to translate, so look for the word first. */
    if (!g_regex_match_simple("GENERATE", text, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    g_autoptr(GpssModel) model = gpss_model_new(text, "", NULL, NULL);
    for (int32_t i = 0; i < model->n_blocks; i++)
        if (model->blocks[i]->verb == GPSS_VERB_GENERATE)
            return true;
    return false;
}

/* Judged by what the run first found there, so that a replay decides alike. */
static bool holds_users_work(const GpssSim *sim, const char *path)
{
    static const char *const suffixes[] = {".gps", ".gpss", ".gpr"};
    if (gpss_path_has_suffix(path, ".workbench"))
        return true;
    const char *text = gpss_files_read(sim->files, path, NULL);
    if (!text || !*text)
        return false;
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (gpss_path_has_suffix(path, suffixes[i]))
            return true;
    for (int32_t i = 0; i < sim->model->n_files; i++)
        if (g_strcmp0(sim->model->files[i].path, path) == 0)
            return true;
    return g_str_equal(text, sim->model->files[0].text) || is_model_text(text);
}

static bool save(GpssSim *sim, const DataStream *stream)
{
    char *previous = g_hash_table_lookup(sim->written_files, stream->path);
    if (!previous && holds_users_work(sim, stream->path)) {
        g_autofree char *name = g_filename_display_basename(stream->path);
        sim_fail(sim, FAULT_FILE_PROTECTED, name);
        return true;
    }
    g_autofree char *text = join_lines(stream->lines, "\n");
    sim->entity_bytes += strlen(text) - (previous ? g_ref_string_length(previous) : 0);
    if (!previous && g_hash_table_size(sim->written_files) >= LIMIT_FILES)
        sim_fail(sim, FAULT_TOO_BIG, gpss_number_count(LIMIT_FILES).text);
    if (sim_failed(sim) || !sim_look_outside(sim))
        return true;
    g_hash_table_insert(sim->written_files, g_ref_string_acquire(stream->path),
                        g_ref_string_new(text));
    opened_files_clear(&sim->opened);
    if (!sim->host.writes_files)
        return true;

    g_autofree char *with_crlf = join_lines(stream->lines, "\r\n");
    g_autoptr(GError) error = NULL;
    if (!gpss_files_write(sim->files, stream->path, with_crlf, &error))
        sim_journal(sim, "%s", error->message);
    return !error;
}

int32_t data_stream_close(GpssSim *sim, Entity *entity)
{
    DataStream *stream = &entity->stream;
    if (!stream->lines)
        store_code(sim, entity, CODE_CLOSE_NOT_OPEN);
    else if (stream->path && stream->changed && !save(sim, stream))
        store_code(sim, entity, CODE_UNWRITABLE);
    int32_t code = stream->error;
    entity_drop_contents(sim, entity);
    return code;
}

void data_streams_warn_unsaved(GpssSim *sim)
{
    for (guint id = 1; id < sim->entities->len; id++) {
        Entity *entity = entity_at(sim, (Id)id);
        if (entity->kind != GPSS_ENTITY_DATA_STREAM || !entity->stream.path ||
            !entity->stream.unsaved)
            continue;
        entity->stream.unsaved = false;
        g_autofree char *name = g_path_get_basename(entity->stream.path);
        sim_journal(sim,
                    _("File %s is not written, because its stream was never closed. Add CLOSE."),
                    name);
    }
}
