/*
 * The ways between generated code and the runtime. Before it comes to a gate, a sequence in the
 * cache has put %rsp in GS_SP, moved to the runtime's stack, and pushed its site. The program's
 * stack is never used, and every other register and flag is still the program's.
 */
#include "engine/native/runtime/scratch.h"

#include <sys/syscall.h>

    .intel_syntax noprefix
    .text

.macro LABEL name
    .globl \name
    .hidden \name
\name:
.endm

.macro TO_THREAD register
    mov \register, rsp
    and \register, -THREAD_SIZE
.endm

/* Calls a function of quick.c, which keeps all registers but %rax. If that declines, exits. */
.macro QUICK function, then:vararg
    push rax
    lahf
    seto al
    push rax
    call \function
    test al, al
    pop rax
    jz declined
    add al, 0x7f
    sahf
    pop rax
    \then
.endm

.macro QUICK_GATE name
    .p2align 5
LABEL gate_\name
    QUICK quick_\name, ret
.endm

/* A thread that is signalled from here up to gate_exit is stepped on to the program's next instruction. */
LABEL gates_start
    QUICK_GATE careful_call
    QUICK_GATE call_stub
    QUICK_GATE jump
    QUICK_GATE jump_to_stub
    QUICK_GATE indirect_jump

/* These two are jumped to, so that their `ret` pairs with the call that the program returns from. */
    .p2align 5
LABEL gate_return_popping
    push rax
    QUICK quick_return_popping, ret

/*
 * The three commonest gates do the work of follow_sp_try_call, follow_sp_try_call_through and
 * follow_sp_try_return themselves. They find the thread from %rsp, which is `top` bytes below the
 * end of its stack once they have saved their registers.
 */
#define OWN(offset) [rsp + top + (offset) - THREAD_IS_HELD]
#define TALLY(field) OWN(THREAD_TALLY + TALLY_##field)
#define WAY_BACK [rsp + 48]
#define PUSHED(index) [rsp + 56 + 8 * (index)]

.macro SAVE
    push rax
    lahf
    seto al
    push rax
    push rcx
    push rdx
    push rsi
    push rdi
.endm

.macro RESTORE_TO_FLAGS
    pop rdi
    pop rsi
    pop rdx
    pop rcx
    pop rax
.endm

.macro RESTORE
    RESTORE_TO_FLAGS
    add al, 0x7f
    sahf
    pop rax
.endm

/* tally_count, of the token in %edi. Leaves the block's number there, and its length in %edx. */
.macro COUNT word
    mov edx, edi
    and edi, 0x3fffff
    shr edx, 22
    inc qword ptr gs:[rdi * 8]
    add gs:[8 * \word], rdx
.endm

/* Leaves the depth in %ecx, and the end of the frames in %rax. */
.macro FIND_TOP declined
    mov ecx, TALLY(DEPTH)
    lea rax, [rcx + rcx * 2]
    shl rax, 4
    add rax, TALLY(FRAMES)
    cmp byte ptr OWN(THREAD_IS_STALE), 0
    jne \declined
    cmp word ptr gs:GS_ATTENTION, 0
    jne \declined
.endm

/* tally_clock + EDGE_OPEN, into %rdi. */
.macro READ_CLOCK scratch
    mov \scratch, TALLY(COLLECTED)
    movabs rdi, 1 << 62
    .irp word, 0, 8, 16, 24
    add rdi, [\scratch + \word]
    .endr
.endm

/* Declines, or begins the frame of a call from the block %edi, whose landing is `distance` bytes on. */
.macro BEGIN_FRAME distance, declined
    FIND_TOP \declined
    mov rdx, gs:GS_SP
    cmp ecx, TALLY(CAPACITY)
    je \declined
    cmp rdx, [rax - FRAME_SIZE + FRAME_SP]
    jae \declined
    mov [rax + FRAME_SP], rdx
    mov rdx, [rdx]
    mov [rax + FRAME_RETURN_ADDRESS], rdx
    mov rdx, WAY_BACK
    add rdx, \distance
    mov [rax + FRAME_LANDING], rdx
    mov [rax + FRAME_SITE], rdi /* and it is not timed so far */
    mov [rax + FRAME_BASE], ecx
    inc ecx
    mov TALLY(DEPTH), ecx
.endm

