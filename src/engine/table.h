/* Frequency tables. */
#pragma once

#include "engine/state.h"

double moments_mean(const Moments *moments);
/* The sample standard deviation; 0 for fewer than two values. */
double moments_deviation(const Moments *moments);

void table_record(GpssSim *sim, Entity *entity, double value, double weight);
void table_empty(Table *table);
