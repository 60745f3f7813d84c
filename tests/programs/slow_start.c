/* A library with a dear constructor, and with -DPROGRAM a program that binds all it imports. */
#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define HUNDRED(f, n)                                                                              \
    TEN(f, n##0)                                                                                   \
    TEN(f, n##1)                                                                                   \
    TEN(f, n##2)                                                                                   \
    TEN(f, n##3) TEN(f, n##4) TEN(f, n##5) TEN(f, n##6) TEN(f, n##7) TEN(f, n##8) TEN(f, n##9)
#define ALL(f) HUNDRED(f, 1) HUNDRED(f, 2) HUNDRED(f, 3) HUNDRED(f, 4) HUNDRED(f, 5)

#ifdef PROGRAM
#define DECLARE(n) void function_##n(void);
#define CALL(n) function_##n();
ALL(DECLARE)

int main(void)
{
    ALL(CALL)
    return 0;
}
#else
#define DEFINE(n)                                                                                  \
    void function_##n(void)                                                                        \
    {                                                                                              \
    }
ALL(DEFINE)

__attribute__((constructor)) static void prepare(void)
{
    for (volatile int i = 0; i < 100000; i++)
        continue;
}
#endif
