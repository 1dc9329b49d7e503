#include "base/i18n.h"
