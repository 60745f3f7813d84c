// Threads that make the same first calls at the same moment.
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

namespace race
{
constexpr int thread_count = 8;
std::atomic<int> ready;
volatile double sink = 0.5;

__attribute__((noipa)) void sprint()
{
    sink = std::sin(sink) + std::cos(sink + 1) + std::tan(sink + 2) + std::exp(sink);
    sink = std::atan(sink) + std::sinh(sink) + std::cosh(sink) + std::tanh(sink);
}

__attribute__((noipa)) void runner()
{
    for (ready++; ready < thread_count;)
        continue;
    sprint();
    sink = static_cast<double>(std::to_string(sink).size());
}
} // namespace race

int main()
{
    std::vector<std::thread> threads;
    threads.reserve(race::thread_count);
    for (int i = 0; i < race::thread_count; i++)
        threads.emplace_back(race::runner);
    for (std::thread &thread : threads)
        thread.join();
}
