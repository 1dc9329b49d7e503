/* Joining versions of a project's JSON. Values are shared, never changed in place. Any argument may
 * be NULL, for a member that is absent, and so may the result, which is a new reference. */
#pragma once

#include "project/fields.h"

/* What to store when a feature has changed `as_read`, its own view of `stored`, into `now`. What it
 * did not change stays as the file spells it, with the members that it does not know. */
json_t *gpss_json_revise(json_t *stored, json_t *as_read, json_t *now);

/* Both sides' changes to the whole project `base`, member by member and entry by entry.
 * docs/project-file.md says how a clash is settled. */
json_t *gpss_json_merge(json_t *base, json_t *ours, json_t *theirs);