/* The rest of tally_call_quickly, for the function in %edx and the edge in %esi. */
.macro END_FRAME
    mov [rax + FRAME_FUNCTION], edx
    mov rdi, TALLY(NEWEST)
    lea rdi, [rdi + rdx * 4]
    mov edx, [rdi]
    mov [rdi], ecx
    mov [rax + FRAME_PREVIOUS], rdx
    mov rdi, TALLY(EDGES)
    lea rcx, [rsi + rsi * 2]
    lea rcx, [rdi + rcx * 8]
    mov rdi, TALLY(COLLECTING)
    add [rcx], rdi
    test edx, edx
    jnz 1f
    mov [rax + FRAME_TIMED], esi
    READ_CLOCK rdx
    sub [rcx + 8], rdi
1:  RESTORE
    ret
.endm

/* The site has pushed the function, the edge and its token. The edge is 0 until it is linked. */
    .set top, 80
    .p2align 6
LABEL gate_call
    SAVE
    mov edi, PUSHED(0)
    COUNT 1
    mov esi, PUSHED(1)
    test esi, esi
    jz call_declined
    BEGIN_FRAME 5, call_declined
    mov edx, PUSHED(2)
    END_FRAME
call_declined:
    RESTORE
    pop qword ptr [rsp + 8] /* the way back and the token move up, to where gate_exit has them */
    pop qword ptr [rsp + 8]
    jmp gate_exit

/* The site has pushed its name and its block's number. */
    .set top, 72
    .p2align 6
LABEL gate_indirect_call
    SAVE
    mov edi, PUSHED(0)
    mov rdx, gs:GS_TARGET
    mov esi, edx
    shr esi, 4
    xor esi, edi
    and esi, RECENT_COUNT - 1
    shl esi, 5
    lea rsi, [rsp + rsi + top + THREAD_RECENT - THREAD_IS_HELD]
    cmp rdx, [rsi + RECENT_TARGET]
    jne not_recent
    cmp edi, [rsi + RECENT_SITE]
    jne not_recent
    BEGIN_FRAME 9, not_recent
    mov rdx, [rsi + RECENT_CODE]
    mov gs:GS_NEXT, rdx
    mov edi, [rsi + RECENT_STUB]
    test edi, edi
    jnz through_stub
after_stub:
    mov edx, [rsi + RECENT_FUNCTION]
    mov esi, [rsi + RECENT_EDGE]
    END_FRAME
through_stub:
    COUNT 2
    imul rdx, TALLY(COLLECTING)
    mov edi, [rsi + RECENT_EDGE]
    imul rdi, rdi, 24
    add rdi, TALLY(EDGES)
    add [rdi + 16], rdx
    jmp after_stub
not_recent:
    RESTORE
    pop qword ptr [rsp] /* the way back takes the number's place */
    QUICK quick_indirect_call, ret

/* The site has pushed its token. */
    .set top, 64
    .p2align 6
LABEL gate_return
    push rax
    SAVE
    mov edi, PUSHED(0)
    COUNT 3
    FIND_TOP return_declined
    mov rdx, gs:GS_SP
    sub rdx, 8
    cmp rdx, [rax - FRAME_SIZE + FRAME_SP]
    jne return_declined
    mov rdx, gs:GS_TARGET
    cmp rdx, [rax - FRAME_SIZE + FRAME_RETURN_ADDRESS]
    jne return_declined
    mov rdx, [rax - FRAME_SIZE + FRAME_LANDING]
    test rdx, rdx
    jz return_declined
    mov WAY_BACK, rdx
1:  sub rax, FRAME_SIZE
    mov rsi, TALLY(NEWEST)
    mov edx, [rax + FRAME_FUNCTION]
    mov edi, [rax + FRAME_PREVIOUS]
    mov [rsi + rdx * 4], edi
    mov edx, [rax + FRAME_TIMED]
    test edx, edx
    jz 2f
    READ_CLOCK rsi
    mov rsi, TALLY(EDGES)
    lea rdx, [rdx + rdx * 2]
    add [rsi + rdx * 8 + 8], rdi
2:  dec ecx
    cmp ecx, [rax + FRAME_BASE]
    ja 1b
    mov TALLY(DEPTH), ecx
    RESTORE
    ret
return_declined:
    RESTORE_TO_FLAGS
    jmp declined

/* A jump's target is not in the table. %rax has its key, and three registers are borrowed. */
    .p2align 5
LABEL gate_table_miss
    mov gs:GS_TARGET, rax
    mov rax, gs:GS_RAX
    mov rcx, gs:GS_RCX
    mov rdx, gs:GS_RDX
    mov gs:GS_SP, rsp
    mov rsp, gs:GS_STACK
    push qword ptr gs:GS_SITE
    push rax
    QUICK quick_table_miss, jmp qword ptr gs:GS_NEXT

