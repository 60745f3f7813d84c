/* Preloaded, it makes one lazy bind once the linker has made all its eager ones. */
void lazy_binds_start(void);

void lazy_binds_start(void)
{
    __asm__ volatile("");
}

static __attribute__((constructor)) void mark(void)
{
    lazy_binds_start();
}
