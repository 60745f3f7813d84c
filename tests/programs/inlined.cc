// Functions that are inlined into one another: local ones, methods, lambdas and templates.
#include <algorithm>
#include <vector>

namespace shapes
{
namespace
{
struct Square {
    int side;
    int area() const
    {
        return side * side / 7;
    }
};

inline int total(const std::vector<Square> &squares)
{
    int sum = 0;
    std::for_each(squares.begin(), squares.end(), [&](Square square) { sum += square.area(); });
    return sum;
}
} // namespace
} // namespace shapes

// The linker may drop this, and then says that it lies at address 0, over real code.
void unused(std::vector<long> &numbers)
{
    std::stable_sort(numbers.begin(), numbers.end());
}

int main(int count, char **)
{
    std::vector<shapes::Square> squares;
    for (int i = 0; i < 100 * count; i++)
        squares.push_back({i}); // NOLINT(performance-*): it is meant to grow
    return shapes::total(squares) == 1;
}
