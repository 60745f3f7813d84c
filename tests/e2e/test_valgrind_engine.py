"""The Valgrind engine."""

from profiling import *


class Amd64(Scenarios, UnderValgrind):
    pass


class X86(Scenarios, UnderValgrind):
    arch = "x86"
