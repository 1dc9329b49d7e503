#include "engine/table.h"

#include "engine/entity.h"

#include <string.h>

double moments_mean(const Moments *moments)
{
    return quotient(moments->sum, moments->count);
}

double moments_deviation(const Moments *moments)
{
    if (moments->count < 2)
        return 0;
    double spread = moments->sum_of_squares - moments->sum * moments->sum / moments->count;
    return spread > 0 ? sqrt(spread / (moments->count - 1)) : 0;
}

static void moments_add(Moments *moments, double value, double weight)
{
    moments->count += weight;
    moments->sum += weight * value;
    moments->sum_of_squares += weight * value * value;
}

/* Upper limits are inclusive. The product only guesses, and quickly: 0.3 / 0.1 is not quite 3. */
static int32_t find_class(const Table *table, double value)
{
    int32_t last = table->n_classes - 1;
    double guess = (value - table->first_limit) * table->per_width + 0.999999;
    guess = MIN(guess, LIMIT_CLASSES);
    int32_t class = (int32_t)MAX(guess, -LIMIT_CLASSES);
    class = CLAMP(class, 0, last);
    double lower = table->first_limit + (class - 1) * table->width;
    double upper = table->first_limit + class * table->width;
    int32_t correction = ((class < last) & (value > upper)) - ((class > 0) & (value <= lower));
    if (RARELY(correction))
        return correction > 0 ? class + 1 : class - 1;
    return class;
}

void table_record(GpssSim *sim, Entity *entity, double value, double weight)
{
    Table *table = &entity->table;
    bool first = table->unweighted.count == 0;
    table->minimum = first ? value : MIN(table->minimum, value);
    table->maximum = first ? value : MAX(table->maximum, value);
    table->frequencies[find_class(table, value)] += weight;
    moments_add(&table->weighted, value, weight);
    moments_add(&table->unweighted, value, 1);
    if (sim->host.observed)
        sim->host.observed(GPSS_ENTITY_TABLE, entity->number, value, weight, sim->host.data);
    entity_changed(sim, entity);
}

void table_empty(Table *table)
{
    memset(table->frequencies, 0, table->n_classes * sizeof(double));
    table->weighted = table->unweighted = (Moments){0};
    table->minimum = table->maximum = 0;
}
