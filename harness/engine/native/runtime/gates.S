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

/* Finds the thread from %rsp, which is `top` bytes below the end of the runtime's stack. */
#define OWN(offset) [rsp + top + (offset) - THREAD_IS_HELD]
#define TALLY(field) OWN(THREAD_TALLY + TALLY_##field)

.macro SAVE_FLAGS
    push rax
    lahf
    seto al
    push rax
.endm

.macro RESTORE_FLAGS
    pop rax
    add al, 0x7f
    sahf
    pop rax
.endm

/*
 * Ends a gate that has followed its transfer. Above the flags, %rax and the way back, the stack has
 * the site's name, or else `extra` bytes more than that.
 */
.macro FINISH extra, then:vararg
    .set top, 32 + \extra
    cmp qword ptr TALLY(SURVEYS), 0
    jne 8f
9:  RESTORE_FLAGS
    \then
8:  .if \extra /* signals.c knows where a function of quick.c has its return address */
    .irp word, 16, 8, 0
    mov rax, [rsp + \word]
    mov [rsp + \word + \extra], rax
    .endr
    add rsp, \extra
    .endif
    call quick_contexts
    jmp 9b
.endm

/* Calls a function of quick.c, which keeps all registers but %rax. If that declines, exits. */
.macro QUICK function, then:vararg
    SAVE_FLAGS
    call \function
    test al, al
    jz declined
    FINISH 0, \then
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
 * follow_sp_try_return themselves. Each works out all the addresses that it will write to before it
 * writes: where speculative store bypass is off, a load waits for the address of every store
 * before it.
 */
#define WAY_BACK [rsp + 48]
#define PUSHED(index) [rsp + 56 + 8 * (index)]

.macro SAVE
    SAVE_FLAGS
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
.endm

/* tally_count, of the token in %edi. Leaves the block's number there, and its length in %edx. */
.macro COUNT word
    mov edx, edi
    and edi, 0x3fffff
    shr edx, 22
    inc qword ptr gs:[rdi * 8]
    add gs:[8 * \word], rdx
.endm

/* Leaves the depth in %edx, and the end of the frames in %rax. */
.macro FIND_TOP declined
    mov edx, TALLY(DEPTH)
    lea rax, [rdx + rdx * 2]
    shl rax, 4
    add rax, TALLY(FRAMES)
    cmp byte ptr OWN(THREAD_IS_STALE), 0
    jne \declined
    cmp word ptr gs:GS_ATTENTION, 0
    jne \declined
.endm

/* Turns the edge in %ecx into the address of its counts, and the function in %esi into that of its `newest`. */
.macro FIND_COUNTS
    lea rcx, [rcx + rcx * 2]
    shl rcx, 3
    add rcx, TALLY(EDGES)
    shl rsi, 2
    add rsi, TALLY(NEWEST)
.endm

/* tally_clock + EDGE_OPEN, into %rdx. It spoils %rsi. */
.macro READ_CLOCK
    mov rsi, TALLY(COLLECTED)
    movabs rdx, 1 << 62
    .irp word, 0, 8, 16, 24
    add rdx, [rsi + \word]
    .endr
.endm

/* Declines, or begins a frame at %rax. */
.macro BEGIN_FRAME declined
    FIND_TOP \declined
    cmp edx, TALLY(CAPACITY)
    je \declined
    mov rdx, gs:GS_SP
    cmp rdx, [rax - FRAME_SIZE + FRAME_SP]
    jae \declined
    FIND_COUNTS
    mov [rax + FRAME_SP], rdx
    mov rdx, [rdx]
    mov [rax + FRAME_RETURN_ADDRESS], rdx
.endm

