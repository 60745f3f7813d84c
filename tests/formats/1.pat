# A user's file in format 1, with everything that the format has. It must load in every release,
# so it is never edited.
format 1

pattern my-resolver
arch    x86
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.7-
source  any text, even "this" or ünïcödé
    [f3 0f 1e fb]
    50 51 52                        # several instructions on one line
    8b 54 24 10/f0
    skip 0x4
    E8 ?? ?? ?? ??      Fixup
    5a 8b 0c 24
    skip 3
    8b 44 24 04
    [f2]c2 0c 00        exit ret

PATTERN	least+strong.one_$@
kind profile
symbol _dl_runtime_profile
arch AMD64
01 02 03 04 05 06
01 02 03 exit jump
04 05 06 exit jump
