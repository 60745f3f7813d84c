"""Builds of the trampolines that Debian does not package, assembled from its glibc-source.

Each is glibc's own dl-trampoline.S and assembler macros, linked to empty lookup functions.
"""

import functools
import shutil
from pathlib import Path

import truth
from support import SOURCE, fresh_directory, run

TARBALLS = sorted(Path("/usr/src/glibc").glob("glibc-*.tar.xz"))

RISCV = "-D__riscv_xlen=64 -DDL_SIZEOF_RG=144 -DDL_SIZEOF_RV=32 -DDL_OFFSET_RG_A0=0 -DDL_OFFSET_RV_A0=0 -DDL_OFFSET_RG_RA=128"
LOONGARCH = "-D__loongarch_grlen=64 -D__loongarch_lp64 -DDL_OFFSET_RG_A0=0 -DDL_OFFSET_RV_A0=0"
LOONGARCH_HARD = LOONGARCH + " -DDL_SIZEOF_RG=336 -DDL_SIZEOF_RV=80 -DDL_OFFSET_RG_VEC0=64 -DDL_OFFSET_RV_VEC0=16 -DDL_OFFSET_RG_RA=320"
POWER = "-D_CALL_ELF=2 -DRTLD_GLOBAL_RO_DL_HWCAP_OFFSET=96 -DPPC_FEATURE_HAS_ALTIVEC=0x10000000"

# name: the architecture in the patterns, then the options of cpp, as and ld
BUILDS = {
    "arm without bx": ("arm", "-D__ARM_ARCH_4__", "-march=armv4", ""),
    "arm without blx": ("arm", "-D__ARM_ARCH_4T__", "-march=armv4t", ""),
    "arm BE8": ("arm", "-D__ARM_ARCH_7A__", "-march=armv7-a -EB", "-EB --be8"),
    "arm BE32": ("armeb", "-D__ARM_ARCH_5TE__", "-march=armv5te -EB", "-EB"),
    "arm BE32 without blx": ("armeb", "-D__ARM_ARCH_4T__", "-march=armv4t -EB", "-EB"),
    "arm BE32 without bx": ("armeb", "-D__ARM_ARCH_4__", "-march=armv4 -EB", "-EB"),
    "loongarch64 unrelaxed": ("loongarch64", LOONGARCH_HARD, "", "--no-relax"),
    "loongarch64 soft float": ("loongarch64", LOONGARCH + " -D__loongarch_soft_float -DDL_SIZEOF_RG=80 -DDL_SIZEOF_RV=16 -DDL_OFFSET_RG_RA=64", "", ""),
    "ppc64le with ROP protection": ("ppc64le", POWER + " -D__ROP_PROTECT__", "-mpower10", ""),
    "ppc64le static": ("ppc64le", POWER + " -USHARED", "-mpower10", ""),
    "riscv64 soft float": ("riscv64", RISCV + " -D__riscv_float_abi_soft", "-march=rv64imac -mabi=lp64 -fpic", ""),
}

# architecture: its binutils, its directory in sysdeps/, and the header that has its macros
PORTS = {
    "arm": ("arm-linux-gnueabihf", "arm", "sysdeps/arm/sysdep.h"),
    "armeb": ("arm-linux-gnueabihf", "arm", "sysdeps/arm/sysdep.h"),
    "loongarch64": ("loongarch64-linux-gnu", "loongarch", "sys/asm.h"),
    "ppc64le": ("powerpc64le-linux-gnu", "powerpc/powerpc64", "sysdeps/powerpc/powerpc64/sysdep.h"),
    "riscv64": ("riscv64-linux-gnu", "riscv", "sys/asm.h"),
}

# What glibc's configure and the rest of its headers would give.
EMPTY_HEADERS = ("features.h", "libc-symbols.h", "tls.h", "bits/hwcap.h", "rtld-global-offsets.h", "dl-link.h")
PRELUDE = """
#define IS_IN(module) 1
#define C_SYMBOL_NAME(name) name
#define ASM_LINE_SEP ;
#define libc_hidden_def(name)
#include <sysdeps/generic/sysdep.h>
#include <{header}>
#ifdef __riscv_xlen
# define ENTRY(name) LEAF(name)
#endif
"""
CALLED = ("_dl_fixup", "_dl_profile_fixup", "_dl_audit_pltexit", "memcpy")


def missing_tool():
    if not TARBALLS:
        return "glibc-source"
    has_macros = "2.36" in TARBALLS[-1].name  # see loongarch_macros.s
    tools = ["xz", *(f"{port[0]}-as" for arch, port in PORTS.items() if arch != "loongarch64" or not has_macros)]
    return next((tool for tool in tools if not shutil.which(tool)), None)


@functools.cache
def source_tree():
    directory = fresh_directory()
    wanted = [f"*/sysdeps/{name}/*" for name in ("generic", "arm", "loongarch", "powerpc", "riscv")]
    run("tar", "xf", TARBALLS[-1], "-C", directory, "--strip-components=1", "--wildcards", "--no-wildcards-match-slash",
        "--exclude=*.c", "--exclude=power[0-9]*", "--exclude=fpu", "--exclude=multiarch", *wanted)
    return directory


def preprocess(tree, arch, defines, directory):
    _, port, header = PORTS[arch]
    for name in EMPTY_HEADERS:
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).touch()
    (directory / "sysdep.h").write_text(PRELUDE.format(header=header))
    includes = [directory, tree, tree / "sysdeps" / port, tree / "sysdeps/generic"]
    text = run("cpp", "-P", "-undef", "-nostdinc", "-x", "assembler-with-cpp", "-DSHARED", "-DPIC", "-D__PIC__", *defines.split(),
               *[f"-I{path}" for path in includes], tree / "sysdeps" / port / "dl-trampoline.S").stdout
    callees = "".join(f".globl {name}\n.hidden {name}\n.type {name}, %function\n{name}: .fill 16, 4, 0\n.size {name}, 64\n" for name in CALLED)
    data = "".join(f".globl {name}\n.hidden {name}\n{name}: .quad 0\n" for name in ("_rtld_local_ro", "_rtld_global_ro"))
    return f".data\n{data}.text\n{callees}{text}\n"


def assemble(name):
    """Returns a stripped linker, and what its symbols said."""
    arch, defines, as_options, ld_options = BUILDS[name]
    directory, tools = fresh_directory(), PORTS[arch][0] + "-"
    text = preprocess(source_tree(), arch, defines, directory)
    borrowed = arch == "loongarch64" and not shutil.which(tools + "as")
    if borrowed:  # Debian 12 has no binutils for it
        tools, text = "", (SOURCE / "tests/programs/loongarch_macros.s").read_text() + text.replace("$", "").replace(".align", ".p2align")
    run(tools + "as", *as_options.split(), "-o", "trampoline.o", input=text, cwd=directory)
    run(tools + "ld", *ld_options.split(), "-shared", "--eh-frame-hdr", "-o", "full", "trampoline.o", cwd=directory)
    run(tools + "strip", "-o", "ld.so.1", "full", cwd=directory)
    linker = directory / "ld.so.1"
    if borrowed:
        contents = linker.read_bytes()
        linker.write_bytes(contents[:18] + (258).to_bytes(2, "little") + contents[20:])
    return linker, truth.symbols(directory / "full", r"_dl_(?:runtime_\w+|profile_resolve)")
