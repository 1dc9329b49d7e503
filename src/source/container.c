#include "source/container.h"

#include "source/rtf.h"

#include <stdint.h>
#include <string.h>

enum {
    MAGIC_MODEL = 2003,
    MAGIC_OLD_MODEL = 2002,
    MAGIC_REPORT = 8003,
    MAGIC_SIMULATION = 7014,

    MODEL_SETTINGS = 6410,
    OTHER_SETTINGS = 48,

    /* From the start of the settings. */
    TOLERANCE = 46,
    FUNCTION_KEYS = 260,
    STRINGS = 2782,
    ERROR_COUNT = 3206,
    ERRORS = 3210,

    KEY_SIZE = 40,
    ERROR_HEAD_SIZE = 7, /* a line, a column and the length of the message */
};

static uint32_t read_u32(const char *data, gsize size, gsize offset)
{
    uint32_t value = 0;
    if (offset + sizeof value <= size)
        memcpy(&value, data + offset, sizeof value);
    return GUINT32_FROM_LE(value);
}

static bool is_rtf_at(const char *data, gsize size, gsize offset)
{
    gsize length = strlen(GPSS_RTF_MARK);
    return offset + length <= size && memcmp(data + offset, GPSS_RTF_MARK, length) == 0;
}

/* Headers hold leftover memory, old RTF included, so the structure decides where the text is. */
static gsize skip_header(const char *data, gsize size, gsize settings)
{
    gsize offset = settings + ERRORS;
    uint32_t errors = read_u32(data, size, settings + ERROR_COUNT);
    for (; errors > 0 && offset + ERROR_HEAD_SIZE <= size; errors--)
        offset += ERROR_HEAD_SIZE + (guchar)data[offset + ERROR_HEAD_SIZE - 1];
    return offset;
}

static gsize find_last_rtf(const char *data, gsize size)
{
    for (gsize offset = size; offset-- > 0;)
        if (data[offset] == '{' && is_rtf_at(data, size, offset))
            return offset;
    return size;
}

/* A text tool changes the magic number's low byte and shifts the rest, but spares its high byte. */
static bool has_trace_of(const char *data, gsize size, uint32_t magic)
{
    return size > 0 && memchr(data, (int)(magic >> 8), MIN(size, 8)) != NULL;
}

bool gpss_container_find(const char *data, gsize size, GpssContainer *container)
{
    bool is_model = has_trace_of(data, size, MAGIC_MODEL);
    if (!is_model && !has_trace_of(data, size, MAGIC_REPORT))
        return false;

    uint32_t magic = read_u32(data, size, 0);
    bool has_magic = magic == MAGIC_MODEL || magic == MAGIC_OLD_MODEL || magic == MAGIC_REPORT;
    gsize start = skip_header(data, size, magic == MAGIC_MODEL ? MODEL_SETTINGS : OTHER_SETTINGS);
    container->kind =
        is_model && magic != MAGIC_REPORT ? GPSS_SOURCE_NATIVE_MODEL : GPSS_SOURCE_NATIVE_REPORT;
    container->header_is_sound = has_magic && is_rtf_at(data, size, start);
    container->rtf_start = container->header_is_sound ? start : find_last_rtf(data, size);
    return has_magic || container->rtf_start < size;
}

bool gpss_container_is_simulation(const char *data, gsize size)
{
    return read_u32(data, size, 0) == MAGIC_SIMULATION;
}

typedef struct {
    int offset;
    uint32_t value;
} Field;

static const Field default_dialogs[] = {
    {0, MAGIC_MODEL}, {4, 2991}, {2989, 1}, {2993, 1}, {2997, 3367},
    {5905, 1},        {5909, 1}, {5913, 1}, {5917, 1},
};

static const Field default_settings[] = {
    {0, 3003},
    /* Limits. */
    {2, 50},
    {6, 3},
    {10, 1},
    {14, 2000},
    {18, 1000},
    {22, 10000},
    {26, 500000},
    {30, 40000},
    /* The run counter and four random streams. */
    {54, 1},
    {58, 1},
    {62, 1},
    {66, 1},
    {70, 1},
    /* Check boxes. */
    {82, 1},
    {86, 1},
    {90, 1},
    {118, 1},
    {150, 1},
    {154, 1},
    /* Tab stops. */
    {190, 10},
    {194, 20},
    {198, 37},
    {202, 44},
    {206, 50},
    /* The sizes of the function keys and of the saved expressions. */
    {258, 480},
    {740, 2040},
};

static const char *const default_keys[] = {
    "HELP", "CONTINUE", "EXIT", "HALT", "STEP 1", "STOP", "STOP ,,OFF",
};

/* Into zeroed memory, so the width of the field does not matter. */
static void put(char *at, uint64_t value)
{
    for (; value != 0; value >>= 8)
        *at++ = (char)(value & 0xFF);
}

void gpss_container_append_default_header(GString *out)
{
    g_autofree char *header = g_malloc0(MODEL_SETTINGS + ERRORS);
    char *settings = header + MODEL_SETTINGS;
    for (gsize i = 0; i < G_N_ELEMENTS(default_dialogs); i++)
        put(header + default_dialogs[i].offset, default_dialogs[i].value);
    for (gsize i = 0; i < G_N_ELEMENTS(default_settings); i++)
        put(settings + default_settings[i].offset, default_settings[i].value);

    union {
        double number;
        uint64_t bits;
    } tolerance = {1e-6};
    put(settings + TOLERANCE, tolerance.bits);
    for (gsize i = 0; i < G_N_ELEMENTS(default_keys); i++)
        g_strlcpy(settings + FUNCTION_KEYS + i * KEY_SIZE, default_keys[i], KEY_SIZE);
    for (gsize i = 0; i < 10; i++)
        put(settings + STRINGS + i * (2 + KEY_SIZE), KEY_SIZE);
    g_string_append_len(out, header, MODEL_SETTINGS + ERRORS);
}
