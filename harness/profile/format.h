/* What our files add to Callgrind's format, in ways that its other readers pass over. */
#ifndef PROFILE_FORMAT_H
#define PROFILE_FORMAT_H

/* The types of "desc: TYPE: VALUE" lines, which callgrind_annotate shows above its table. */
#define DESC_TRIGGER "Trigger"
#define DESC_ENGINE "Engine"
#define DESC_ENGINE_VERSION "Engine version"
#define DESC_CPU "CPU"
#define DESC_THREAD_NAME "Thread name"
#define DESC_PARTIAL "Partial"
#define DESC_WARNING "Warning" /* KIND VADDR MESSAGE */

/* The trigger of the part that a program's end brings about, in Callgrind's files and ours. */
#define TRIGGER_TERMINATION "Program termination"

/* Comments of the form "# rtldsig: KEY VALUE...". These are in the header: */
#define NOTE_PREFIX "# rtldsig: "
#define NOTE_ASSESSED "assessed" /* the file says all that assess_profile would find */
#define NOTE_RUN "run"       /* RUN PROCESS PARENT EXEC_NUMBER CHILDREN WENT_ON FILES: a Lineage */
#define NOTE_LINKER "linker" /* OBJECT */
#define NOTE_TIME "time"     /* ELAPSED OUTSIDE, in milliseconds */
#define NOTE_NO_RESOLVER "no-resolver"
#define NOTE_STARTUP "startup"   /* STARTUP CONSTRUCTORS */
#define NOTE_BINDS "binds"       /* COUNT COST EARLY_COUNT EARLY_COST */
#define NOTE_BIND_NOW "bind-now" /* SLOTS COST */
#define NOTE_LIBRARY "library"   /* CONSTRUCTORS BINDS BIND_COST SLOTS OBJECT */
/* The words of the structs in loading.h. A PATH is "=" and then the path, escaped as in a URI. */
#define NOTE_LOADING "loading"   /* LinkerCosts */
#define NOTE_LOAD "load"         /* PATH PATH IDENTITY KIND OPENER LoadCosts */
#define NOTE_SEARCHED "searched" /* PATH SearchCosts */
/* These follow the "fn=" line of the function that they are about: */
#define NOTE_TRAMPOLINE "trampoline"
#define NOTE_INCLUSIVE "inclusive" /* COST..., unless the calls to it add up to that */

/*
 * Chains of inlined functions, and stacks. A PLACE is "LINK FILE LINE". NAME and FILE are the
 * numbers of texts, and LINK that of a link, each defined before its use; 0 means none.
 */
#define NOTE_TEXT "text" /* NUMBER TEXT */
#define NOTE_LINK "link" /* NUMBER NAME PLACE: NAME was inlined at PLACE */
#define NOTE_IN "in"     /* LINK: that of the costs which follow, until the next "fn=" */
/*
 * DISTANCE FUNCTION PLACE CALLS [LINK COST]...: one context. Its parent is DISTANCE contexts
 * earlier, or there is none if that is 0. FUNCTION is the number that "fn=" has.
 */
#define NOTE_CONTEXT "at"

#endif
