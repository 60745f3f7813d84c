/* The places in gates.S that C code refers to. That file says what each does. */
#ifndef ENGINE_NATIVE_RUNTIME_GATES_H
#define ENGINE_NATIVE_RUNTIME_GATES_H

#include "engine/native/runtime/thread.h"

typedef const uint8_t Label[];
extern Label gates_start, gates_end;
extern Label gate_call, gate_careful_call, gate_return_popping, gate_call_stub, gate_indirect_call,
    gate_jump, gate_jump_to_stub, gate_indirect_jump, gate_return, gate_table_miss;
extern Label gate_exit, gate_resume, gate_resume_end, gate_trapped, gate_diverted;
extern Label gate_syscall_made, gate_syscall_not_made, gate_copying, gate_copied, gate_tracer_told;

/* Leaves the runtime's stack as it is, and goes on at the thread's `address`. */
_Noreturn void gate_enter(void);

/* Runs the program's own code from `address`, with the thread's registers and flags. */
_Noreturn void gate_run_in_place(const Registers *registers, uint64_t address, uint64_t cs);

/* Makes a clone call whose child starts on the new thread's stack, in clone_start_child. */
long gate_clone(const Syscall *call);

/* Clears the flag, and ends the thread without touching its stack again. */
_Noreturn void gate_end_thread(uint32_t *is_in_use, long number, long status);

/* `context` is a ucontext. */
_Noreturn void gate_sigreturn(const void *context);

/* Stops for the command, which is tracing the thread, and shows it a value. */
void gate_tell_tracer(long value);

_Noreturn void gate_start_thread(Thread *thread);

#endif
