/* The table of commands. */
#pragma once

typedef struct {
    const char *name;
    const char *arguments, *summary; /* untranslated */
    int (*run)(int argc, char **argv);
} CliCommand;

/* NULL if there is none of that name. */
const CliCommand *cli_find_command(const char *name);