/* The rest of tally_call_quickly, for a call from the block %edi whose landing is `distance` bytes on. */
.macro END_FRAME distance, edge, function
    mov [rax + FRAME_SITE], edi
    mov rdx, WAY_BACK
    add rdx, \distance
    mov [rax + FRAME_LANDING], rdx
    mov edx, \function
    mov [rax + FRAME_FUNCTION], edx
    mov edx, TALLY(DEPTH)
    mov [rax + FRAME_BASE], edx
    inc edx
    mov TALLY(DEPTH), edx
    mov edi, [rsi]
    mov [rsi], edx
    mov [rax + FRAME_PREVIOUS], rdi
    mov rdx, TALLY(COLLECTING)
    add [rcx], rdx
    cmp edi, 1
    sbb rdi, rdi /* all ones for the outermost call, which alone is timed */
    READ_CLOCK
    and rdx, rdi
    sub [rcx + 8], rdx
    and edi, \edge
    mov [rax + FRAME_TIMED], edi
.endm

/* Leaves the running context in %edi and its line in %rcx, unless it is borrowed or surveyed. */
.macro FIND_RUNNING otherwise
    mov edi, TALLY(RUNNING)
    test edi, CONTEXT_FLAGS
    jnz \otherwise
    mov ecx, edi
    and ecx, CONTEXT_MASK
    shl rcx, 6
    add rcx, TALLY(LINES)
.endm

/* Leaves the depth in %esi, and the address of the newest frame's context in %rdx. */
.macro FIND_CONTEXT
    mov edx, TALLY(CAPACITY)
    imul rdx, rdx, FRAME_SIZE
    add rdx, TALLY(FRAMES)
    mov esi, TALLY(DEPTH)
    lea rdx, [rdx + rsi * 4 - 4]
.endm

/* After those two: charges the running context, and goes on in that of %eax. */
.macro SWITCH_CONTEXT
    mov TALLY(KNOWN_CONTEXTS), esi
    mov rdx, TALLY(RECORD)
    mov [rdx + RECORD_CONTEXT], eax
    shr edi, CONTEXT_WIDTH
    add [rcx + LINE_COUNT], rdi
    READ_CLOCK
    btr rdx, 62
    mov rax, rdx
    sub rdx, TALLY(SINCE)
    mov TALLY(SINCE), rax
    add [rcx + LINE_COST], rdx
.endm

/* Returns from a gate that has opened the frame at %rax. It does contexts_follow if a hint serves. */
.macro FINISH_CALL extra
    cmp qword ptr TALLY(SURVEYS), 0
    jne 3f
2:  RESTORE_TO_FLAGS
    RESTORE_FLAGS
    ret
3:  FIND_RUNNING 5f
    mov esi, [rax + FRAME_FUNCTION]
    shl rsi, CONTEXT_WIDTH
    mov rax, [rcx + LINE_HINTS]
    xor rax, rsi
    .irp hint, 8, 16, 24
    mov rdx, [rcx + LINE_HINTS + \hint]
    xor rdx, rsi
    cmp rdx, rax
    cmovb rax, rdx
    .endr
    cmp rax, CONTEXT_MASK
    jbe 4f
    mov eax, edi
    and eax, CONTEXT_MASK
    imul edx, eax, RECENT_CALL_FACTOR
    shl rax, CONTEXT_WIDTH + 20
    or rax, rsi
    shr rsi, CONTEXT_WIDTH
    add edx, esi
    and edx, RECENT_CALL_MASK
    mov rsi, TALLY(RECENT_CALLS)
    xor rax, [rsi + rdx * 8]
    cmp rax, CONTEXT_MASK
    ja 5f
4:  mov edx, eax /* The callee's line is seldom in the cache, so its call is counted later. */
    shl rdx, 6
    add rdx, TALLY(LINES)
    prefetcht0 [rdx]
    mov edx, TALLY(COLLECTING)
    shl edx, CONTEXT_WIDTH
    or edx, eax
    mov TALLY(RUNNING), edx
    FIND_CONTEXT
    mov [rdx], eax
    SWITCH_CONTEXT
    jmp 2b
