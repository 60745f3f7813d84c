format 1

pattern arc-glibc2.36
arch    arc
symbol  _dl_runtime_resolve
kind    resolve
glibc   2.36-
source  Debian libc6-arc-cross 2.36-8cross1
    e1 c0                                 # push_s r0
    e1 c1                                 # push_s r1
    e1 c2                                 # push_s r2
    e1 c3                                 # push_s r3
    fc 1c 08 b1                           # st.aw r4,[sp,-4]
    fc 1c 48 b1                           # st.aw r5,[sp,-4]
    fc 1c 88 b1                           # st.aw r6,[sp,-4]
    fc 1c c8 b1                           # st.aw r7,[sp,-4]
    fc 1c 08 b2                           # st.aw r8,[sp,-4]
    fc 1c 48 b2                           # st.aw r9,[sp,-4]
    f1 c0                                 # push_s blink
    81 41                                 # mov_s r1,r12
    02/03 08/f8 20/30 ??       fixup      # bl.d _dl_fixup
    0a 20 c0 02                           # mov r0,r11
    04 14 1f 34                           # ld.ab blink,[sp,4]
    04 14 09 34                           # ld.ab r9,[sp,4]
    04 14 08 34                           # ld.ab r8,[sp,4]
    04 14 07 34                           # ld.ab r7,[sp,4]
    04 14 06 34                           # ld.ab r6,[sp,4]
    04 14 05 34                           # ld.ab r5,[sp,4]
    04 14 04 34                           # ld.ab r4,[sp,4]
    c1 c3                                 # pop_s r3
    c1 c2                                 # pop_s r2
    c1 c1                                 # pop_s r1
    20 78                      exit jump  # j_s.d [r0]
    c1 c0                                 # pop_s r0
