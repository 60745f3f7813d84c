"""stress-ng's stressors, each for a few operations, and never as root.

Only those that keep to their own processes, files and Unix sockets are listed. None may fill
memory or the process table, signal or read other processes, touch devices, or make random calls.
"""

from comparing import *

# A name, its number of operations, and its options.
STRESSORS = """
access 20; affinity 20; aio 100; aiol 10; alarm 10; atomic 20; bad-altstack 30; branch 5; bsearch 2; cap 2
chdir 1 --chdir-dirs 64; chmod 2; chown 20; clone 100 --clone-max 8; context 20; copy-file 5 --copy-file-bytes 128M
cpu 90; crypt 2; dekker 1000; dentry 100; dir 100; dnotify 2; dup 100; dynlib 20; env 100
epoll 20 --epoll-domain unix; eventfd 500; exec 20 --exec-max 2; exit-group 10; far-branch 2; fault 100; fcntl 50
fifo 1000; filename 100; flock 100; fork 50; fp 20; fp-error 100; fsize 2; funccall 20; funcret 2; futex 100
getrandom 100; goto 20; hash 10; hdd 20 --hdd-bytes 4M; heapsort 1 --heapsort-size 4096; hrtimers 500; hsearch 2
icache 2; inotify 2; io-uring 100; itimer 50; judy 1 --judy-size 4096; landlock 2; lease 100; list 2 --list-size 1000
lockf 100; lockofd 100; longjmp 50; lsearch 1 --lsearch-size 1024; malloc 1000 --malloc-max 256 --malloc-pthreads 2
matrix 10; membarrier 20; memcpy 2; memfd 2 --memfd-bytes 4M --memfd-fds 8; mergesort 1 --mergesort-size 4096
mincore 10; misaligned 2 --misaligned-method int64rd; mmap 5 --mmap-bytes 4M --mmap-mprotect; mmapaddr 100; mmapfixed 100
mprotect 1000; mq 500; mremap 2 --mremap-bytes 4M; msg 500; msync 20 --msync-bytes 4M; munmap 20; mutex 500
nanosleep 200 --nanosleep-threads 4; nop 100; null 100; pagemove 2; personality 2; peterson 1000; pidfd 10; pipe 1000
pkey 100; poll 20; prctl 5; priv-instr 100; pthread 100 --pthread-max 16; ptrace 500; qsort 1 --qsort-size 4096
radixsort 1 --radixsort-size 4096; rdrand 100; regs 10; remap 2; rename 100; rlimit 20; rotate 10; rseq 1000; seal 20
seccomp 30; sem 500; sem-sysv 500; sendfile 5; session 10; shellsort 1 --shellsort-size 4096
shm 2 --shm-bytes 1M --shm-objs 4; shm-sysv 2 --shm-sysv-bytes 1M --shm-sysv-segs 2; sigabrt 20; sigchld 30; sigfd 500
sigfpe 500; sigio 500; signal 500; signest 200; sigpending 500; sigpipe 20; sigq 500; sigrt 200; sigsegv 500
sigsuspend 200; sigtrap 500; skiplist 2; sleep 100 --sleep-max 8; sock 2 --sock-domain unix; sockfd 100; spawn 20
splice 100; stackmmap 5; str 200; switch 1000; tee 100; timer 500; timerfd 500; tlb-shootdown 5; tree 1 --tree-size 2000
tsc 100; tsearch 1 --tsearch-size 4096; urandom 20; usersyscall 100; userfaultfd 100; vdso 1000; vecfp 5; vecmath 20; vecshuf 2; vecwide 5
vfork 50; vm 64 --vm-bytes 4M; vm-rw 5 --vm-rw-bytes 1M; vm-segv 5; vm-splice 100; wait 100; wcs 200; x86cpuid 5
x86syscall 1000; yield 500; zero 100; zlib 5
"""


def verdict(done):
    """Its complaints, how it ended, and whether it got any work done."""
    said = done.stdout + done.stderr
    return (sorted(set(re.findall(r"stress-ng: (?:fail|error): +\[\d+\] (\S+)", said))), re.findall(r"\w+ run completed", said),
            [int(operations) > 0 for operations in re.findall(r"metrc: \[\d+\] \S+ +(\d+) ", said)])


class StressNg(Comparing):
    def check(self, name, operations, *options):
        self.compare(*AS_USER, "stress-ng", f"--{name}", 1, f"--{name}-ops", operations, *options, "--verify", "--metrics-brief",
                     "--timeout", 5, outcome=verdict, status=None, kills=True)


for words in map(str.split, re.split("[;\n]", STRESSORS.strip())):
    setattr(StressNg, "test_" + words[0].replace("-", "_"), lambda self, words=words: self.check(*words))
