/* Looks an address up in an object's .eh_frame_hdr, where the host has said where that is. */
#ifndef RTLDSIG_UNWIND_H
#define RTLDSIG_UNWIND_H

#include "code.h"
#include "host.h"

struct unwind_table {
    const struct rtldsig_mapping *mapping;
    struct code header;
    size_t count; /* of its entries; 0 if there is no usable table */
};

struct unwind_record {
    uint64_t address;
    uint32_t length;
};

/* A table that cannot be used is logged, and comes back empty. */
struct unwind_table rtldsig_unwind_open(const struct rtldsig_options *host,
                                        const struct rtldsig_mapping *mapping);

/* Finds the record that covers `address`. False if there is none, or it cannot be read. */
bool rtldsig_unwind_find(const struct unwind_table *table, uint64_t address,
                         struct unwind_record *record);

#endif
