// Each macro plants one regression, in the function that test_views.py names.
#include <algorithm>
#include <string>
#include <vector>

#define FUNCTION extern "C" __attribute__((noipa))

FUNCTION unsigned mix(unsigned value)
{
#ifdef LEAF
    for (volatile int i = 0; i < 20;)
        i = i + 1;
#endif
    return value * 2654435761U >> 7;
}

FUNCTION unsigned measure(const std::string &text)
{
    unsigned sum = 0;
    for (char letter : text)
        sum += mix(letter);
    return sum;
}

FUNCTION unsigned lookup(const std::string &text)
{
    static unsigned cached;
#ifdef CACHE
    cached = 0;
#endif
    return cached ? cached : cached = measure(text);
}

FUNCTION size_t layout(const std::string &text)
{
#ifdef COPY
    std::string line = text;
#else
    const std::string &line = text;
#endif
    return line.find('x');
}

FUNCTION unsigned render(const std::string &text)
{
#ifdef EXTRA
    measure(text);
#endif
    return measure(text);
}

FUNCTION bool less(int a, int b)
{
    return a < b;
}

FUNCTION bool contains(const std::vector<int> &sorted, int value)
{
#ifdef ALGORITHM
    return std::any_of(sorted.begin(), sorted.end(), [=](int item) { return less(value, item); });
#else
    return std::binary_search(sorted.begin(), sorted.end(), value, less);
#endif
}

int main()
{
    const std::string text(100, 'x');
    const std::vector<int> sorted(500);
    for (int i = 0; i < 300; i++) {
        lookup(text);
        layout(text);
        render(text);
        contains(sorted, i);
    }
}
