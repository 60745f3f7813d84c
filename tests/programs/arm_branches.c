/* ARM and Thumb code that calls and returns in every way, a known number of times. */

#define FUNCTION(set, name, body)                                                                  \
    ".balign 4; ." #set "; .globl " #name "; .type " #name ", %function; " #name ": " body         \
    "; .size " #name ", . - " #name "\n"

/* Each driver goes round eight times, and r4 is odd in four. */
#define DRIVER(steps) "push {r4, lr}; mov r4, #8; 1: " steps "; subs r4, #1; bne 1b; pop {r4, pc}"
#define IF_ODD(step) "tst r4, #1; it ne; " step "; "

// clang-format off
__asm__(".syntax unified; .text\n"
        FUNCTION(arm, arm_leaf, "bx lr")
        FUNCTION(thumb, thumb_leaf, "bx lr")
        FUNCTION(arm, arm_early, "push {r4, lr}; " IF_ODD("popne {r4, pc}") "bl thumb_leaf; pop {r4, pc}")
        FUNCTION(thumb, thumb_early, IF_ODD("bxne lr") "b.w thumb_leaf")
        /* The static linker needs a veneer for each of these. */
        FUNCTION(thumb, thumb_to_arm, "b.w arm_leaf")
        FUNCTION(arm, arm_to_thumb, "b thumb_leaf")
        FUNCTION(arm, read_thread_pointer, "mvn r0, #0xf000; sub pc, r0, #31")
        FUNCTION(arm, arm_driver, DRIVER(
            IF_ODD("blne arm_leaf")
            "ldr r3, =thumb_to_arm; " IF_ODD("blxne r3")
            "ldr r3, =arm_early; mov lr, pc; bx r3; "
            "bl read_thread_pointer; ldr r3, =0xffff0fa0; blx r3; bl far_leaf") "; .ltorg")
        FUNCTION(thumb, thumb_driver, DRIVER(
            IF_ODD("blne thumb_leaf")
            "ldr r3, =arm_to_thumb; tst r4, #1; itte ne; movne r0, r0; movne r0, r0; blxeq r3; "
            "bl thumb_early; bl far_leaf; bl distant_leaf") "; .ltorg")
        /* Within the reach of bl only by its two extra bits; and beyond any. */
        ".section .distant, \"ax\"\n" FUNCTION(thumb, distant_leaf, "bx lr")
        ".section .far, \"ax\"\n" FUNCTION(arm, far_leaf, "bx lr")
        ".text");
// clang-format on

void arm_driver(void);
void thumb_driver(void);

int main(void)
{
    arm_driver();
    thumb_driver();
    return 0;
}
