#ifndef OBJECT_ADDRESS_SORT_H
#define OBJECT_ADDRESS_SORT_H

#include <glib.h>

/* For elements whose first member is a uint64_t. Those with equal addresses keep their order. */
void address_sort(GArray *array);

#endif
