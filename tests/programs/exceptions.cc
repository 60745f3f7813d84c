// Exceptions that land in the middle of a recursion, with destructors on the way.
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>

#define FUNCTION __attribute__((noipa))
#define CARRY_ON() __asm__ volatile("" ::: "memory")

namespace game
{
volatile long sink;

FUNCTION void burn()
{
    for (long i = 0; i < 1000000; i++)
        sink = i;
}

FUNCTION void tidy()
{
    CARRY_ON();
}

struct Guard {
    ~Guard()
    {
        tidy();
    }
};

FUNCTION void thrower()
{
    Guard guard;
    throw std::runtime_error("deep");
}

void descend(int depth);

FUNCTION void detour(int depth)
{
    descend(depth);
    CARRY_ON();
}

FUNCTION void descend(int depth)
{
    if (depth == 8) {
        thrower();
    } else if (depth == 3) {
        try {
            detour(depth + 1);
        } catch (const std::exception &) {
            burn();
        }
    } else {
        descend(depth + 1);
    }
    CARRY_ON();
}
} // namespace game

int main() // NOLINT(bugprone-exception-escape): one that escapes fails the test
{
    std::map<std::string, int> rounds;
    for (int i = 0; i < 3; i++) {
        game::descend(0);
        rounds[std::to_string(i)] = i;
    }
    std::printf("%zu\n", rounds.size());
}
