/* Each test program defines one suite, and suite.c runs it. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include <check.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

void add_tests(TCase *tests);

#endif
