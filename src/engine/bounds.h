/* Limits that keep a stranger's model from taking the machine. docs/limits.md states them. */
#pragma once

/* A fuzzer should reach the large ones in milliseconds. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define LARGE(limit) ((limit) / 1000)
#else
#define LARGE(limit) (limit)
#endif

enum {
    LIMIT_XACTS = LARGE(2000000),
    LIMIT_ENTITIES = LARGE(500000),
    LIMIT_ELEMENTS = LARGE(10000000), /* of one matrix, or all temporary ones together */
    LIMIT_CLASSES = LARGE(100000),
    LIMIT_STRING_BYTES = LARGE(1000000),
    LIMIT_STREAM_LINES = LARGE(5000000),
    LIMIT_FILES = 1000, /* that one run writes */
    LIMIT_CALL_DEPTH = 2000,
    /* Variables and functions nest on the C stack, of which a thread may have only a megabyte. */
    LIMIT_NESTING = 500,
    LIMIT_ENTITY_RANGE = 32767,
    LIMIT_WATCH_TURNS = 1000000,
    LIMIT_MEBIBYTES = 512,
};