5:  RESTORE_TO_FLAGS
    FINISH \extra, ret
.endm

/* The site has pushed the function, the edge and its token. The edge is 0 until it is linked. */
    .set top, 80
    .p2align 6
LABEL gate_call
    SAVE
    mov edi, PUSHED(0)
    mov ecx, PUSHED(1)
    mov esi, PUSHED(2)
    test ecx, ecx
    jz call_declined
    BEGIN_FRAME call_declined
    COUNT 1
    END_FRAME 5, [rsp+64], [rsp+72] /* PUSHED(1) and PUSHED(2) */
    FINISH_CALL 16
call_declined:
    COUNT 1
    RESTORE_TO_FLAGS
    RESTORE_FLAGS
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
    mov rdx, [rsi + RECENT_CODE]
    mov edi, [rsi + RECENT_STUB]
    mov ecx, [rsi + RECENT_EDGE]
    mov esi, [rsi + RECENT_FUNCTION]
    mov gs:GS_NEXT, rdx
    mov gs:GS_RCX, ecx
    mov gs:GS_RDX, esi
    BEGIN_FRAME not_recent
    test edi, edi
    jz 1f
    COUNT 2
    imul rdx, TALLY(COLLECTING)
    add [rcx + 16], rdx
1:  mov edi, PUSHED(0)
    END_FRAME 9, gs:GS_RCX, gs:GS_RDX
    FINISH_CALL 8
not_recent:
    RESTORE_TO_FLAGS
    RESTORE_FLAGS
    pop qword ptr [rsp] /* the way back takes the number's place */
    QUICK quick_indirect_call, ret

.macro FIND_COUNTS_TO_CLOSE
    sub rax, FRAME_SIZE
    mov esi, [rax + FRAME_FUNCTION]
    mov ecx, [rax + FRAME_TIMED]
    FIND_COUNTS
.endm

/* tally_close_frame. A frame that is not timed charges NO_EDGE, which nobody reads. */
.macro CLOSE_FRAME
    mov edx, [rax + FRAME_PREVIOUS]
    mov [rsi], edx
    READ_CLOCK
    add [rcx + 8], rdx
    mov edx, TALLY(DEPTH)
    dec edx
    mov TALLY(DEPTH), edx
    cmp edx, [rax + FRAME_BASE]
.endm

/* The site has pushed its token. */
    .set top, 64
    .p2align 6
LABEL gate_return
    push rax
    SAVE
    mov edi, PUSHED(0)
    FIND_TOP return_declined
    mov rdx, gs:GS_SP
    add rdx, LEEWAY - 8
    sub rdx, [rax - FRAME_SIZE + FRAME_SP]
    cmp rdx, 2 * LEEWAY
    ja return_declined
    mov rdx, gs:GS_TARGET
    cmp rdx, [rax - FRAME_SIZE + FRAME_RETURN_ADDRESS]
    jne return_declined
    mov rdx, [rax - FRAME_SIZE + FRAME_LANDING]
    test rdx, rdx
    jz return_declined
    mov WAY_BACK, rdx
    FIND_COUNTS_TO_CLOSE
    COUNT 3
    CLOSE_FRAME
    ja after_tail_call
closed:
    cmp qword ptr TALLY(SURVEYS), 0
    jne 3f
2:  RESTORE_TO_FLAGS
    RESTORE_FLAGS
    ret
3:  FIND_RUNNING 5f
    FIND_CONTEXT
    mov eax, [rdx]
    test eax, CONTEXT_FLAGS
    jnz 5f
    mov TALLY(RUNNING), eax
    SWITCH_CONTEXT
    jmp 2b
5:  RESTORE_TO_FLAGS
    FINISH 0, ret
    .set top, 64
after_tail_call:
    FIND_COUNTS_TO_CLOSE
    CLOSE_FRAME
    ja after_tail_call
    jmp closed
return_declined:
    COUNT 3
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
    RESTORE_FLAGS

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