declined:
    add al, 0x7f
    sahf
    pop rax

/* The long way: fills in the thread's Registers, and calls dispatch. */
LABEL gate_exit
    pushfq
    /* Java sets the alignment check to tell a 386 from a 486, and the runtime is not aligned. */
    test dword ptr [rsp], 1 << 18
    jz 1f
    push 0
    popfq
1:
    .irp register, r15, r14, r13, r12, r11, r10, r9, r8, rdi, rsi, rbp
    push \register
    .endr
    push qword ptr gs:GS_SP
    .irp register, rbx, rdx, rcx, rax, rax
    push \register
    .endr
    cld
    TO_THREAD rdi
    call dispatch

LABEL gate_enter
    TO_THREAD rdi
    lea rsp, [rdi + THREAD_REGISTERS]
    call dispatch_resume
    TO_THREAD rdi

/* From here on the thread's Registers are final, so a signal can be delivered from them at once. */
LABEL gate_resume
    cmp byte ptr [rdi + THREAD_IS_HELD], 0
    jne trap
    .irp register, rax, rax, rcx, rdx, rbx, rbp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    pop \register
    .endr
    popfq
    mov rsp, gs:GS_SP
    jmp qword ptr gs:GS_NEXT
LABEL gate_resume_end

/* A signal has waited for the runtime. Only a handler of ours can deliver it, so we call one up. */
trap:
    int3
LABEL gate_trapped
    ud2

/* A signal has come in a function of quick.c, which is made to return here. */
LABEL gate_diverted
    int3
    ud2

LABEL gate_start_thread
    lea rsp, [rdi + THREAD_REGISTERS]
    call clone_start_child
    jmp gate_enter

LABEL gate_run_in_place
    mov eax, ss
    push rax
    push qword ptr [rdi + 8 + 8 * 4]
    push qword ptr [rdi + 8 + 8 * 16]
    push rdx
    push rsi
    .set .Lplace, 8
    .irp register, rax, rcx, rdx, rbx, rbp, rbp, rsi, r8, r8, r9, r10, r11, r12, r13, r14, r15
    mov \register, [rdi + .Lplace]
    .set .Lplace, .Lplace + 8
    .endr
    mov rdi, [rdi + 8 + 8 * 7]
    iretq

.macro LOAD_CALL
    mov rax, [rdi]
    mov rsi, [rdi + 16]
    mov rdx, [rdi + 24]
    mov r10, [rdi + 32]
    mov r8, [rdi + 40]
    mov r9, [rdi + 48]
    mov rdi, [rdi + 8]
.endm

LABEL gate_own_syscall
    LOAD_CALL
    movabs r11, OWN_PAGE
    jmp r11

/* A signal that comes up to and at the `syscall` sends the thread to gate_syscall_not_made. */
LABEL gate_syscall
    TO_THREAD rax
    cmp byte ptr [rax + THREAD_IS_HELD], 0
    jne gate_syscall_not_made
    LOAD_CALL
    syscall
LABEL gate_syscall_made
    ret
LABEL gate_syscall_not_made
    mov rax, -512
    ret

LABEL gate_syscall_anyway
    LOAD_CALL
    syscall
    ret

LABEL gate_clone
    LOAD_CALL
    syscall
    test rax, rax
    jz 1f
    ret
1:  TO_THREAD rdi
    jmp gate_start_thread

LABEL gate_end_thread
    mov rax, rsi
    mov dword ptr [rdi], 0
    mov rdi, rdx
    syscall
    ud2

LABEL gate_sigreturn
    mov rsp, rdi
    movabs rax, OWN_PAGE + OWN_SIGRETURN
    jmp rax

/* A fault at the `rep` sends the thread on to gate_copied. */
LABEL gate_copy
    mov rcx, rdx
LABEL gate_copying
    rep movsb
LABEL gate_copied
    mov rax, rdx
    sub rax, rcx
    ret

LABEL gate_tell_tracer
    int3
LABEL gate_tracer_told
    ret
LABEL gates_end

/* The command starts the runtime here. */
    .globl gate_boot
gate_boot:
    lea rsp, [rip + boot_stack_top]
    call boot

    .bss
    .p2align 6
    .space 0x40000
boot_stack_top:

    .section .note.GNU-stack, "", @progbits
