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
    QUICK_GATE call
    QUICK_GATE call_stub
    QUICK_GATE indirect_call
    QUICK_GATE jump
    QUICK_GATE jump_to_stub
    QUICK_GATE indirect_jump

/* It is jumped to, so that its `ret` pairs with the call that the program is returning from. */
    .p2align 5
LABEL gate_return
    push rax
    QUICK quick_return, ret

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
