/* Limits that keep a stranger's model from taking the machine. docs/limits.md states them. */
#pragma once

enum {
    LIMIT_XACTS = 2000000,
    LIMIT_ENTITIES = 500000,
    LIMIT_ELEMENTS = 10000000, /* of one matrix, or all temporary ones together */
    LIMIT_CLASSES = 100000,
    LIMIT_STRING_BYTES = 1000000,
    LIMIT_STREAM_LINES = 5000000,
    LIMIT_FILES = 1000, /* that one run writes */
    LIMIT_CALL_DEPTH = 2000,
    /* Variables and functions nest on the C stack, of which a thread may have only a megabyte. */
    LIMIT_NESTING = 500,
    LIMIT_ENTITY_RANGE = 32767,
    LIMIT_WATCH_TURNS = 1000000,
    LIMIT_MEBIBYTES = 512,
};
