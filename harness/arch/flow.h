/* Where an instruction sends control. This header includes nothing, so that any layer can use it.
 */
#ifndef ARCH_FLOW_H
#define ARCH_FLOW_H

typedef enum {
    FLOW_NEXT,
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_INDIRECT_JUMP,
    FLOW_INDIRECT_CALL,
    FLOW_RETURN
} Flow;

#endif
