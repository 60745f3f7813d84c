/* What a context counts. */
#ifndef RTLDSIG_COUNTERS_H
#define RTLDSIG_COUNTERS_H

/*
 * X(identifier, group, name). Hosts know a counter by group and name, so those never change. The
 * matches are in the order of enum rtldsig_routine_kind.
 */
#define COUNTER_LIST(X)                                                                            \
    X(COUNT_MAPPED, "events", "mapped")                                                            \
    X(COUNT_UNMAPPED, "events", "unmapped")                                                        \
    X(COUNT_SKIP_NAME, "objects skipped", "not a linker's name")                                   \
    X(COUNT_SKIP_ROLE, "objects skipped", "not the interpreter")                                   \
    X(COUNT_SKIP_EAGER, "objects skipped", "no lazy binding")                                      \
    X(COUNT_SKIP_ARCH, "objects skipped", "unknown architecture")                                  \
    X(COUNT_BYTES, "bytes", "scanned")                                                             \
    X(COUNT_CANDIDATES, "candidates", "anchor bytes")                                              \
    X(COUNT_REJECT_NEIGHBOUR, "rejections", "bytes near the anchor")                               \
    X(COUNT_REJECT_PROBE, "rejections", "word around the anchor")                                  \
    X(COUNT_REJECT_BODY, "rejections", "rest of the pattern")                                      \
    X(COUNT_REJECT_OVERLAP, "rejections", "overlaps a better match")                               \
    X(COUNT_MATCH_RESOLVE, "matches", "resolve")                                                   \
    X(COUNT_MATCH_PROFILE, "matches", "profile")                                                   \
    X(COUNT_MATCH_DISPATCH, "matches", "dispatch")

enum counter {
#define COUNTER_IDENTIFIER(identifier, group, name) identifier,
    COUNTER_LIST(COUNTER_IDENTIFIER)
#undef COUNTER_IDENTIFIER
    COUNTERS
};

#endif
