/* Each target takes any bytes, and aborts if the product breaks a promise on them. */
#pragma once

#include "engine/sim.h"

/* `data` has a NUL after its `size` bytes. */
typedef void (*FuzzTarget)(const char *data, gsize size);

/* NULL if there is none of that name. */
FuzzTarget fuzz_find_target(const char *name);

void fuzz_container(const char *data, gsize size);
void fuzz_rtf(const char *data, gsize size);
void fuzz_gpss(const char *data, gsize size);
void fuzz_plus(const char *data, gsize size);
void fuzz_run(const char *data, gsize size);
void fuzz_gestures(const char *data, gsize size);
void fuzz_values(const char *data, gsize size);
void fuzz_tangle(const char *data, gsize size);
void fuzz_report(const char *data, gsize size);
void fuzz_project(const char *data, gsize size);
void fuzz_document(const char *data, gsize size);
void fuzz_spreadsheet(const char *data, gsize size);

void fuzz_check_invariants(const GpssSim *sim);

/* A part of the targets gpss and plus. */
void fuzz_editing(const GpssModel *model);
