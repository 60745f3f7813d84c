"""Planted regressions in code that the compilers inline freely. test_views.py has them in real calls."""

from support import *

PROGRAM = r"""
#include <stdlib.h>
#include <string.h>
#define INLINE static inline __attribute__((always_inline))
char text[4000];
volatile unsigned sink, cached, stored;
int sorted[1000];

LEAF_ATTRIBUTE unsigned mix(unsigned sum, unsigned value)
{
    sum ^= value;
    LEAF
    return sum * 2654435761U >> 7;
}
INLINE unsigned measure(const char *at)
{
    unsigned sum = sink;
    while (*at)
        sum = mix(sum, *at++);
    return sum;
}
INLINE char *duplicate(const char *from)
{
    volatile char *copy = malloc(sizeof text);
    for (size_t i = 0; i < sizeof text; i++)
        copy[i] = from[i];
    return (char *)copy;
}
INLINE void layout(const char *line)
{
    COPY
    sink = strlen(line);
}
INLINE void lookup(void)
{
    if (CACHE)
        cached = measure(text) | 1;
    sink = cached;
}
INLINE void render(void)
{
    sink = measure(text + 1);
    EXTRA
}
INLINE int less(int index, int value)
{
    sink = index;
    sink += sorted[index];
    return sorted[index] < value;
}
INLINE void search(int value)
{
    int low = 0, high = 1000;
    while (low < high) {
        int middle = ALGORITHM;
        if (less(middle, value)) low = middle + 1; else high = middle;
    }
    sink = low;
}
__attribute__((noinline)) unsigned fill(void)
{
    unsigned sum = measure(text + 3);
    STORE
    return sum;
}
__attribute__((noinline)) void reader(void)
{
    sink = stored ? stored : fill();
}
int main(void)
{
    memset(text, 'x', sizeof text - 1);
    for (int i = 0; i < 100; i++) {
        layout(text + sink % 1);
        lookup();
        render();
        reader();
        search(i + 1);
    }
}
"""
BASE = {"LEAF_ATTRIBUTE": "INLINE", "LEAF": "", "COPY": "", "CACHE": "!cached", "EXTRA": "", "STORE": "stored = sum | 1;",
        "ALGORITHM": "(low + high) / 2"}
SLOW_LEAF = {"LEAF": "for (volatile int i = 0; i < 3; i++);"}
PLANTS = (
    ("layout", {"COPY": "free(duplicate(text));"}),
    ("lookup", {"CACHE": "1"}),
    ("fill", {"STORE": ""}),
    ("search", {"ALGORITHM": "low"}),
    ("render", {"EXTRA": "sink = measure(text + 2);"}),
    ("mix", SLOW_LEAF),
    ("mix", {**SLOW_LEAF, "LEAF_ATTRIBUTE": "static __attribute__((noinline))"}))


class Inlined(TestCase):
    def profile(self, compiler, name, plant):
        macros = (f"-D{macro}={value}" for macro, value in {**BASE, **plant}.items())
        run(compiler, "-O2", "-g", *macros, "-o", "app", self.write("app.c", PROGRAM))
        rtldsig("profile", "-q", "-o", name, "./app")
        return name

    def check(self, compiler):
        base = self.profile(compiler, "old", {})
        for guilty, plant in PLANTS:
            with self.subTest(plant):
                result = json.loads(rtldsig("diff", "--json", base, self.profile(compiler, "new", plant)).stdout)
                first = result["causes"][0]
                self.assertEqual(first["inlined"] or first["name"], guilty)
                self.assertAlmostEqual(first["change"] / (result["new"] - result["old"]), 1, delta=0.1)

    def test_gcc(self):
        self.check("gcc")

    def test_clang(self):
        self.check("clang")
