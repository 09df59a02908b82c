/* One line of a kernel's SASS, decoded. */
#pragma once

#include "sass/opcode.h"

#define NO_ADDRESS G_MAXSIZE

/* Its texts point into the line. */
typedef struct {
    gsize address;
    gsize target; /* of a jump or a call within the kernel, or NO_ADDRESS */
    const Opcode *opcode;
    const char *mnemonic; /* interned */
    const char *line, *words,
        *operands; /* from the address on, from the predicate on, and after the mnemonic */
    bool predicated, is_move, indexes_constants, reads_clock;
} Instruction;

/* The line is an address in hex, and then the instruction as nvdisasm prints it. */
Instruction instruction_decode(const char *line);

static inline bool instruction_is(const Instruction *instruction, guint any_of_traits) {
    return instruction->opcode->traits & any_of_traits;
}

typedef enum {
    REGISTER_GENERAL,
    REGISTER_PREDICATE,
    REGISTER_UNIFORM,
    REGISTER_UNIFORM_PREDICATE,
    REGISTER_CARRY /* the one flag of Kepler to Pascal */
} RegisterFile;

typedef struct {
    RegisterFile file;
    guint number;
} Register;

enum { MOST_REGISTERS = 24 };

typedef struct {
    guint count;
    Register at[MOST_REGISTERS];
} RegisterList;

/* A pair is listed as both its registers. RZ, PT and their like hold nothing, and are left out. */
typedef struct {
    bool known; /* false, with empty lists, for an opcode whose layout is not */
    RegisterList read, written;
} RegisterUse;

RegisterUse instruction_registers(const Instruction *instruction, int arch);
